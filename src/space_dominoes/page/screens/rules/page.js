// The rules, in pictures and in our own words. `#/rules/ID` also offers the way back to that table.
import { SECTION, cardFace, cardPicture } from "../../board/card.js";
import { chainPicture } from "../../board/chain.js";
import { fill, h, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say } from "../../ui/words.js";

export const words = ["board", "rulebook"];
export const styles = ["board/board.css", "screens/rules/rules.css"];

const STARTER = "223";
const LONG_CHAIN = [
  "R=231",
  "L-201",
  "R-132",
  "L=013",
  "L-320",
  "R=321",
  "R-110",
  "L-003",
  "R-022",
  "R=220",
  "R-033",
  "L-311",
];

/** A ruling where the printed sheet is silent: the publisher's, or ours. @param {"publisher" | "ours"} source */
const mark = (source) => h("span", { class: `source ${source}` }, say(`rulebook.${source}`));

/** @param {string} key @param {"publisher" | "ours"} [source] */
const rule = (key, source) => h("li", {}, say(`rulebook.${key}`), source && [" ", mark(source)]);

/** @param {import("../../ui/dom.js").Child[]} items */
const list = (...items) => h("ul", {}, ...items);

/** @param {string} key @param {import("../../ui/dom.js").Child[]} children */
const chapter = (key, ...children) =>
  h("section", { class: "panel stack" }, h("h2", {}, say(`rulebook.${key}`)), ...children);

/** @param {string} key @param {import("../../ui/dom.js").Child[]} picture */
const figure = (key, ...picture) =>
  h("figure", {}, h("div", { class: "row center" }, ...picture), h("figcaption", {}, say(`rulebook.${key}`)));

/**
 * A card above the starter, then lying on the sections that it matches.
 * @param {string} digits @param {number} covered
 */
function linkFigure(digits, covered) {
  const x = (3 - covered) * SECTION;
  /** @param {number} y */
  const card = (y) => svg("g", { transform: `translate(${x} ${y})` }, cardFace(digits));
  const match = svg("rect", {
    class: "match",
    x: x - 1.5 * SECTION - 8,
    y: -182,
    width: covered * SECTION + 16,
    height: 244,
    rx: 18,
  });
  /** @param {Element[]} parts */
  const drawing = (...parts) =>
    svg("svg", { class: "diagram", viewBox: "-135 -190 430 260", "aria-hidden": true }, cardFace(STARTER), parts);
  const kind = covered === 2 ? "double" : "single";
  return [
    h("h3", {}, say(`rulebook.${kind}.title`)),
    figure(kind, drawing(card(-120), match), icon("next"), drawing(card(0))),
  ];
}

const chainFigure = () => figure("corners", chainPicture(STARTER, LONG_CHAIN, 5));

/** @param {string[]} cards */
const pictures = (...cards) => cards.map((card) => cardPicture(card));

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export function show(root, { path: [table] }) {
  const onward = () =>
    h(
      "a",
      { class: "button primary", href: table ? `#/t/${table}` : "#/tutorial" },
      say(table ? "rulebook.back" : "rulebook.learn"),
    );
  root.classList.add("prose", "stack");
  fill(
    root,
    h("h1", {}, say("rulebook.title")),
    h("p", {}, say("rulebook.aim")),
    h("p", {}, onward()),
    chapter("cards", figure("cards.text", pictures("013", "310"))),
    chapter("deal", list(rule("deal.hands"), rule("deal.starter"), rule("deal.first"))),
    chapter("links", h("p", {}, say("rulebook.links.text")), linkFigure("301", 1), linkFigure("231", 2), chainFigure()),
    chapter(
      "turn",
      h("ol", {}, rule("turn.draw"), rule("turn.link"), rule("turn.again"), rule("turn.take")),
      h("h3", {}, say("rulebook.fine_print")),
      list(
        rule("turn.limit", "publisher"),
        rule("turn.stop", "publisher"),
        rule("turn.no_card_out", "publisher"),
        rule("turn.pass", "ours"),
        rule("turn.no_draw", "ours"),
        rule("turn.no_card_pass", "ours"),
      ),
    ),
    chapter(
      "ending",
      list(rule("ending.out"), rule("ending.blocked")),
      figure("ending.example", pictures("013", "232")),
      h("h3", {}, say("rulebook.fine_print")),
      list(
        rule("ending.tie", "publisher"),
        rule("ending.blank", "publisher"),
        rule("ending.blank_wins", "ours"),
        rule("ending.shared", "ours"),
        rule("ending.stock", "ours"),
      ),
    ),
    chapter(
      "match",
      list(rule("match.two"), rule("match.more")),
      h("h3", {}, say("rulebook.fine_print")),
      list(
        rule("match.dealer", "publisher"),
        rule("match.first", "ours"),
        rule("match.target", "ours"),
        rule("match.tally", "ours"),
      ),
    ),
    chapter(
      "house",
      h("p", {}, say("rulebook.house.text")),
      list(rule("house.no_draw", "ours"), rule("house.target", "ours")),
    ),
    chapter(
      "sources",
      h("p", {}, say("rulebook.sources.text")),
      h("p", {}, mark("publisher"), " ", say("rulebook.publisher.text")),
      h("p", {}, mark("ours"), " ", say("rulebook.ours.text")),
    ),
    h("p", { class: "center" }, onward()),
  );
}
