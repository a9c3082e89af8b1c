// One deal that every table has finished: what each did with the same cards, and the way to its review.
import { fill, h } from "../core/dom.js";
import { say, sayList, signed } from "../core/words.js";
import { tournamentDeal } from "../fair/duplicate.js";
import { drawTick } from "../fair/tick.js";
import { playersIn, routeTo } from "../past/address.js";
import { replayOfTable } from "../past/requests.js";
import { keepSiblings } from "../past/siblings.js";
import { attempt } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { iconButton } from "../widgets/icons.js";
import { namesAt, scoreCell } from "./lists.js";
import { fetchDeal, routeOf } from "./live.js";

/** @typedef {import("../generated/view.js").PlayedTable} PlayedTable */

/** @param {PlayedTable} table @param {number} deal @param {number} seat */
async function review(table, deal, seat) {
  const back = location.hash;
  const replay = await replayOfTable(table.id, 1);
  const codes = replay.rounds.map(({ code }) => code);
  keepSiblings({ codes, back });
  location.hash = routeTo({ code: codes[deal - 1], players: playersIn(replay), seat });
}

/** @param {PlayedTable} table @param {number} deal @param {number} seat @param {number | null} me */
function drawHolder(table, deal, seat, me) {
  const [names, own] = [namesAt(table), me !== null && table.entrants[seat] === me];
  const others = say("tournament.against", { names: sayList(names.filter((_, at) => at !== seat)) });
  const notes = [own && say("friends.you"), table.by_bot[seat] && say("tournament.by_bot"), others].filter(Boolean);
  const open = attempt(() => review(table, deal, seat));
  return h(
    "tr",
    { class: own && "own" },
    h("th", { scope: "row" }, h("bdi", {}, names[seat]), h("small", {}, notes.join(" · "))),
    h("td", { class: "figure" }, signed(table.points[seat])),
    scoreCell(table.scores[seat]),
    h("td", { class: "action" }, iconButton("chart", say("tournament.review", { name: names[seat] }), open)),
  );
}

/** @param {HTMLElement} root @param {import("../generated/view.js").TournamentView} view @param {number} stage @param {number} deal */
export async function showDeal(root, { id, entrant, players, title }, stage, deal) {
  const { tables } = await fetchDeal(id, stage, deal);
  const own = Math.max(...tables.map(({ entrants }) => (entrant === null ? -1 : entrants.indexOf(entrant))));
  const [holders, tick] = [h("div", { class: "stack" }), h("p", { class: "center" })];

  /** @param {number} seat */
  function drawSeat(seat) {
    const best = [...tables].sort((a, b) => b.points[seat] - a.points[seat]);
    const mean = tables.reduce((sum, { points }) => sum + points[seat], 0) / tables.length;
    const heads = ["holder", "points", "score"].map((key, nth) =>
      h("th", { scope: "col", class: nth > 0 && "figure" }, say(`tournament.column.${key}`)),
    );
    const rows = best.map((table) => drawHolder(table, deal, seat, entrant));
    fill(
      holders,
      h("table", { class: "holders" }, h("thead", {}, h("tr", {}, heads, h("td"))), h("tbody", {}, rows)),
      h("p", { class: "muted small" }, say("tournament.mean", { mean: signed(mean, 1) })),
    );
  }

  /** @type {[number, string][]} */
  const seats = Array.from({ length: players }, (_, seat) => [
    seat,
    seat === own ? say("tournament.your_cards") : say("tournament.seat_number", { number: seat + 1 }),
  ]);
  drawSeat(Math.max(own, 0));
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
  await drawTick(tick, tournamentDeal(id, stage, deal));
}
