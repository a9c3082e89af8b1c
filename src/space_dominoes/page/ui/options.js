// What Python offers, from `data/options.json`. It has arrived before any screen is shown.

/**
 * @typedef {object} Term One of a table's settings.
 * @property {string} name
 * @property {number} [min] A house rule, which is true or false, has no range.
 * @property {number} [max]
 * @property {(number | boolean | null)[]} choices The usual one first.
 * @property {number[]} players At a table of another size it is usually not set.
 * @property {boolean} friends_only
 */

export const options = {
  languages: /** @type {string[]} */ ([]),
  /** Weakest first. */
  levels: /** @type {string[]} */ ([]),
  /** The ratings of the ladder's opponents, weakest first. */
  ladder: /** @type {Record<string, number>} */ ({}),
  daily: { first: "", opponent: "", par_setter: "" },
  /** Of the daily puzzle, from Monday to Sunday. */
  puzzle_grades: /** @type {number[]} */ ([]),
  /** The names that the page gives to people who type none, in every language, as their words' key and seat. */
  made_up: /** @type {Record<string, [string, number]>} */ ({}),
  /** For each end and each card that fits it, the links without their side, such as "=231". */
  links: /** @type {Record<string, Record<string, string[]>>} */ ({}),
  /** Those that a club's member can pick. */
  faces: /** @type {string[]} */ ([]),
  terms: /** @type {Term[]} */ ([]),
};
