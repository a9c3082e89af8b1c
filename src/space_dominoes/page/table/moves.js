// The round's moves, a turn to a line.
import { cardOf, cardPicture } from "../board/card.js";
import { turnsOf } from "../board/draft.js";
import { linkPicture } from "../board/recap.js";
import { h, patch, set } from "../ui/dom.js";
import { namesOf, nameTag } from "../ui/players.js";
import { say } from "../ui/words.js";

/** @param {string} move */
const drawMove = (move) => (cardOf(move) ? linkPicture(move) : h("span", {}, say(`table.log.${move}`)));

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
