// What Python offers, from `data/options.json`. It has arrived before any screen is shown.

/**
 * @typedef {object} Term One of a table's settings.
 * @property {string} name
 * @property {number} min
 * @property {number} max
 * @property {(number | null)[]} choices The usual one first.
 * @property {number[]} players The sizes of table to which it applies.
 * @property {boolean} friends_only
 */

export const options = {
  languages: /** @type {string[]} */ ([]),
  /** Weakest first. */
  levels: /** @type {string[]} */ ([]),
  terms: /** @type {Term[]} */ ([]),
};
