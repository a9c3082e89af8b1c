// A mark out of a few stars.
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { icon } from "./icons.js";

/** @param {number} lit @param {number} all */
export const drawStars = (lit, all) =>
  h(
    "span",
    { class: "stars", role: "img", "aria-label": say("app.stars", { lit, all }) },
    Array.from({ length: all }, (_, nth) => h("span", { class: nth < lit && "lit" }, icon("star"))),
  );
