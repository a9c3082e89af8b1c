// Labelled controls.
import { h } from "./dom.js";

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * A row of radio buttons that looks like one switch.
 * @template T
 * @param {string} label @param {[T, string][]} options @param {T} chosen @param {(value: T) => void} onChange
 */
export function choice(label, options, chosen, onChange) {
  const radios = options.map(([value, text]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: label, checked: value === chosen, onchange: () => onChange(value) }),
      h("span", {}, text),
    ),
  );
  return h("fieldset", { class: "field" }, h("legend", {}, label), h("div", { class: "choice" }, radios));
}

/**
 * @template T
 * @param {[T, string][]} options @param {T} chosen @param {(value: T) => void} onChange
 */
export function select(options, chosen, onChange) {
  const element = h(
    "select",
    { onchange: () => onChange(options[element.selectedIndex][0]) },
    options.map(([value, text]) => h("option", { value: `${value}`, selected: value === chosen }, text)),
  );
  return element;
}

/** Fields that a beginner can do without. @param {string} summary @param {import("./dom.js").Child[]} children */
export const folded = (summary, ...children) =>
  h("details", { class: "folded" }, h("summary", {}, summary), h("div", { class: "stack" }, ...children));
