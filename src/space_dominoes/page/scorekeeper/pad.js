// The score pad as it is stored: every match, the open one first, and a round half entered.
import { store } from "../core/store.js";

/**
 * @typedef {import("./scoring.js").Sheet} Sheet
 *
 * @typedef {object} Draft
 * @property {number} index The round that is being entered or corrected.
 * @property {number | null} [out] Not there until someone says how the round ended.
 * @property {string[]} dots As typed.
 * @property {string[][]} cards
 *
 * @typedef {{sheets: Sheet[], draft: Draft | null}} Pad
 */

const SHEETS_KEPT = 100;
const stored = store("scorekeeper", /** @type {Pad} */ ({ sheets: [], draft: null }));

export const readPad = () => stored.read();

/** Stores a match, and makes it the open one. @param {Sheet} sheet */
export const saveSheet = (sheet) =>
  stored.update(({ sheets }) => {
    const others = sheets.filter(({ id, entries }) => id !== sheet.id && entries.length);
    return { sheets: [sheet, ...others].slice(0, SHEETS_KEPT), draft: null };
  });

/** @param {Draft | null} draft */
export const saveDraft = (draft) => stored.update((pad) => ({ ...pad, draft }));
