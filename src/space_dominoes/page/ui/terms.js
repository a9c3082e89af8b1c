// A table's terms, as fields and in words. Python says what they are, and the words are at `terms.NAME`.
import { h } from "./dom.js";
import { field, select } from "./forms.js";
import { options } from "./options.js";
import { hasWords, say } from "./words.js";

/**
 * @typedef {import("./options.js").Term} Term
 * @typedef {number | boolean | null} Value
 * @typedef {Record<string, Value>} Terms By name. One that is left out is as usual.
 * @typedef {{players?: number, friends?: boolean}} Kind A table for friends does not know its size until it starts.
 */

/** @param {Kind} kind */
const termsFor = ({ players, friends }) =>
  options.terms.filter((term) => (friends || !term.friends_only) && (!players || term.players.includes(players)));

/** @param {Term} term @param {Terms} chosen */
const valueOf = ({ name, choices }, chosen) =>
  chosen[name] ?? (name in chosen && choices.includes(null) ? null : choices[0]);

/**
 * @param {Term} term
 * @param {Value} value
 */
const sayValue = ({ name }, value) =>
  typeof value === "number" ? say(`terms.${name}.value`, { count: value }) : say(`terms.${name}.${value ?? "none"}`);

/** @param {Term} term @param {Kind} kind */
function sayTerm(term, { players }) {
  const label = say(`terms.${term.name}`);
  const limited = !players && options.terms.some((other) => other.players.length > term.players.length);
  return limited ? say("terms.only_for", { label, players: term.players.join(", ") }) : label;
}

/** @param {Term} term @param {Kind} kind @param {Value} value @param {(value: Value) => void} onChange */
function termField(term, kind, value, onChange) {
  const { name, min = 0, max = 0, choices } = term;
  const about = hasWords(`terms.${name}.about`) && h("small", { class: "muted" }, say(`terms.${name}.about`));
  const input = h("input", { type: "number", min, max, value, required: true });
  input.oninput = () => input.checkValidity() && onChange(input.valueAsNumber);
  const listed = choices.includes(null) || choices.length > max - min;
  /** @type {[Value, string][]} */
  const menu = [...new Set([...choices, value])].map((count) => [count, sayValue(term, count)]);
  return h(
    "div",
    { class: "field" },
    field(sayTerm(term, kind), listed ? select(menu, value, onChange) : input),
    about,
  );
}

/** A field for each term that applies. @param {Terms} chosen @param {Kind} kind @param {(chosen: Terms) => void} onChange */
export const termFields = (chosen, kind, onChange) =>
  termsFor(kind).map((term) =>
    termField(term, kind, valueOf(term, chosen), (value) => onChange((chosen = { ...chosen, [term.name]: value }))),
  );

/** The first term, and any other that is not as usual. @param {Terms} chosen @param {Kind} kind */
export function termList(chosen, kind) {
  const told = termsFor(kind).filter((term, nth) => nth === 0 || valueOf(term, chosen) !== term.choices[0]);
  const items = told.map((term) =>
    h(
      "li",
      {},
      `${sayTerm(term, kind)}: `,
      h("b", {}, sayValue(term, valueOf(term, chosen))),
      hasWords(`terms.${term.name}.about`) && h("small", { class: "muted" }, " ", say(`terms.${term.name}.about`)),
    ),
  );
  return h("ul", { class: "terms" }, items);
}
