// The round at one step: the hands, the board, and the controls that move through it.
import { createBoard } from "../../board/board.js";
import { cardOf } from "../../board/card.js";
import { endsOf, linksOf } from "../../board/draft.js";
import { shownHand } from "../../board/shown-hand.js";
import { fill, h, set } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { say } from "../../ui/words.js";
import { decisionNow, sees } from "./study.js";

/** @param {import("./study.js").Study} study @param {import("./study.js").Change} change */
export function createViewer(study, change) {
  const last = study.round.steps.length - 1;
  const rows = study.round.steps.some(({ hands }) => hands.some((cards) => cards.length > 7)) ? 2 : 1;
  // What a draw brings is the next step's to show.
  const board = createBoard({ rows, onDraft: (draft) => draft.includes("draw") && change({ step: study.step + 1 }) });
  const others = h("div", { class: "other-hands" });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": say("review.step") });
  slider.oninput = () => change({ step: slider.valueAsNumber });
  const previous = iconButton("previous", say("review.previous"), () => change({ step: study.step - 1 }));
  const next = iconButton("next", say("review.next"), () => change({ step: study.step + 1 }));
  const counter = h("span", { class: "muted small", "aria-hidden": true });
  const element = h(
    "section",
    { class: "viewer", "aria-label": say("review.table") },
    others,
    board.element,
    h("div", { class: "stepper" }, previous, slider, counter, next),
  );

  function draw() {
    const { step, seat, names } = study;
    const { hands, position } = study.round.steps[step];
    const decision = decisionNow(study);
    const [holder, turn] = [decision?.seat ?? seat, decision?.[study.turn] ?? []];
    const drawn = hands.map((cards, at) =>
      shownHand(names[at], cards, {
        hidden: !sees(study, at) && !position.result,
        onTurn: !position.result && at === position.turn,
      }),
    );
    fill(others, drawn.slice(holder + 1), drawn.slice(0, holder));
    const ends = endsOf(position.starter, position.history.map(([, move]) => move).filter(cardOf));
    const links = decision ? hands[holder].flatMap((card) => linksOf(card, ends)) : [];
    const legal = [...new Set([...links, ...turn.slice(0, 1)])];
    const advice = turn.some(cardOf) ? "" : say("review.hand_of", { name: names[holder] });
    board.show({ ...position, seat: holder, hand: hands[holder], legal }, { names, advice });
    board.suggest(turn);
    slider.valueAsNumber = step;
    set(slider, { "aria-valuetext": say("review.step_of", { step, last }) });
    fill(counter, `${step}/${last}`);
    set(previous, { "aria-disabled": step === 0 });
    set(next, { "aria-disabled": step === last });
  }

  return { element, draw, destroy: board.destroy };
}
