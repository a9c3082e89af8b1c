// The score pad as it is stored: every match, the open one first, and a round half entered.
import { toast } from "../core/notices.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";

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
let warned = false;

export const readPad = () => stored.read();

/** @param {Partial<Pad>} changes */
function write(changes) {
  if (stored.write({ ...readPad(), ...changes }) || warned) return;
  warned = true;
  toast(say("score.unsaved"), "bad");
}

/** Stores a match, and makes it the open one. @param {Sheet} sheet */
export function saveSheet(sheet) {
  const others = readPad().sheets.filter(({ id, entries }) => id !== sheet.id && entries.length);
  write({ sheets: [sheet, ...others].slice(0, SHEETS_KEPT), draft: null });
}

/** @param {Draft | null} draft */
export const saveDraft = (draft) => write({ draft });
