// The router: `#/NAME/a/b` shows the page of the folder that NAME stands for.
import { watchFailures } from "./device/failures.js";
import { loadProgress } from "./device/progress.js";
import { chosenLanguage, pause, saveSettings } from "./device/settings.js";
import { FORMER_HISTORY, formerText } from "./device/store.js";
import { matchesOutOfSight, savedTable, tablesToFollow, watchTables } from "./device/tables.js";
import { livelyTournaments, watchTournaments } from "./device/tournaments.js";
import { h } from "./ui/dom.js";
import { report, sayFailure } from "./ui/failure.js";
import { drawHeader } from "./ui/header.js";
import { readLink } from "./ui/links.js";
import { loadData, loadStyles, loadWords, useLanguage } from "./ui/load.js";
import { toast } from "./ui/notices.js";
import { options } from "./ui/options.js";
import { guardPresses } from "./ui/presses.js";
import { ON_SITE } from "./ui/site.js";
import { say } from "./ui/words.js";

const FOLDERS = new Map([
  ["", "screens/home"],
  ["t", "table"],
  ["ladder", "screens/ladder"],
  ["daily", "screens/daily"],
  ["drawing", "screens/lesson"],
  ["rules", "screens/rules"],
  ["tutorial", "screens/tutorial"],
  ["review", "screens/review"],
  ["open", "screens/review"],
  ["puzzles", "screens/puzzles"],
  ["games", "screens/games"],
  ["guide", "screens/guide"],
  ["score", "screens/scorekeeper"],
  ["friends", "screens/friends"],
  ["tournament", "screens/tournament"],
  ["club", "screens/club"],
]);

const ARCHIVE_PATIENCE_MS = 3000;
/** My games asks about all of them, and a club tells of its slow games. */
const MOST_RESULTS_ASKED = 10;

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
const tools = h("div", { class: "tools" });
let leaving = new AbortController();
/** @type {import("./ui/visit.js").Redraw} */
let redraw;
/** @type {Promise<typeof import("./table/ongoing/follow.js")> | undefined} */
let following;
/** @type {Promise<typeof import("./screens/tournament/follow.js")> | undefined} */
let entered;
/** @type {Promise<typeof import("./table/start/ahead.js")> | undefined} */
let ahead;

/** @param {Event} [navigation] */
async function route(navigation) {
  leaving.abort();
  leaving = new AbortController();
  redraw = undefined;
  const { signal } = leaving;
  const { name, path, cut } = readLink(location.hash);
  // The address is cleaned, so that what is copied or saved from it is clean too.
  const clean = ["#", name, ...path].join("/");
  if (name && !cut && clean !== location.hash) history.replaceState(history.state, "", clean);
  const folder = FOLDERS.get(name) ?? "screens/home";
  const root = h("div", { class: `page ${folder.split("/").at(-1)}-page` });
  try {
    if (cut) throw Object.assign(new Error(), { code: "link_cut" });
    /** @type {import("./ui/visit.js").Page} */
    const page = await import(`./${folder}/page.js`);
    await Promise.all([loadWords(...(page.words ?? [])), loadStyles(...(page.styles ?? []))]);
    if (signal.aborted) return;
    document.title = say("app.name");
    tools.replaceChildren();
    main.replaceChildren(root);
    scrollTo(0, 0);
    if (navigation) main.focus({ preventScroll: true });
    const result = await page.show(root, { path, signal, tools });
    if (!signal.aborted) redraw = result;
    if (ON_SITE && folder === "screens/home") {
      import("./hosts/offline/note.js").then(({ showOffline }) => showOffline(root, tools, signal)).catch(() => {});
    }
  } catch (error) {
    if (!signal.aborted) await showFailure(error);
  }
  followTables();
}

/** Most visits have no other table and no tournament to follow, and never load the code for it. */
function followTables() {
  if (tablesToFollow().length) following ??= import("./table/ongoing/follow.js");
  if (livelyTournaments().length) entered ??= import("./screens/tournament/follow.js");
  for (const loading of [following, entered]) loading?.then(({ follow }) => follow()).catch(() => {});
  ahead?.then(({ dealAhead }) => dealAhead()).catch(() => {});
  const unseen = matchesOutOfSight()
    .filter(({ id }) => !savedTable(id)?.slow)
    .slice(0, MOST_RESULTS_ASKED);
  if (unseen.length) import("./history/results.js").then(({ fetchResults }) => fetchResults(unseen)).catch(() => {});
}

async function moveHistory() {
  const [{ moveHistory }, { duelsIn }] = await Promise.all([
    import("./device/migration.js"),
    import("./history/duels.js"),
  ]);
  await moveHistory(duelsIn);
}

/** @param {unknown} error */
async function showFailure(error) {
  const reason = await sayFailure(error);
  tools.replaceChildren();
  main.replaceChildren(
    h(
      "div",
      { class: "page prose stack center" },
      h("h1", {}, say("app.failed")),
      h("p", { role: "alert" }, reason),
      h(
        "p",
        { class: "row" },
        h("a", { class: "button primary", href: "#/" }, say("app.home")),
        h("button", { class: "button", onclick: () => location.reload() }, say("app.retry")),
      ),
    ),
  );
}

/** @param {string} language */
async function switchLanguage(language) {
  await useLanguage(language);
  saveSettings({ language });
  drawHeader(tools, switchLanguage);
  document.getElementById("language")?.focus();
  followTables();
  if (redraw) redraw();
  else await route();
}

const app = ON_SITE ? import("./hosts/offline/offline.js") : undefined;
guardPresses();
const progress = loadProgress();
Object.assign(options, await loadData("options"));
await useLanguage(chosenLanguage(options.languages));
watchFailures(() => toast(say("app.unsaved"), "bad"));
drawHeader(tools, switchLanguage);
if (FORMER_HISTORY.some(formerText)) await moveHistory().catch(report);
// Another tab's import can hold the archive for long. The screens draw again when their entries arrive.
await Promise.race([progress, pause(ARCHIVE_PATIENCE_MS)]);
if ("standalone" in navigator) await import("./device/installing.js").then(({ carryClubs }) => carryClubs(), report);
addEventListener("hashchange", route);
await route();
watchTables(followTables);
watchTournaments(followTables);
document.addEventListener("visibilitychange", followTables);
if (ON_SITE) ahead = import("./table/start/ahead.js");
ahead?.then(({ dealAhead }) => dealAhead()).catch(() => {});
if (ON_SITE) import("./device/pruning.js").then(({ pruneLogs }) => pruneLogs()).catch(() => {});
(await app)?.begin();
