// Home: one big button, the games to carry on with, and quiet ways to everything else.
import { cardPicture } from "../board/card.js";
import { confirmDialog } from "../widgets/dialog.js";
import { fill, h } from "../core/dom.js";
import { report } from "../core/failure.js";
import { icon, iconButton } from "../widgets/icons.js";
import { saveSettings, settings } from "../core/settings.js";
import { say, sayList, signed } from "../core/words.js";
import { forgetTable, savedTables } from "../net/saved.js";
import { nameSeats } from "../widgets/players.js";
import { USUAL, lastChoices, start } from "../start/start.js";

export const words = ["home"];
export const styles = ["home/home.css"];

const FAN = ["012", "213", "123", "321", "302"];
const GAMES_SHOWN = 2;
const LINKS = /** @type {const} */ ([
  ["rules", "book"],
  ["tutorial", "bulb"],
  ["puzzles", "star"],
  ["guide", "compass"],
  ["games", "chart"],
  ["open", "folder"],
  ["score", "pencil"],
]);

function playButton() {
  const level = lastChoices.read().others.find((who) => who !== "me") ?? USUAL.others[0];
  const button = h(
    "button",
    { id: "play", class: "button primary big", onclick: () => start({ ...USUAL, others: [level] }, button) },
    say("home.play"),
    " ",
    h("small", {}, say("home.against", { name: say(`level.${level}`) })),
  );
  return button;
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

/** @param {import("../net/saved.js").SavedTable} table @param {() => void} redraw */
function savedGame({ id, names, bots, scores, round }, redraw) {
  const players = sayList(nameSeats(names, bots));
  const tally = scores.map((score) => (scores.length > 2 ? signed(score) : score)).join(" : ");
  const state = round ? `${say("home.round", { round })} · ${tally}` : say("home.lobby");
  async function forget() {
    if (!(await confirmDialog(say("home.forget.title"), say("home.forget.text"), say("home.forget.yes")))) return;
    forgetTable(id);
    redraw();
  }
  return h(
    "li",
    { class: "strip" },
    h("a", { href: `#/t/${id}` }, icon("play"), h("span", {}, h("b", {}, players), h("small", {}, state))),
    iconButton("close", say("home.forget", { names: players }), forget),
  );
}

/** @param {HTMLElement} section */
function drawUnfinished(section, most = GAMES_SHOWN) {
  const tables = savedTables().filter(({ over, setUp }) => !over && !setUp);
  const showAll = () => drawUnfinished(section, Infinity).querySelectorAll("a")[most].focus();
  section.hidden = !tables.length;
  return fill(
    section,
    h("h2", {}, say("home.resume")),
    h(
      "ul",
      {},
      tables.slice(0, most).map((table) => savedGame(table, () => drawUnfinished(section, most))),
    ),
    tables.length > most &&
      h("button", { class: "button quiet", onclick: showAll }, say("home.all", { count: tables.length })),
  );
}

/** @param {HTMLElement} root */
export function show(root) {
  const custom = () => import("../start/setup.js").then(({ openSetup }) => openSetup()).catch(report);
  const fan = FAN.map((card, nth) => h("div", { style: { "--nth": nth - 2 } }, cardPicture(card, { upright: true })));
  fill(
    root,
    h("div", { class: "hero", "aria-hidden": true }, fan),
    h(
      "div",
      { class: "welcome" },
      h("h1", {}, say("app.name")),
      h("p", { class: "muted" }, say("home.tagline")),
      playButton(),
      h(
        "div",
        { class: "pair" },
        h("button", { id: "custom", class: "button", onclick: custom }, icon("robot"), say("home.custom")),
        h("a", { class: "button", href: "#/friends" }, icon("people"), say("home.friends")),
      ),
      !settings().welcomed && tutorialOffer(),
      drawUnfinished(h("section", { class: "unfinished" })),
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
