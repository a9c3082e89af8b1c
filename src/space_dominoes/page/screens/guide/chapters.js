// The guide's chapters, each for one size of table. A test holds their claims against the measurements.
import { SECTION, cardFace, cardPicture, spell } from "../../board/card.js";
import { barTable, pointsTag } from "../../board/figures.js";
import { h, svg } from "../../ui/dom.js";
import { say, signed } from "../../ui/words.js";

/**
 * @typedef {{mean: number, low: number, high: number}} Figure With its 95% interval.
 * @typedef {Record<number, Figure>} ByTable
 * @typedef {{worth: ByTable, cases: {players: number, case: string, share: Figure, gain: Figure}[]}} Habit
 *
 * @typedef {object} Guide
 * @property {string} command
 * @property {Habit} drawing
 * @property {Habit} stopping
 * @property {Record<number, {card: string, worth: Figure}[]>} cards Best first.
 * @property {ByTable} going_first
 * @property {Record<"round_share" | "match_share" | "round_upsets" | "match_upsets", Figure>} luck
 * @property {{tip: string, worth: ByTable}[]} tips
 * @property {ByTable} advice
 *
 * @typedef {(guide: Guide, players: number) => import("../../ui/dom.js").Child[]} Chapter
 */

export const TABLES = [2, 3, 4, 5];
const CARDS_SHOWN = 5;
const RUN = ["223", "231", "310", "102", "021"];

/** Rounded up, so that an interval never looks narrower than it is. @param {Figure} figure */
const margin = ({ low, high }) => `±\u00a0${(Math.ceil((high - low) * 5) / 10).toFixed(1)}`;
/** @param {Figure} figure */
const sayPoints = (figure) => `${signed(figure.mean, 1)}\u00a0${margin(figure)}`;
/** @param {Figure} share */
const sayShare = ({ mean, low, high }) => `${Math.round(mean * 100)}%\u00a0±\u00a0${Math.ceil((high - low) * 50)}`;
/** @param {string} key @param {Record<string, unknown>} [params] */
const text = (key, params) => h("p", {}, say(`guide.${key}`, params));

/**
 * @param {string} key
 * @param {import("../../ui/dom.js").Child} picture
 * @param {Record<string, unknown>} [params]
 */
const captioned = (key, picture, params) => h("figure", {}, h("figcaption", {}, say(`guide.${key}`, params)), picture);

/** @param {string} key @param {[string, Figure][]} rows @param {Record<string, unknown>} [params] */
const bars = (key, rows, params) =>
  captioned(
    key,
    barTable(
      rows.map(([label, figure]) => ({
        label,
        value: figure.mean,
        note: margin(figure),
        unsure: figure.low * figure.high <= 0,
      })),
    ),
    params,
  );

/** @param {string} key @param {ByTable} figures */
const barsByTable = (key, figures) =>
  bars(
    key,
    TABLES.map((players) => [say("guide.table", { players }), figures[players]]),
  );

/** @param {"drawing" | "stopping"} name @param {Habit} habit @param {number} players */
function barsByCase(name, { cases }, players) {
  const own = cases.filter((each) => each.players === players);
  return bars(
    `${name}.cases`,
    own.map((each) => [say(`guide.case.${each.case}`), each.gain]),
    { players },
  );
}

/** @type {Chapter} */
function advice(guide, players) {
  const stairs = RUN.map((card, nth) =>
    svg("g", { transform: `translate(${nth * SECTION} ${nth * 108})` }, cardFace(card)),
  );
  const picture = svg(
    "svg",
    { class: "stairs", viewBox: "-130 -58 580 548", role: "img", "aria-label": RUN.map(spell).join(", ") },
    stairs,
  );
  const steps = ["out", "cards", "loners", "ends"].map((step) => h("li", {}, say(`guide.advice.${step}`)));
  const proof = text("advice.proof", { points: sayPoints(guide.advice[players]), players });
  return [h("div", { class: "plan" }, captioned("advice.picture", picture), h("ol", {}, steps)), proof];
}

/** @type {Chapter} */
const drawing = (guide, players) => [
  text("drawing.text"),
  barsByTable("drawing.worth", guide.drawing.worth),
  barsByCase("drawing", guide.drawing, players),
];

/** @type {Chapter} */
const stopping = (guide, players) => [
  text("stopping.text", { points: sayPoints(guide.stopping.worth[players]) }),
  barsByCase("stopping", guide.stopping, players),
];

/** @type {Chapter} */
function cards(guide, players) {
  const ranked = guide.cards[players];
  /** @param {typeof ranked} some */
  const row = (some) =>
    h(
      "ol",
      { class: "ranked-cards" },
      some.map(({ card, worth }) =>
        h(
          "li",
          {},
          cardPicture(card, { upright: true }),
          pointsTag(worth.mean, 1),
          h("small", { class: "muted" }, margin(worth)),
        ),
      ),
    );
  const [best, worst] = [ranked.slice(0, CARDS_SHOWN), ranked.slice(-CARDS_SHOWN).reverse()];
  return [
    text("cards.text"),
    h(
      "div",
      { class: "side-by-side" },
      captioned("cards.best", row(best), { players }),
      captioned("cards.worst", row(worst)),
    ),
  ];
}

/** @type {Chapter} */
const first = (guide) => [text("first.text"), barsByTable("first.worth", guide.going_first)];

/** @type {Chapter} */
function luck(guide) {
  const dials = /** @type {const} */ (["round", "match"]).map((span) => {
    const share = guide.luck[`${span}_share`];
    const dial = h("p", { class: "dial", style: { "--share": `${share.mean}turn` } }, h("b", {}, sayShare(share)));
    return captioned(`luck.${span}`, dial);
  });
  const upsets = { rounds: sayShare(guide.luck.round_upsets), matches: sayShare(guide.luck.match_upsets) };
  return [h("div", { class: "dials" }, dials), text("luck.text", { ...upsets, name: say("level.tips") })];
}

/** @param {Figure} worth */
const verdictOn = ({ mean, low, high }) =>
  high < 0 ? "backfires" : low <= 0 ? "unclear" : mean < 1 ? "helps" : "holds";

/** @type {Chapter} */
function tips(guide, players) {
  const rows = guide.tips.map(({ tip, worth: { [players]: worth } }) =>
    h(
      "li",
      {},
      h("span", {}, say(`guide.tip.${tip}`)),
      h("b", { class: verdictOn(worth) }, say(`guide.verdict.${verdictOn(worth)}`)),
      h("small", { class: "muted" }, sayPoints(worth)),
    ),
  );
  return [captioned("tips.worth", h("ul", { class: "tip-verdicts" }, rows), { players })];
}

export const CHAPTERS = { advice, drawing, stopping, cards, first, luck, tips };
