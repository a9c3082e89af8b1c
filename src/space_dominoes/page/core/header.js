// The bar above every page: the way home, the page's own tools, the language and the settings.
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { report } from "./failure.js";
import { choice } from "./forms.js";
import { iconButton } from "./icons.js";
import { saveSettings, settings } from "./settings.js";
import { playSound } from "./sound.js";
import { language, say } from "./words.js";

const SPEEDS = /** @type {const} */ (["slow", "normal", "fast"]);

/** @param {HTMLElement} tools @param {(language: import("./words.js").Language) => Promise<void>} switchLanguage */
export function drawHeader(tools, switchLanguage) {
  const [other, name] =
    language() === "en" ? /** @type {const} */ (["es", "Español"]) : /** @type {const} */ (["en", "English"]);
  const code = other.toUpperCase();
  const onclick = () => switchLanguage(other).catch(report);
  fill(
    /** @type {HTMLElement} */ (document.getElementById("top")),
    h(
      "a",
      { class: "brand", href: "#/", title: say("app.home") },
      h("img", { src: "/static/core/icon.svg", alt: "", width: 30, height: 30 }),
      h("span", {}, say("app.name")),
    ),
    tools,
    h(
      "button",
      {
        id: "language",
        class: "button quiet round",
        lang: other,
        "aria-label": `${code}: ${name}`,
        title: name,
        onclick,
      },
      code,
    ),
    iconButton("settings", say("settings.title"), openSettings),
  );
}

function openSettings() {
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
    h("p", { class: "muted small" }, say("settings.keys")),
  );
}
