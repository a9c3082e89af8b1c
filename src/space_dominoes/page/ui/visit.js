// What the router and a screen know of each other. Types only: no browser loads this file.

/**
 * @typedef {object} Visit What a page's `show(root, visit)` is handed.
 * @property {string[]} path The parts of the address after the route's name.
 * @property {AbortSignal} signal Aborted when the person leaves the page.
 * @property {HTMLElement} tools The page's own place in the header.
 *
 * @typedef {void | (() => void)} Redraw Run after a change of language; with none, the page is shown afresh.
 *
 * @typedef {object} Page What a `page.js` exports.
 * @property {string[]} [words] Sections of the catalogue.
 * @property {string[]} [styles] Paths under `static/`.
 * @property {(root: HTMLElement, visit: Visit) => Redraw | Promise<Redraw>} show
 */

export {};
