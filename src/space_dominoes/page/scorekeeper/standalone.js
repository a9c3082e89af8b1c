// Starts the scorekeeper in its single file, which holds the words of both languages.
import { guardPresses } from "../core/presses.js";
import { chosenLanguage, saveSettings } from "../core/settings.js";
import { addWords, language, setLanguage } from "../core/words.js";
import { show } from "./page.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const catalogues = JSON.parse(`${byId("words").textContent}`);
addWords("en", catalogues.en);
addWords("es", catalogues.es);

/** @param {import("../core/words.js").Language} chosen */
function speak(chosen) {
  setLanguage(chosen);
  byId("name").textContent = catalogues[chosen]["app.name"];
  Object.assign(
    byId("language"),
    chosen === "en" ? { lang: "es", textContent: "Español" } : { lang: "en", textContent: "English" },
  );
}

guardPresses();
speak(chosenLanguage());
const redraw = show(byId("page"), { standalone: true });
byId("language").addEventListener("click", () => {
  speak(language() === "en" ? "es" : "en");
  saveSettings({ language: language() });
  redraw();
});
