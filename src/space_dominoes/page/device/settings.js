// What this device prefers.
import { store } from "./store.js";

/**
 * @typedef {object} Settings
 * @property {string | null} language `null` follows the browser.
 * @property {boolean} sound
 * @property {"slow" | "normal" | "fast"} speed
 * @property {number} timeScale Multiplies every deliberate pause. No screen offers it: tests set it.
 * @property {boolean} aids Whether the table marks what fits and what follows.
 * @property {"space" | "plain"} cards
 * @property {string} name
 * @property {boolean} welcomed Whether the tutorial has been offered and taken or skipped.
 * @property {boolean} knowsDrawing Whether the lesson on drawing has been taken or declined.
 */

/** @type {Settings} */
const DEFAULTS = {
  language: null,
  sound: true,
  speed: "normal",
  timeScale: 1,
  aids: true,
  cards: "space",
  name: "",
  welcomed: false,
  knowsDrawing: false,
};
const saved = store("settings", DEFAULTS);

/** @returns {Settings} */
export const settings = () => ({ ...DEFAULTS, ...saved.read() });

/** @param {Partial<Settings>} changes */
export const saveSettings = (changes) => saved.update((old) => ({ ...old, ...changes }));

/** The person's name. Empty if none was given, or one that no table would take. */
export function ownName() {
  const name = settings().name.trim();
  return /[^\p{M}\p{Z}\p{C}\p{Default_Ignorable_Code_Point}\u2800]/u.test(name) ? name : "";
}

/** @param {string[]} offered The first is for browsers that ask for none of them. */
export function chosenLanguage(offered) {
  const wanted = [settings().language ?? "", ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  return wanted.find((tag) => offered.includes(tag)) ?? offered[0];
}

/**
 * A pause that is the same at every speed.
 * @param {number} milliseconds
 */
export const scaled = (milliseconds) => milliseconds * settings().timeScale;

/**
 * A duration at the chosen speed.
 * @param {number} milliseconds
 */
export const paced = (milliseconds) =>
  scaled(milliseconds) * ({ slow: 1.7, normal: 1, fast: 0.35 }[settings().speed] ?? 1);

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
