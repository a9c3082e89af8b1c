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

const SIZES = [2, 3, 4, 5];

/**
 * Null for a term that this kind of table usually leaves unset, or may.
 * @param {Term} term
 * @param {Kind} kind
 */
const usualOf = (term, { players }) =>
  (players ? [players] : SIZES).every((size) => term.players.includes(size)) ? term.choices[0] : null;

/** @param {Kind} kind */
const termsFor = ({ friends }) => options.terms.filter((term) => friends || !term.friends_only);

/**
 * @param {Term} term
 * @param {Terms} chosen
 * @param {Kind} kind
 */
const valueOf = (term, chosen, kind) => chosen[term.name] ?? usualOf(term, kind);

/**
 * @param {Term} term
 * @param {Value} value
 */
const sayValue = ({ name }, value) =>
  typeof value === "number" ? say(`terms.${name}.value`, { count: value }) : say(`terms.${name}.${value ?? "none"}`);

/** @param {Term} term */
const about = ({ name }) =>
  hasWords(`terms.${name}.about`) && h("small", { class: "muted" }, say(`terms.${name}.about`));

/**
 * @param {Term} term
 * @param {Kind} kind
 * @param {Value} value
 * @param {(value: Value) => void} onChange
 */
function termControl(term, kind, value, onChange) {
  const { name, min = 0, max = 0, choices } = term;
  if (choices.includes(null) || choices.length > max - min) {
    /** @type {[Value, string][]} */
    const menu = [...new Set([...choices, value])].map((each) => [each, sayValue(term, each)]);
    return select(menu, value, onChange);
  }
  const required = usualOf(term, kind) !== null;
  const placeholder = !required && say(`terms.${name}.${kind.players ? "none" : "unset"}`, { count: choices[0] });
  const input = h("input", { type: "number", min, max, value, required, placeholder });
  input.oninput = () => input.checkValidity() && onChange(input.value ? input.valueAsNumber : null);
  return input;
}

/**
 * A field for each term that applies.
 * @param {Terms} chosen
 * @param {Kind} kind
 * @param {(chosen: Terms) => void} onChange
 */
export const termFields = (chosen, kind, onChange) =>
  termsFor(kind).map((term) => {
    const change = (/** @type {Value} */ value) => onChange((chosen = { ...chosen, [term.name]: value }));
    const control = termControl(term, kind, valueOf(term, chosen, kind), change);
    return h("div", { class: "field" }, field(say(`terms.${term.name}`), control), about(term));
  });

/**
 * @param {Term[]} told
 * @param {Terms} chosen
 * @param {Kind} kind
 */
const listOf = (told, chosen, kind) =>
  h(
    "ul",
    { class: "terms" },
    told.map((term) => {
      const value = h("b", {}, sayValue(term, valueOf(term, chosen, kind)));
      return h("li", {}, `${say(`terms.${term.name}`)}: `, value, about(term) && [" ", about(term)]);
    }),
  );

/**
 * @param {Terms} chosen
 * @param {Kind} kind
 */
const unusual = (chosen, kind) => termsFor(kind).filter((term) => valueOf(term, chosen, kind) !== usualOf(term, kind));

/**
 * How long the match is, and any term that is not as usual.
 * @param {Terms} chosen
 * @param {Kind} kind
 */
export function termList(chosen, kind) {
  const [target, rounds] = options.terms;
  const hasTarget = chosen.target || (usualOf(target, kind) && !chosen.rounds);
  return listOf([...new Set([hasTarget ? target : rounds, ...unusual(chosen, kind)])], chosen, kind);
}

/**
 * The rules of a round that are not as usual, if there are any.
 * @param {Record<string, any>} rules
 */
export function unusualRules(rules) {
  const told = unusual(rules, {});
  return told.length > 0 && listOf(told, rules, {});
}
