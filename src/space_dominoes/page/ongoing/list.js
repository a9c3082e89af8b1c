// The games to carry on with, as a section for Home. It follows the saved tables while it shows.
import { h } from "../core/dom.js";
import { settle } from "../core/presses.js";
import { say, sayList, signed } from "../core/words.js";
import { askTable } from "../net/api.js";
import { forgetTable, savedTables, watchTables } from "../net/saved.js";
import { livelyTournaments } from "../net/tournaments.js";
import { isPassing } from "../transport/transport.js";
import { attempt, refill } from "../widgets/controls.js";
import { confirmDialog } from "../widgets/dialog.js";
import { icon, iconButton } from "../widgets/icons.js";
import { nameSeats } from "../widgets/players.js";

/** @typedef {import("../net/saved.js").SavedTable} SavedTable */

const GAMES_SHOWN = 2;

/** Friends are told first, so that nobody waits for this seat, or deals it in. @param {SavedTable} table */
async function remove({ id, company = true, tokens }) {
  if (!(await confirmDialog(say("ongoing.forget.title"), say("ongoing.forget.text"), say("ongoing.forget.yes"))))
    return;
  for (const token of company ? Object.values(tokens) : []) {
    await askTable(id, "leave", { body: {}, token }).catch((error) => isPassing(error) && Promise.reject(error));
  }
  forgetTable(id);
}

/** @param {SavedTable} table */
function drawTable(table) {
  const { id, names, bots, scores, round, wish } = table;
  const players = sayList(
    nameSeats(
      names.filter(Boolean),
      bots.filter((_, seat) => names[seat]),
    ),
  );
  const tally = scores.map((score) => (scores.length > 2 ? signed(score) : score)).join(" : ");
  const state = round ? `${say("ongoing.round", { round })} · ${tally}` : say("ongoing.lobby");
  const note = h("small", { "data-wish": wish }, wish ? say(`ongoing.${wish}`) : state);
  return h(
    "li",
    {},
    h("a", { href: `#/t/${id}` }, icon("play"), h("span", {}, h("b", {}, players), note)),
    iconButton(
      "close",
      say("ongoing.forget", { names: players }),
      attempt(() => remove(table)),
    ),
  );
}

/** @param {import("../net/tournaments.js").SavedTournament} tournament */
function drawTournament({ id, title }) {
  const text = h("span", {}, h("b", {}, title), h("small", {}, say("ongoing.tournament")));
  return h("li", {}, h("a", { href: `#/tournament/${id}` }, icon("trophy"), text));
}

/** Its words are "ongoing", and its styles "ongoing/ongoing.css". @param {AbortSignal} signal */
export function continueList(signal) {
  const section = h("section", { class: "unfinished" });
  const tournaments = livelyTournaments();
  let most = GAMES_SHOWN;
  /** A table keeps its place, whatever happens at it, and a new one goes last. @type {string[]} */
  let order = [];

  function showAll() {
    most = Infinity;
    draw();
    section.querySelectorAll("a")[tournaments.length + GAMES_SHOWN].focus();
  }

  function draw() {
    const tables = savedTables().filter(({ over, setUp, wish }) => !setUp && (!over || wish));
    order = [...new Set([...order, ...tables.map(({ id }) => id)])];
    tables.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    const shown = tables.filter(({ wish }, nth) => nth < most || wish);
    const items = [...tournaments.map(drawTournament), ...shown.map(drawTable)];
    if (section.parentElement && items.length !== section.querySelectorAll("li").length) settle(section.parentElement);
    section.hidden = !items.length;
    refill(
      section,
      h("h2", {}, say("ongoing.title")),
      h("ul", {}, items),
      tables.length > shown.length &&
        h("button", { class: "button quiet", onclick: showAll }, say("ongoing.all", { count: tables.length })),
    );
  }

  draw();
  watchTables(draw, signal);
  return section;
}
