// The button that changes the language: straight to the other of two, or by a list of more.
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { language, languageName, say } from "./words.js";

/** @param {string[]} offered @param {(language: string) => unknown} onChoose */
export function languageButton(offered, onChoose) {
  const others = offered.filter((tag) => tag !== language());
  const lang = others.length === 1 ? others[0] : language();
  const [code, title] = [lang.toUpperCase(), others.length === 1 ? languageName(lang) : say("app.language")];

  function list() {
    const choose = (/** @type {string} */ tag) => (dialog.close(), onChoose(tag));
    const buttons = offered.map((tag) =>
      h("button", { class: "button", lang: tag, onclick: () => choose(tag) }, languageName(tag)),
    );
    const dialog = openDialog(title, buttons);
  }

  const onclick = others.length === 1 ? () => onChoose(lang) : list;
  return h(
    "button",
    { id: "language", class: "button quiet round", lang, title, "aria-label": `${code}: ${title}`, onclick },
    code,
  );
}
