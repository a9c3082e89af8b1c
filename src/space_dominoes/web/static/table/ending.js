// The panel that holds a round's result. Its code, words and styles load when the first round ends.
import { fill, h } from "../core/dom.js";
import { loadStyles, loadWords } from "../core/load.js";
import { announce } from "../core/notices.js";
import { settle } from "../core/presses.js";
import { playSound } from "../core/sound.js";

/** @typedef {import("../net/view.js").View} View */

const load = () => Promise.all([import("./result.js"), loadWords("result"), loadStyles("table/result.css")]);

/** @param {import("../net/live.js").LiveTable} live @param {HTMLElement} slot @param {boolean} [ownEnding] */
export function createEnding(live, slot, ownEnding) {
  const element = h("section", { hidden: true, "aria-labelledby": "outcome" });
  /** @type {View | undefined} */
  let latest;

  /** @param {import("./result.js").Finished} view */
  function greet({ winners, result, seat }) {
    settle(element);
    element.querySelector("h2")?.focus();
    for (const sum of element.querySelectorAll(".sum")) announce(`${sum.textContent}`);
    playSound(live.seats.length !== 1 || (winners ?? result.winners).includes(seat ?? -1) ? "win" : "lose");
  }

  return {
    element,
    /** @param {View} view */
    async draw(view) {
      latest = view;
      if (!view.result) return void Object.assign(fill(element), { hidden: true, className: "" });
      const [{ drawResult }] = await load();
      if (latest !== view) return;
      const finished = /** @type {import("./result.js").Finished} */ (view);
      const fresh = Boolean(element.hidden || (view.winners && !ownEnding && !element.querySelector(".final")));
      const focused = /** @type {HTMLElement | null} */ (element.querySelector(":focus"));
      fill(element, drawResult(finished, { live, slot, ownEnding, fresh }));
      Object.assign(element, { hidden: false, className: "result panel" });
      if (fresh) greet(finished);
      else (document.getElementById(focused?.id ?? "") ?? focused)?.focus();
    },
  };
}
