// My games: the record against each level, points given up over time, past matches, and export and import.
import { cardPicture } from "../../board/card.js";
import { lineChart } from "../../board/figures.js";
import { noteReview, pastMatches, RECENT, totals } from "../../device/matches.js";
import { matchesOutOfSight } from "../../device/tables.js";
import { fetchReview } from "../../history/requests.js";
import { failedWith } from "../../hosts/transport.js";
import { attempt } from "../../ui/controls.js";
import { fill, h, set } from "../../ui/dom.js";
import { report as reportError } from "../../ui/failure.js";
import { icon } from "../../ui/icons.js";
import { keepingNote } from "../../ui/keeping.js";
import { filePicker } from "../../ui/picker.js";
import { say, sayError } from "../../ui/words.js";
import { exportGames, importGames } from "./backup.js";
import { drawMatch, sayDate } from "./match.js";
import { recordByLevel, trend, unreviewed, WINDOW } from "./record.js";

/** @typedef {import("../../device/matches.js").PastMatch} PastMatch */

export const words = ["games", "review", "coach", "server"];
export const styles = ["board/board.css", "board/figures.css", "screens/games/games.css"];

const PAGE = 10;

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, { signal }) {
  const [summary, list, report] = [
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
    h("p", { role: "status" }),
  ];
  /** Rounds that have been handed to the coach on this visit. */
  const asked = new Set();
  let shown = PAGE;
  let reviewing = false;
  /** The latest: those on show, and those that the trend needs. @type {PastMatch[]} */
  let matches = [];
  let listed = "";

  async function load() {
    // If the browser refuses, loading the totals has said so.
    matches = await pastMatches(Math.max(shown + 1, RECENT)).catch(() => []);
  }

  const gist = () => `${matches.map(({ id, date, rounds, winners }) => [id, date, rounds.length, winners])}`;

  /** @param {number} [focus] The match to put the keyboard on. */
  async function refresh(focus) {
    await load();
    if (focus === undefined && listed === gist()) return;
    drawSummary();
    drawList(focus);
    reviewTheRest();
  }

  function drawSummary(failure = "") {
    const waiting = reviewing ? unreviewed(matches).length : 0;
    fill(
      summary,
      matches.length
        ? [drawRecord(), drawTrend(matches, failure || (waiting && say("games.trend.waiting", { count: waiting })))]
        : drawEmpty(),
    );
  }

  /** @param {number} [focus] The match to put the keyboard on. */
  function drawList(focus) {
    listed = gist();
    const items = matches.slice(0, shown).map((match, index) => drawMatch(match, () => refresh(index)));
    const more = h("button", { class: "button", onclick: () => refresh((shown += PAGE) - PAGE) }, say("games.more"));
    set(
      fill(
        list,
        h("h2", {}, say("games.past")),
        h("ul", { class: "past-matches" }, items),
        matches.length > shown && more,
      ),
      { hidden: !items.length },
    );
    if (focus !== undefined) (items[focus] ?? items.at(-1) ?? summary).querySelector("a")?.focus();
  }

  /** One round at a time, so that other people's reviews are not kept waiting. */
  async function reviewTheRest() {
    if (reviewing) return;
    reviewing = true;
    let failure = "";
    for (let code; !failure && (code = unreviewed(matches).find((each) => !asked.has(each)));) {
      drawSummary();
      asked.add(code);
      try {
        await noteReview(code, await fetchReview(code, signal));
        await load();
      } catch (error) {
        if (!failedWith(error, "bad_round_code")) failure = sayError(error);
      }
      if (signal.aborted) return;
    }
    reviewing = false;
    drawSummary(failure);
  }

  /** @param {File} file */
  async function take(file) {
    set(fill(report, say("games.importing")), { class: "muted" });
    try {
      const count = await importGames(file);
      await refresh();
      set(fill(report, say("games.imported", { count })), { class: "good" });
    } catch (error) {
      set(fill(report, sayError(error)), { class: "bad" });
    }
    drawSummary();
    report.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const transfer = h(
      "section",
      { class: "panel stack transfer" },
      h("h2", {}, say("games.move")),
      h("p", { class: "muted small" }, say("games.move.text")),
      h(
        "p",
        { class: "row" },
        h("button", { class: "button", onclick: attempt(exportGames) }, icon("download"), say("games.export")),
        filePicker("button", take, say("games.import")),
      ),
      fill(report),
      matches.length > 0 && keepingNote(),
    );
    fill(
      root,
      h(
        "div",
        { class: "prose stack" },
        h("h1", {}, say("games.title")),
        h("p", { class: "muted" }, say("games.about")),
        summary,
        list,
        transfer,
        h(
          "p",
          { class: "center" },
          h("a", { class: "button quiet", href: "#/open" }, icon("folder"), say("open.title")),
        ),
      ),
    );
    drawSummary();
    drawList();
  }

  await Promise.all([load(), totals.load()]);
  draw();
  // A match can end, or another tab import some, while this screen shows.
  totals.watch(() => refresh(), signal);
  reviewTheRest();
  if (matchesOutOfSight().length)
    import("../../history/results.js")
      .then(({ fetchResults }) => fetchResults(matchesOutOfSight(), 0))
      .catch(reportError);
  return draw;
}

const drawEmpty = () =>
  h(
    "section",
    { class: "panel stack center" },
    h(
      "div",
      { class: "card-fan", "aria-hidden": true },
      ["010", "121", "232"].map((card) => cardPicture(card, { upright: true })),
    ),
    h("h2", {}, say("games.none")),
    h("p", { class: "muted" }, say("games.none.text")),
    h("p", {}, h("a", { class: "button primary", href: "#/" }, say("games.play"))),
  );

function drawRecord() {
  /** @param {{won: number, played: number}} tally */
  const cell = (tally) =>
    h(
      "td",
      { style: { "--won": `${(tally.won / tally.played) * 100 || 0}%` } },
      tally.played ? h("span", {}, say("games.of", tally)) : "–",
    );
  const rows = recordByLevel().map(({ level, matches: wins, rounds }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        say(`level.${level}`),
        " ",
        h("small", { class: "muted" }, say(`level.${level}.about`)),
      ),
      cell(wins),
      cell(rounds),
    ),
  );
  const headings = ["level", "matches_won", "rounds_won"].map((key) => h("th", { scope: "col" }, say(`games.${key}`)));
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return rows.length > 0 && h("section", { class: "panel level-record" }, h("h2", {}, say("games.record")), table);
}

/** @param {PastMatch[]} matches @param {string | 0} status */
function drawTrend(matches, status) {
  const points = trend(matches);
  const latest = points.at(-1);
  const lately = say("games.trend.lately", { count: Math.min(points.length, WINDOW) });
  if (!latest && !status) return null;
  return h(
    "section",
    { class: "panel trend" },
    h("h2", {}, say("games.trend")),
    latest && h("p", { class: "muted" }, h("b", {}, latest.value.toFixed(2)), " ", lately),
    points.length > 1 && drawTrendChart(points),
    status ? h("p", { class: "muted small waiting" }, status) : null,
  );
}

/** @param {ReturnType<typeof trend>} points */
function drawTrendChart(points) {
  const values = points.map(({ value }) => value);
  const ends = [points[0], points[points.length - 1]];
  const [first, last] = ends.map(({ value }) => value.toFixed(2));
  const high = Math.max(1, Math.ceil(Math.max(...values)));
  const { element, pin } = lineChart(values, {
    label: say("games.trend.about", { first, last, window: WINDOW }),
    low: 0,
    high,
    scale: String,
  });
  pin(h("span", { class: "now" }), values.length - 1);
  return [
    element,
    h(
      "p",
      { class: "dates muted small" },
      ends.map(({ date }) => h("span", {}, sayDate(date))),
    ),
  ];
}
