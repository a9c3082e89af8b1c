// Turns in pictures: what the others have just done, or the run that is being drafted.
import { h } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { cardOf, cardPicture, reversed } from "./card.js";
import { sayLink } from "./speech.js";

const LONG_RUN = 3;

/**
 * A card as it lies in the chain, pointing to its end.
 * @param {string} link
 */
export function linkPicture(link) {
  const digits = link[0] === "L" ? reversed(link.slice(2)) : link.slice(2);
  const label = sayLink(link);
  return h(
    "span",
    { class: `link at-${link[0]}`, role: "img", title: label, "aria-label": label },
    cardPicture(digits),
  );
}

/**
 * @param {string} name
 * @param {{seat: number, draws: number, rest: string[]}} turn
 */
export function drawTurn(name, { seat, draws, rest }) {
  const links = rest.filter(cardOf);
  return h(
    "li",
    { class: `seat-${seat}` },
    name && h("bdi", {}, name),
    draws > 0 && h("span", {}, say("board.drew", { count: draws })),
    rest.includes("pass") && h("span", {}, say("board.passed")),
    links.map(linkPicture),
    links.length >= LONG_RUN && h("b", {}, say("board.run", { count: links.length })),
  );
}
