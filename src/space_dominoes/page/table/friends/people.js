// Who is at the table, and all that can be done about it.
import { dropToken, saveTable } from "../../device/tables.js";
import { askTable } from "../../hosts/tables.js";
import { actionButton, refill } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { namesOf } from "../../ui/players.js";
import { settle } from "../../ui/presses.js";
import { say, sayList } from "../../ui/words.js";
import { shareLink } from "../share/share.js";
import { askForCode, issueCode } from "./codes.js";
import { player } from "./seating.js";

/**
 * @typedef {import("../live/table.js").LiveTable} LiveTable
 * @typedef {import("../../generated/view.js").View} View
 */

/**
 * Gives up the seat in a lobby, lends it to a bot in a match, or declines a rematch.
 * @param {LiveTable} live
 */
export async function leave(live) {
  const { id, token, view } = live;
  await askTable(id, "leave", { body: {}, token });
  live.close();
  if (view?.phase === "lobby") dropToken(id, `${token}`);
  else saveTable(id, { left: true, wish: null });
  location.hash = "#/";
}

/**
 * Hands seats to a bot or, once the match is over, leaves them out of the rematch.
 * @param {LiveTable} live
 * @param {number[]} seats
 */
export function standInButton(live, seats) {
  const view = /** @type {View} */ (live.view);
  const key = view.winners ? "people.without" : "people.stand_in";
  if (view.winners && view.seats.filter(({ left }) => !left).length - seats.length < 2) return null;
  return actionButton(say(key), async () => {
    const names = sayList(seats.map((seat) => namesOf(view)[seat]));
    if (await confirmDialog(say(key), say(`${key}_sure`, { names }), say(key)))
      await Promise.all(seats.map((seat) => live.post("stand-in", { seat })));
  });
}

/** @param {LiveTable} live @param {View} view @param {number} number */
function row(live, view, number) {
  const { mine, gone, replaceable } = view.seats[number];
  const help = [
    view.seat !== null && !mine && replaceable && standInButton(live, [number]),
    view.can_host && !mine && gone && actionButton(say("code.issue"), () => issueCode(live, number)),
  ].filter(Boolean);
  return h("li", {}, player(view, number), help.length > 0 && h("div", { class: "row friend-help" }, help));
}

/** @param {LiveTable} live @param {View} view @param {() => void} close */
function choices(live, { id, seat, can_host: canHost, target, players, round, rounds, phase }, close) {
  /** @param {string} key @param {() => unknown} action */
  const option = (key, action) =>
    actionButton(say(key), () => {
      close();
      return action();
    });
  /** @param {string} key @param {() => unknown} action */
  const confirmed = (key, action) =>
    option(
      key,
      async () =>
        (await confirmDialog(
          say(key),
          say(key === "people.end" && phase === "round_over" ? "result.end_sure" : `${key}_sure`),
          say(key),
        )) && action(),
    );
  const going = phase !== "match_over";
  return [
    option("people.invite", () => shareLink(`#/t/${id}`, say("people.invite"))),
    seat === null
      ? !live.token && option("code.have", () => askForCode(live))
      : option("net.move_seat", () => issueCode(live, seat)),
    canHost && going && (!target || players > 2) && round !== rounds && confirmed("people.end", () => live.post("end")),
    seat !== null && going && confirmed("people.leave", () => leave(live)),
  ];
}

/** @param {LiveTable} live */
export function openPeople(live) {
  const [list, options] = [h("ul", { class: "friends" }), h("div", { class: "friend-options" })];
  const dialog = openDialog(say("people.title"), list, options);

  /** @param {View} view */
  function draw(view) {
    const before = dialog.offsetHeight;
    refill(
      list,
      view.seats.map((_, number) => row(live, view, number)),
    );
    refill(options, !view.tournament && !view.club && choices(live, view, () => dialog.close()));
    if (dialog.offsetHeight !== before) settle(dialog);
  }

  draw(/** @type {View} */ (live.view));
  dialog.addEventListener("close", live.on("view", draw));
}
