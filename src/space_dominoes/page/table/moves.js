// The round's moves, a turn to a line.
import { cardOf, cardPicture } from "../board/card.js";
import { isDouble } from "../board/layout.js";
import { sayLink } from "../board/speech.js";
import { h, patch, set } from "../ui/dom.js";
import { namesOf, nameTag } from "../ui/players.js";
import { say } from "../ui/words.js";

/** @param {[number, string][]} history */
export function turnsOf(history) {
  /** @type {{seat: number, draws: number, rest: string[]}[]} */
  const turns = [];
  for (const [seat, move] of history) {
    if (turns.at(-1)?.seat !== seat) turns.push({ seat, draws: 0, rest: [] });
    const turn = turns[turns.length - 1];
    if (move === "draw") turn.draws++;
    else turn.rest.push(move);
  }
  return turns;
}

/** @param {string} move */
function drawMove(move) {
  if (!cardOf(move)) return h("span", {}, say(`table.log.${move}`));
  const label = sayLink(move);
  return h(
    "span",
    { class: `link end-${move[0]}`, role: "img", title: label, "aria-label": label },
    h("b", {}, say(`board.letter.${move[0]}`), isDouble(move) ? "=" : "–"),
    cardPicture(move.slice(2)),
  );
}

/** Newest first. @param {import("../generated/view.js").View} view @param {HTMLElement} [list] One to bring up to date. */
export function moveList(view, list = h("ol")) {
  const names = namesOf(view);
  /** @param {string | Node} who @param {import("../ui/dom.js").Child[]} what */
  const line = (who, ...what) => h("li", {}, h("span", {}, who), h("div", {}, ...what));
  const turns = turnsOf(view.history).map(({ seat, draws, rest }) =>
    line(nameTag(names, seat), draws > 0 && h("span", {}, say("table.log.draw", { count: draws })), rest.map(drawMove)),
  );
  const starter = line(say("table.starter"), cardPicture(view.starter));
  return patch(set(list, { class: "moves", reversed: true }), [...turns.reverse(), starter]);
}
