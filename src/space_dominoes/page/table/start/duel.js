// The button that starts a match against one of the ladder's opponents.
import { h } from "../../ui/dom.js";
import { duelWith, start } from "./start.js";

/** @param {string} level @param {import("../../ui/dom.js").Attributes} attributes @param {import("../../ui/dom.js").Child[]} label */
export function duelButton(level, attributes, ...label) {
  const button = h("button", { ...attributes, onclick: () => start(duelWith(level), button) }, ...label);
  return button;
}
