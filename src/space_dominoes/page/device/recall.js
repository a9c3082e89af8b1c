// The last view of the latest tables in this browser, so that a table is on screen while Python is still starting.
import { store } from "./store.js";

/**
 * @typedef {object} Recalled
 * @property {string} id The table's.
 * @property {string} viewer Whose view it is, and what made it.
 * @property {object} view
 */

const TABLES_KEPT = 6;
/** Latest first. */
const views = store("views", /** @type {Recalled[]} */ ([]));

/**
 * @param {string} id
 * @param {string} viewer
 */
export const recall = (id, viewer) => views.read().find((each) => each.id === id && each.viewer === viewer)?.view;

/**
 * A table keeps one view: on a shared device, the other seats' are now out of date.
 * @param {Recalled} latest
 */
export const remember = (latest) =>
  views.update((all) => [latest, ...all.filter(({ id }) => id !== latest.id)].slice(0, TABLES_KEPT));

/** @param {string} id */
export const forgetView = (id) => views.update((all) => all.filter((each) => each.id !== id));
