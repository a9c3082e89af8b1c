// The ladder: every opponent from the weakest up, and the player's rating. Nothing is locked.
import { ladder } from "../../device/progress.js";
import { climbed, nextOpponent, rungs } from "../../history/ladder.js";
import { duelButton } from "../../table/start/duel.js";
import { fill, h } from "../../ui/dom.js";
import { face } from "../../ui/faces.js";
import { icon } from "../../ui/icons.js";
import { options } from "../../ui/options.js";
import { say } from "../../ui/words.js";
import { drawRating } from "./rating.js";

export const words = ["ladder", "home"];
export const styles = ["board/figures.css", "screens/ladder/ladder.css"];

/** From here up, the opponents win by drawing, and the lesson is the way to beat them. */
const FIRST_TO_DRAW = "collector";

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export function show(root, { signal }) {
  function draw() {
    fill(
      root,
      h(
        "div",
        { class: "prose stack" },
        h("h1", {}, say("ladder.title")),
        h("p", { class: "muted" }, say(climbed() === rungs().length ? "ladder.conquered" : "ladder.about")),
        drawRating(),
        h("ol", { class: "rungs" }, rungs().map(drawRung)),
      ),
    );
  }
  ladder.watch(draw, signal);
  draw();
  return draw;
}

/** @param {string} level */
function drawRung(level) {
  const met = ladder.read().filter((duel) => duel.level === level);
  const won = met.filter((duel) => duel.won).length;
  const [name, isNext] = [say(`level.${level}`), level === nextOpponent()];
  const tally = met.length > 0 && say("ladder.tally", { won, played: met.length });
  return h(
    "li",
    { "data-level": level, "aria-current": isNext && "step" },
    h("span", { class: "portrait" }, face(level), won > 0 && icon("check")),
    h(
      "div",
      { class: "panel" },
      h("h2", {}, name, " ", h("small", { class: "muted" }, options.ladder[level])),
      h(
        "p",
        { class: "muted small" },
        say(`ladder.line.${level}`),
        " ",
        level === FIRST_TO_DRAW && h("a", { href: "#/drawing" }, say("ladder.learn")),
      ),
      h(
        "p",
        { class: "row" },
        duelButton(level, { class: isNext ? "button primary" : "button" }, say("ladder.play", { name })),
        tally && h("small", { class: won ? "good" : "muted" }, tally),
      ),
    ),
  );
}
