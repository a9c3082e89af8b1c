// Starts the scorekeeper in its single file, which holds the words of every language.
import { guardPresses } from "../core/presses.js";
import { chosenLanguage, saveSettings } from "../core/settings.js";
import { addWords, say, setLanguage } from "../core/words.js";
import { languageButton } from "../widgets/language.js";
import { show } from "./page.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const catalogues = JSON.parse(`${byId("words").textContent}`);
const languages = Object.keys(catalogues);
for (const tag of languages) addWords(tag, catalogues[tag]);

/** @param {string} chosen */
function speak(chosen) {
  setLanguage(chosen);
  byId("name").textContent = say("app.name");
  byId("language").replaceWith(languageButton(languages, switchLanguage));
}

/** @param {string} chosen */
function switchLanguage(chosen) {
  speak(chosen);
  saveSettings({ language: chosen });
  byId("language").focus();
  redraw();
}

guardPresses();
speak(chosenLanguage(languages));
const redraw = show(byId("page"), { standalone: true });
