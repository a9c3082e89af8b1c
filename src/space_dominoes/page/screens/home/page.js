// Home: Play, what is new today, the player's progress and friends.
import { cardPicture } from "../../board/card.js";
import { memberships } from "../../device/entries.js";
import { daily, ladder, puzzles } from "../../device/progress.js";
import { saveSettings, settings } from "../../device/settings.js";
import { savedTables, watchTables } from "../../device/tables.js";
import { livelyTournaments } from "../../device/tournaments.js";
import { climbed, nextOpponent, rungs } from "../../history/ladder.js";
import { duelButton } from "../../table/start/duel.js";
import { refill } from "../../ui/controls.js";
import { onNewDay } from "../../ui/days.js";
import { fill, h } from "../../ui/dom.js";
import { face } from "../../ui/faces.js";
import { report } from "../../ui/failure.js";
import { icon, iconButton } from "../../ui/icons.js";
import { options } from "../../ui/options.js";
import { say, sayList } from "../../ui/words.js";
import { drawToday } from "./today.js";

export const words = ["home"];
export const styles = ["screens/home/home.css"];

const FAN = ["012", "213", "123", "321", "302"];
const LINKS = /** @type {const} */ ([
  ["club", "people"],
  ["rules", "book"],
  ["guide", "compass"],
  ["games", "chart"],
  ["score", "pencil"],
]);

/** The latest match against bots on this device, if it is not over. */
const unfinishedMatch = () =>
  savedTables().find(
    ({ round, over, setUp, company, left, bots }) =>
      round && !over && !setUp && !company && !left && bots.some(Boolean),
  );

/** @param {import("../../device/tables.js").SavedTable} table */
function resumeButton({ id, bots }) {
  const levels = /** @type {string[]} */ (bots.filter(Boolean));
  const name = sayList(levels.map((level) => say(`level.${level}`)));
  const label = [say("home.play"), " ", h("small", {}, say("home.resume", { name }))];
  const onclick = () => (location.hash = `#/t/${id}`);
  return h("button", { id: "play", class: "button primary big", onclick }, face(levels[0]), h("span", {}, label));
}

function playButton() {
  const unfinished = unfinishedMatch();
  if (unfinished) return resumeButton(unfinished);
  const level = nextOpponent();
  const label = [say("home.play"), " ", h("small", {}, say("home.against", { name: say(`level.${level}`) }))];
  return duelButton(level, { id: "play", class: "button primary big" }, face(level), h("span", {}, label));
}

function drawProgress() {
  const [count, all, rating] = [climbed(), rungs().length, h("b")];
  if (ladder.read().some(({ rated }) => rated)) {
    import("../../history/rating.js").then(({ ratingHistory, sayRating }) => {
      fill(rating, ratingHistory(ladder.read(), options.ladder).slice(-1).map(sayRating));
    }, report);
  }
  const steps = rungs().map((_, nth) => h("i", { class: nth < count && "lit" }));
  return h(
    "a",
    { id: "ladder", class: "strip", href: "#/ladder" },
    h("span", {}, h("b", {}, say("home.ladder")), " ", h("small", {}, say("home.climbed", { count, all }))),
    " ",
    rating,
    h("span", { class: "steps" }, steps),
  );
}

function tutorialOffer() {
  const skip = () => {
    saveSettings({ welcomed: true });
    offer.remove();
    document.getElementById("play")?.focus();
  };
  const offer = h(
    "div",
    { class: "offer strip" },
    h("p", {}, say("home.offer")),
    h("a", { class: "button", href: "#/tutorial" }, say("home.teach")),
    iconButton("close", say("home.skip"), skip),
  );
  return offer;
}

/**
 * A list whose code is loaded only once the device has something to list, which another tab may bring.
 * @param {() => unknown} isNeeded
 * @param {() => Promise<HTMLElement>} load
 * @param {AbortSignal} signal
 */
async function listIf(isNeeded, load, signal) {
  if (isNeeded()) return load();
  const place = h("div", { hidden: true });
  /** @type {Promise<void> | undefined} */
  let loading;
  const fillPlace = () => isNeeded() && (loading ??= load().then((list) => place.replaceWith(list), report));
  addEventListener("storage", fillPlace, { signal });
  return place;
}

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, { signal }) {
  const [clubs, unfinished] = await Promise.all([
    listIf(
      () => memberships.read().length,
      async () => (await import("../../table/club/list.js")).homeList(signal),
      signal,
    ),
    listIf(
      () => savedTables().length + livelyTournaments().length + memberships.read().length,
      async () => (await import("../../table/ongoing/list.js")).continueList(signal),
      signal,
    ),
  ]);
  const custom = () => import("../../table/start/setup.js").then(({ openSetup }) => openSetup()).catch(report);
  const fan = FAN.map((card, nth) => h("div", { style: { "--nth": nth - 2 } }, cardPicture(card, { upright: true })));
  const [play, today, progress] = [h("div"), h("div", { class: "pair" }), h("div")];
  const isNew = !settings().welcomed;

  function drawNews() {
    fill(play, playButton());
    fill(today, drawToday());
    fill(progress, drawProgress());
  }

  drawNews();
  onNewDay(drawNews, signal);
  watchTables(() => refill(play, playButton()), signal);
  for (const entry of [ladder, daily, puzzles]) entry.watch(drawNews, signal);
  fill(
    root,
    h("div", { class: "hero", "aria-hidden": true }, fan),
    h(
      "div",
      { class: "welcome" },
      h("h1", {}, say("app.name")),
      isNew && h("p", { class: "muted" }, say("home.tagline")),
      clubs,
      play,
      isNew && tutorialOffer(),
      unfinished,
      today,
      progress,
      h(
        "div",
        { class: "pair" },
        h("a", { class: "button", href: "#/friends" }, icon("people"), say("home.friends")),
        h("button", { id: "custom", class: "button", onclick: custom }, icon("robot"), say("home.custom")),
      ),
    ),
    h(
      "nav",
      { "aria-label": say("home.more") },
      LINKS.map(([route, picture]) =>
        h("a", { class: "button quiet", href: `#/${route}` }, icon(picture), say(`home.link.${route}`)),
      ),
    ),
    h("p", { class: "credit muted" }, say("home.unofficial")),
  );
}
