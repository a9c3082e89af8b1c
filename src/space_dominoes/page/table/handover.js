// People who share this device see a hand only after its owner has asked for it.
import { savedTable } from "../device/tables.js";
import { askTable } from "../hosts/tables.js";
import { fill, h } from "../ui/dom.js";
import { report } from "../ui/failure.js";
import { announce, clearAnnouncements } from "../ui/notices.js";
import { namesOf } from "../ui/players.js";
import { settle } from "../ui/presses.js";
import { say } from "../ui/words.js";
import { sameRound } from "./frames.js";
import { mustPass } from "./turn.js";

/** @typedef {import("../generated/view.js").View} View */

/**
 * @param {import("./live/table.js").LiveTable} live
 * @param {HTMLElement} room Where it asks for the device to be passed.
 * @param {() => void} refresh
 */
export function createHandover(live, room, refresh) {
  const element = h("div", { class: "handover" });
  /** The seat whose hand may show. @type {number | null} */
  let holder = null;
  /** The seat that the device is on its way to. @type {number | null} */
  let awaited = null;
  let asking = false;

  function cover() {
    holder = null;
    clearAnnouncements();
  }

  /** A player who has no choice has no need of the device. @param {number} seat */
  async function summon(seat) {
    const token = savedTable(live.id)?.tokens[seat];
    const next = await askTable(live.id, "", { token }).catch(() => null);
    if (awaited !== seat) return;
    asking = !(next && mustPass(next));
    if (!asking) await live.sitAs(seat).catch(report);
    refresh();
  }

  /** @param {number} seat */
  async function reveal(seat) {
    await live.sitAs(seat);
    clearAnnouncements();
    [holder, awaited, asking] = [seat, null, false];
    refresh();
  }

  return {
    /** Puts the hand away at once. */
    hide() {
      cover();
      awaited = null;
      refresh();
    },
    /** @param {View} view */
    hides: (view) => live.seats.length > 1 && view.seat !== holder,
    /** @param {View} view @param {View | undefined} before @param {boolean} moving The turn may be over already. */
    follow(view, before, moving) {
      if (!sameRound(before, view)) holder = awaited = null;
      const { turn } = view;
      if (holder !== null && turn !== holder) cover();
      const due = live.seats.length > 1 && view === live.view && turn !== holder && live.seats.includes(turn ?? -1);
      const seat = due && !(moving && turn === view.seat) ? turn : null;
      if (seat === awaited) return;
      [awaited, asking] = [seat, false];
      if (seat !== null) summon(seat);
    },
    /** @param {View} view */
    draw(view) {
      const seat = asking ? awaited : null;
      const text = seat === null ? "" : say("table.pass_device", { name: namesOf(view)[seat] });
      if (seat === null) fill(room);
      if (seat === null || room.querySelector("h2")?.textContent === text) return;
      const button = h(
        "button",
        { class: "button primary", onclick: () => reveal(seat).catch(report) },
        say("table.show_hand"),
      );
      fill(room, element);
      settle(fill(element, h("h2", {}, text), button));
      announce(text);
      button.focus();
    },
  };
}
