// The score pad as it is stored: every match, the latest to be opened first. Each change is made to the match as
// it is stored at that moment, so that two tabs add to each other's work.
import { scorepad } from "../../device/scorepad.js";

/**
 * @typedef {import("./scoring.js").Sheet} Sheet
 * @typedef {import("./scoring.js").Entry} Entry
 *
 * @typedef {object} Pad
 * @property {Sheet[]} sheets
 * @property {(import("./entry.js").Draft & {index: number}) | null} [draft] The first release's half-entered round.
 */

/** @type {() => Pad} */
export const readPad = scorepad.read;

/** The first release gave entries no id, so theirs is the place that they had then. @param {Sheet} sheet */
export const entriesOf = ({ entries }) => entries.map((entry, id) => ({ id, ...entry }));

/**
 * Changes a match, and puts it first. One that is new, or that another tab deleted, starts from `sheet`.
 * @param {Sheet} sheet @param {(sheet: Sheet) => Partial<Sheet>} [change]
 */
export const changeSheet = (sheet, change) =>
  scorepad.update(({ sheets }) => {
    const now = sheets.find(({ id }) => id === sheet.id) ?? sheet;
    return { sheets: [{ ...now, ...change?.(now) }, ...sheets.filter((other) => other !== now)] };
  });

/** Corrects the round with this entry's id, or adds it after all the others. @param {Entry} entry */
export const withEntry = (entry) => (/** @type {Sheet} */ sheet) => {
  const entries = entriesOf(sheet);
  const corrected = entries.map((old) => (old.id === entry.id ? entry : old));
  return { entries: corrected.includes(entry) ? corrected : [...entries, entry] };
};

/**
 * Adds a round, unless another tab has added one since this one was begun.
 * @param {Entry} entry
 * @param {Entry[]} known The rounds that there were then.
 */
export const withNextEntry = (entry, known) => (/** @type {Sheet} */ sheet) =>
  entriesSince(sheet, known).length ? {} : withEntry(entry)(sheet);

/**
 * @param {Sheet} sheet
 * @param {Entry[]} known
 */
export const entriesSince = (sheet, known) => entriesOf(sheet).filter(({ id }) => !known.some((old) => old.id === id));

/** @param {Entry["id"]} id */
export const withoutEntry = (id) => (/** @type {Sheet} */ sheet) => ({
  entries: entriesOf(sheet).filter((entry) => entry.id !== id),
});

/** @param {Sheet} sheet */
export const deleteSheet = (sheet) =>
  scorepad.update(({ sheets }) => ({ sheets: sheets.filter(({ id }) => id !== sheet.id) }));
