// The panel that holds a round's result.
import { endingOf } from "../device/tables.js";
import { fill, set } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { settle } from "../ui/presses.js";
import { playSound } from "../ui/sound.js";
import { language } from "../ui/words.js";
import { fireworks } from "./celebration.js";
import { drawResult } from "./result.js";

/** @typedef {import("../generated/view.js").View} View */

/**
 * @param {HTMLElement} element
 * @param {import("./live/table.js").LiveTable} live
 * @param {import("./result.js").Slots} slots
 * @param {boolean} [ownEnding]
 */
export function createEnding(element, live, slots, ownEnding) {
  let drawn = "";

  /** @param {import("./result.js").Finished} view */
  function greet({ winners, result, seat }) {
    settle(element);
    if (element.querySelector(".trophy")) element.append(fireworks());
    element.querySelector("h2")?.focus();
    for (const sum of element.querySelectorAll(".sum")) announce(`${sum.textContent}`);
    playSound(live.seats.length !== 1 || (winners ?? result.winners).includes(seat ?? -1) ? "win" : "lose");
  }

  return {
    /** @param {View} view */
    draw(view) {
      const wasHidden = element.hidden;
      set(element, { hidden: !view.result, class: view.result && "result panel" });
      if (!view.result) {
        fill(element);
        return;
      }
      const finished = /** @type {import("./result.js").Finished} */ (view);
      const fresh = Boolean(wasHidden || (view.winners && !ownEnding && !element.querySelector(".final")));
      // Presence and contributions bring new views too, and must not replace a button under a finger.
      const seats = view.seats.map(
        ({ mine, ready, left, stand_in: bot }, at) =>
          (mine || view.winners || at === view.awaited_seat) && [ready, bot, left],
      );
      const gist = JSON.stringify([endingOf(view), view.seat, view.can_host, seats, language()]);
      if (!fresh && gist === drawn) return;
      drawn = gist;
      const focused = /** @type {HTMLElement | null} */ (element.querySelector(":focus"));
      fill(element, drawResult(finished, { live, slots, ownEnding }));
      if (fresh) greet(finished);
      else (document.getElementById(focused?.id ?? "") ?? focused)?.focus();
    },
  };
}
