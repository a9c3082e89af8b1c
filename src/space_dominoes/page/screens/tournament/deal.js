// One deal that every table has finished: what each did with the same cards, and the way to its review.
import { keepSiblings } from "../../device/siblings.js";
import { drawMark } from "../../fair/mark.js";
import { tournamentDeal } from "../../fair/tournament.js";
import { playersIn, routeTo } from "../../history/address.js";
import { replayOfTable } from "../../history/requests.js";
import { attempt } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { choice } from "../../ui/forms.js";
import { iconButton } from "../../ui/icons.js";
import { say, sayList, signed } from "../../ui/words.js";
import { namesAt, scoreCell } from "./lists.js";
import { fetchDeal, routeOf } from "./live.js";

/** @typedef {import("../../generated/view.js").PlayedTable} PlayedTable */

/** @param {PlayedTable} table @param {number} deal @param {number} seat */
async function review(table, deal, seat) {
  const back = location.hash;
  const replay = await replayOfTable(table.id, 1);
  const codes = replay.rounds.map(({ code }) => code);
  keepSiblings({ codes, back });
  location.hash = routeTo({ code: codes[deal - 1], players: playersIn(replay), seat });
}

/**
 * @param {PlayedTable} table
 * @param {number} deal
 * @param {number} seat
 * @param {number | null} me
 */
function drawHolder(table, deal, seat, me) {
  const [names, own] = [namesAt(table), me !== null && table.entrants[seat] === me];
  const others = say("tournament.against", { names: sayList(names.filter((_, at) => at !== seat)) });
  const how = table.absent.includes(seat) ? "tournament.absent" : "tournament.by_bot";
  const byBot = table.by_bot[seat] && say(how, { points: signed(table.points[seat]) });
  const notes = [own && say("friends.you"), others, byBot].filter(Boolean);
  const open = attempt(() => review(table, deal, seat));
  return h(
    "tr",
    { class: own && "own" },
    h("th", { scope: "row" }, h("bdi", {}, names[seat]), h("small", {}, notes.join(" · "))),
    scoreCell(table.scores[seat]),
    h("td", { class: "action" }, iconButton("chart", say("tournament.review", { name: names[seat] }), open)),
  );
}

/**
 * Those who held a seat's cards, best first. One deck gives other hands to a table of another size.
 * @param {PlayedTable[]} tables
 * @param {number} deal
 * @param {number} seat
 * @param {number | null} me
 */
function drawHolders(tables, deal, seat, me) {
  const own = tables.find(({ entrants }) => me !== null && entrants.includes(me));
  const sizes = [...new Set([own ?? tables[0], ...tables].map(({ names }) => names.length))];
  return sizes
    .filter((size) => seat < size)
    .map((size) => {
      const alike = tables.filter(({ names }) => names.length === size);
      alike.sort((a, b) => b.scores[seat] - a.scores[seat]);
      const title =
        sizes.length > 1 ? say("tournament.summary.players", { count: size }) : say("tournament.column.holder");
      const heads = [
        h("th", { scope: "col" }, title),
        h("th", { scope: "col", class: "figure" }, say("tournament.column.score")),
      ];
      const rows = alike.map((table) => drawHolder(table, deal, seat, me));
      return h("table", { class: "holders" }, h("thead", {}, h("tr", {}, heads, h("td"))), h("tbody", {}, rows));
    });
}

/**
 * @param {HTMLElement} root
 * @param {import("../../generated/view.js").TournamentView} view
 * @param {number} stage
 * @param {number} deal
 */
export async function showDeal(root, { id, entrant, title }, stage, deal) {
  const { tables } = await fetchDeal(id, stage, deal);
  const own = Math.max(-1, ...tables.map(({ entrants }) => (entrant === null ? -1 : entrants.indexOf(entrant))));
  const sizes = new Set(tables.map(({ names }) => names.length));
  const [holders, tick] = [h("div", { class: "stack" }), h("p", { class: "center" })];
  const note = sizes.size > 1 && h("p", { class: "muted small" }, say("tournament.other_hands"));
  const drawSeat = (/** @type {number} */ seat) => fill(holders, drawHolders(tables, deal, seat, entrant), note);

  /** @type {[number, string][]} */
  const seats = Array.from({ length: Math.max(0, ...sizes) }, (_, seat) => [
    seat,
    seat === own ? say("tournament.your_cards") : say("tournament.seat_number", { number: seat + 1 }),
  ]);
  if (tables.length) drawSeat(Math.max(own, 0));
  fill(
    root,
    h(
      "div",
      { class: "prose stack played-deal" },
      h("h1", {}, `${say("tournament.stage", { stage })} · ${say("tournament.deal", { deal })}`),
      h("div", { class: "panel stack" }, choice(say("tournament.seat"), seats, Math.max(own, 0), drawSeat), holders),
      tick,
      h("a", { class: "button", href: routeOf(id) }, say("tournament.back", { title })),
    ),
  );
  await drawMark(tick, tournamentDeal(id, stage, deal));
}
