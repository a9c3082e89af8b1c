// The games to carry on with, as a section for Home. It follows the saved tables while it shows.
import { savedTables, watchTables } from "../../device/tables.js";
import { livelyTournaments, watchTournaments } from "../../device/tournaments.js";
import { attempt, refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { nameSeats } from "../../ui/players.js";
import { settle } from "../../ui/presses.js";
import { say, sayList, signed } from "../../ui/words.js";

/** @typedef {import("../../device/tables.js").SavedTable} SavedTable */

const GAMES_SHOWN = 2;
const PLAY_AGAIN_MS = 12 * 3600_000;

/**
 * A finished table with friends stays for the evening, so that there is a way back to a rematch.
 * @param {SavedTable} table
 */
function isListed({ over, setUp, against, left, company, route, wish, updated, club }) {
  if (left || club || (setUp && !against)) return false;
  return !over || wish || (company && !route && Date.now() - updated < PLAY_AGAIN_MS);
}

/** @param {SavedTable} table */
function drawTable(table) {
  const { id, names, bots, scores, round, wish, over, route, against } = table;
  const players = sayList(
    nameSeats(
      names.filter(Boolean),
      bots.filter((_, seat) => names[seat]),
    ),
  );
  const tally = scores.map((score) => (scores.length > 2 || route ? signed(score) : score)).join(" : ");
  const playing = round ? `${say("ongoing.round", { round })} · ${tally}` : say("ongoing.lobby");
  const state = over ? say("home.play_again") : against ? say("home.friends_deal", against) : playing;
  const note = h("small", { "data-wish": wish }, wish ? say(`ongoing.${wish}`) : state);
  return h(
    "li",
    {},
    h("a", { href: `#/t/${id}` }, icon("play"), h("span", {}, h("b", {}, players), note)),
    iconButton(
      "close",
      say("ongoing.forget", { names: players }),
      attempt(async () => (await import("../../history/removal.js")).removeTable(id)),
    ),
  );
}

/** @param {import("../../device/tournaments.js").SavedTournament} tournament */
function drawTournament({ id, title }) {
  const text = h("span", {}, h("b", {}, title), h("small", {}, say("ongoing.tournament")));
  return h("li", {}, h("a", { href: `#/tournament/${id}` }, icon("trophy"), text));
}

/** @param {AbortSignal} signal */
export async function continueList(signal) {
  await Promise.all([loadWords("ongoing"), loadStyles("table/ongoing/ongoing.css")]);
  const section = h("section", { class: "unfinished" });
  let most = GAMES_SHOWN;
  /** A table keeps its place, whatever happens at it, and a new one goes last. @type {string[]} */
  let order = [];

  function showAll() {
    most = Infinity;
    draw();
    section.querySelectorAll("a")[livelyTournaments().length + GAMES_SHOWN].focus();
  }

  function draw() {
    const tables = savedTables().filter(isListed);
    order = [...new Set([...order, ...tables.map(({ id }) => id)])];
    tables.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    const shown = tables.filter(({ wish }, nth) => nth < most || wish);
    const items = [...livelyTournaments().map(drawTournament), ...shown.map(drawTable)];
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
  watchTournaments(draw, signal);
  return section;
}
