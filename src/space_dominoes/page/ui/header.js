// The bar above every page: the way home, the page's own tools, the language and the settings.
import { saveSettings, settings } from "../device/settings.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { report } from "./failure.js";
import { choice } from "./forms.js";
import { iconButton } from "./icons.js";
import { languageButton } from "./language.js";
import { options } from "./options.js";
import { playSound } from "./sound.js";
import { say } from "./words.js";

const SPEEDS = /** @type {const} */ (["slow", "normal", "fast"]);
const CARDS = /** @type {const} */ (["space", "plain"]);

/** @param {HTMLElement} tools @param {(language: string) => Promise<void>} switchLanguage */
export function drawHeader(tools, switchLanguage) {
  applyLook();
  fill(
    /** @type {HTMLElement} */ (document.getElementById("top")),
    h(
      "a",
      { class: "brand", href: "#/", title: say("app.home") },
      h("img", { src: "static/ui/icon.svg", alt: "", width: 30, height: 30 }),
      h("span", {}, say("app.name")),
    ),
    tools,
    languageButton(options.languages, (tag) => switchLanguage(tag).catch(report)),
    iconButton("settings", say("settings.title"), openSettings),
  );
}

/** The board's stylesheet goes by these attributes. */
function applyLook() {
  const { aids, cards } = settings();
  Object.assign(document.documentElement.dataset, { aids: aids ? "on" : "off", cards });
}

/** @param {Partial<import("../device/settings.js").Settings>} changes */
function changeLook(changes) {
  saveSettings(changes);
  applyLook();
}

function openSettings() {
  /** @type {[boolean, string][]} */
  const aids = [true, false].map((on) => [on, say(on ? "settings.aids.on" : "settings.aids.off")]);
  /** @type {[(typeof CARDS)[number], string][]} */
  const looks = CARDS.map((look) => [look, say(`settings.cards.${look}`)]);
  /** @type {[boolean, string][]} */
  const switches = [true, false].map((on) => [on, say(on ? "settings.on" : "settings.off")]);
  /** @type {[(typeof SPEEDS)[number], string][]} */
  const speeds = SPEEDS.map((speed) => [speed, say(`settings.${speed}`)]);
  openDialog(
    say("settings.title"),
    choice(say("settings.sound"), switches, settings().sound, (sound) => {
      saveSettings({ sound });
      playSound("turn");
    }),
    choice(say("settings.speed"), speeds, settings().speed, (speed) => saveSettings({ speed })),
    choice(say("settings.cards"), looks, settings().cards, (cards) => changeLook({ cards })),
    choice(say("settings.aids"), aids, settings().aids, (on) => changeLook({ aids: on })),
    h("p", { class: "muted small with-keyboard" }, say("settings.keys")),
  );
}
