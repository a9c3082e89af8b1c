// The row of buttons under the hand. Each has a fixed place, so that none slides under a finger.
import { refill } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../ui/words.js";
import { cardOf } from "./card.js";
import { aidsAreOn, planAhead } from "./state.js";

/**
 * @param {object} gestures
 * @param {(move: string) => void} gestures.onMove
 * @param {() => void} gestures.onUndo
 * @param {() => void} gestures.onUnseen
 */
export function createActions({ onMove, onUndo, onUnseen }) {
  const unseen = h("button", { class: "button quiet round unseen", onclick: onUnseen }, icon("eye"));
  const undo = h("button", { class: "button undo", onclick: onUndo });
  const stock = h("button", { class: "button stock", "data-move": "draw", onclick: () => onMove("draw") });
  const finish = h("button", { class: "button finish", onclick: () => onMove(finish.value) });
  const extras = h("div", { class: "extras" });

  return {
    element: h("div", { class: "actions" }, unseen, undo, stock, finish, extras),
    extras,
    stock,
    /**
     * @param {import("./state.js").State} state
     * @param {string[]} legal
     */
    draw(state, legal) {
      const { position, draft, sent } = state;
      const ending = legal.find((move) => move === "stop" || move === "pass");
      const stuck = !legal.some(cardOf) && (aidsAreOn() || ending === "pass");
      const urged = stuck ? legal[0] : planAhead(state)[0];
      const [canDraw, count] = [legal.includes("draw"), position.stock_size];

      set(unseen, { title: say("board.unseen"), "aria-label": say("board.unseen"), hidden: !position.hand.length });
      refill(undo, icon("undo"), h("span", {}, say("board.undo")));
      set(undo, { "aria-disabled": sent || !draft.length });
      const pile = h("span", { class: "pile", "data-empty": !count }, count);
      refill(stock, pile, " ", h("span", {}, say(canDraw ? "board.draw" : "board.stock")));
      set(stock, { "aria-disabled": !canDraw, title: say("board.stock_size", { count }), hidden: Boolean(ending) });
      stock.classList.toggle("primary", canDraw && urged === "draw");
      refill(finish, ending && say(ending === "stop" && draft.length ? "board.lay_and_stop" : `board.${ending}`));
      set(finish, { hidden: !ending, value: ending, "data-move": ending });
      finish.classList.toggle("primary", Boolean(ending) && urged === ending);
    },
  };
}
