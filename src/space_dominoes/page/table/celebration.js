// A moment for a long run, and for a won match. With reduced motion their words and pictures stand still.
import { cardOf } from "../board/card.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { playSound } from "../ui/sound.js";
import { say } from "../ui/words.js";
import { turnsOf } from "./moves.js";

const SPARKS = 18;
const LONG_RUN = 4;

export const fireworks = () =>
  h(
    "div",
    { class: "fireworks" },
    Array.from({ length: SPARKS }, (_, nth) => h("i", { style: { "--nth": nth } })),
  );

export const trophy = () => h("div", { class: "trophy" }, icon("star"), icon("trophy"), icon("star"));

/** Counts a long run aloud, card by card, until the next player moves. */
export function createCheer() {
  const element = h("div", { class: "cheer" });
  let cheered = 0;
  return {
    element,
    /** @param {import("../generated/view.js").View} view */
    draw({ history, seat }) {
      const turn = turnsOf(history).at(-1);
      const count = turn?.rest.filter(cardOf).length ?? 0;
      const text = count < LONG_RUN ? "" : say("board.run", { count });
      if (text === element.textContent) return;
      const own = turn?.seat === seat && count > cheered && count >= LONG_RUN;
      fill(element, text && h("b", {}, text), own && fireworks());
      if (own) playSound("run");
      cheered = count;
    },
  };
}
