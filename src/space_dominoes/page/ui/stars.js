// A mark out of a few stars.
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

/** @param {number} lit @param {number} all */
export const drawStars = (lit, all) =>
  h(
    "span",
    { class: "stars", role: "img", "aria-label": say("app.stars", { lit, all }) },
    Array.from({ length: all }, (_, nth) => h("span", { class: nth < lit && "lit" }, icon("star"))),
  );
