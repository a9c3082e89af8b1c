// The round at one step: the hands, the chain, and the controls that move through it.
import { cardOf } from "../../board/card.js";
import { createChain } from "../../board/chain.js";
import { shownHand } from "../../board/shown-hand.js";
import { fill, h, set } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { say } from "../../ui/words.js";
import { decisionNow, sees } from "./study.js";

/** @param {import("./study.js").Study} study @param {import("./study.js").Change} change */
export function createViewer(study, change) {
  const last = study.round.steps.length - 1;
  const chain = createChain();
  const [others, own] = [h("div", { class: "other-hands" }), h("div", { class: "own-hand" })];
  const stock = h("p", { class: "stock-left muted small" });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": say("review.step") });
  slider.oninput = () => change({ step: slider.valueAsNumber });
  const previous = iconButton("previous", say("review.previous"), () => change({ step: study.step - 1 }));
  const next = iconButton("next", say("review.next"), () => change({ step: study.step + 1 }));
  const counter = h("span", { class: "muted small", "aria-hidden": true });
  const element = h(
    "section",
    { class: "viewer", "aria-label": say("review.table") },
    others,
    h("div", { class: "cloth" }, chain.element, stock),
    own,
    h("div", { class: "stepper" }, previous, slider, counter, next),
  );

  function draw() {
    const { step, seat, names } = study;
    const { hands, position } = study.round.steps[step];
    const ghosts = decisionNow(study)?.[study.ghosts] ?? [];
    const drawn = hands.map((cards, at) =>
      shownHand(names[at], cards, {
        hidden: !sees(study, at) && !position.result,
        onTurn: !position.result && at === position.turn,
        marked: ghosts.map(cardOf),
      }),
    );
    fill(others, drawn.slice(seat + 1), drawn.slice(0, seat));
    fill(own, drawn[seat]);
    chain.show({ starter: position.starter, moves: position.history.map(([, move]) => move), ghosts });
    fill(stock, say("review.stock", { size: position.stock_size }));
    slider.valueAsNumber = step;
    set(slider, { "aria-valuetext": say("review.step_of", { step, last }) });
    fill(counter, `${step}/${last}`);
    set(previous, { "aria-disabled": step === 0 });
    set(next, { "aria-disabled": step === last });
  }

  return { element, draw };
}
