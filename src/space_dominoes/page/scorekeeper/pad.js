// The score pad as it is stored: every match, the latest to be opened first. Each change is made to the match as
// it is stored at that moment, so that two tabs add to each other's work.
import { store } from "../core/store.js";

/**
 * @typedef {import("./scoring.js").Sheet} Sheet
 * @typedef {import("./scoring.js").Entry} Entry
 *
 * @typedef {object} Pad
 * @property {Sheet[]} sheets
 * @property {(import("./entry.js").Draft & {index: number}) | null} [draft] The first release's half-entered round.
 */

const stored = store("scorekeeper", /** @type {Pad} */ ({ sheets: [] }));

export const readPad = stored.read;
export const watchPad = stored.watch;

/** The first release gave entries no id, so theirs is the place that they had then. @param {Sheet} sheet */
export const entriesOf = ({ entries }) => entries.map((entry, id) => ({ id, ...entry }));

/**
 * Changes a match, and puts it first. One that is new, or that another tab deleted, starts from `sheet`.
 * @param {Sheet} sheet @param {(sheet: Sheet) => Partial<Sheet>} [change]
 */
export const changeSheet = (sheet, change) =>
  stored.update(({ sheets }) => {
    const now = sheets.find(({ id }) => id === sheet.id) ?? sheet;
    return { sheets: [{ ...now, ...change?.(now) }, ...sheets.filter((other) => other !== now)] };
  });

/** Corrects the round with this entry's id, or adds it after all the others. @param {Entry} entry */
export const withEntry = (entry) => (/** @type {Sheet} */ sheet) => {
  const entries = entriesOf(sheet);
  const corrected = entries.map((old) => (old.id === entry.id ? entry : old));
  return { entries: corrected.includes(entry) ? corrected : [...entries, entry] };
};

/** @param {Entry["id"]} id */
export const withoutEntry = (id) => (/** @type {Sheet} */ sheet) => ({
  entries: entriesOf(sheet).filter((entry) => entry.id !== id),
});

/** @param {Sheet} sheet */
export const deleteSheet = (sheet) =>
  stored.update(({ sheets }) => ({ sheets: sheets.filter(({ id }) => id !== sheet.id) }));
