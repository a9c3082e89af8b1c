// What this device prefers.
import { store } from "./store.js";

/**
 * @typedef {object} Settings
 * @property {import("./words.js").Language | null} language `null` follows the browser.
 * @property {boolean} sound
 * @property {"slow" | "normal" | "fast"} speed
 * @property {string} name
 * @property {boolean} welcomed Whether the tutorial has been offered and taken or skipped.
 */

/** @type {Settings} */
const DEFAULTS = { language: null, sound: true, speed: "normal", name: "", welcomed: false };
const saved = store("settings", DEFAULTS);

/** @returns {Settings} */
export const settings = () => ({ ...DEFAULTS, ...saved.read() });

/** @param {Partial<Settings>} changes */
export const saveSettings = (changes) => saved.write({ ...settings(), ...changes });

/** @returns {import("./words.js").Language} */
export function chosenLanguage() {
  const known = [settings().language, ...navigator.languages].find((tag) => /^e[ns]\b/.test(`${tag}`));
  return known?.startsWith("es") ? "es" : "en";
}

/** A duration at the chosen speed. @param {number} milliseconds */
export const paced = (milliseconds) => milliseconds * ({ slow: 1.7, normal: 1, fast: 0.35 }[settings().speed] ?? 1);
