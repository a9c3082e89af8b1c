// The bots' faces, which are drawn in `faces/`.
import { h } from "./dom.js";

/** A name always stands beside it, so it has no text of its own. @param {string} level */
export const face = (level) => h("img", { class: "bot-face", src: `static/ui/faces/${level}.svg`, alt: "" });
