// What a person has typed but not yet sent, so that Back, a reload or a change of language loses none of it.
import { store } from "./store.js";

const KEPT_MS = 24 * 3600_000;
const saved = store("drafts", /** @type {Record<string, {at: number, typed: any}>} */ ({}));

/** @param {string} form */
export const typedIn = (form) => saved.read()[form]?.typed;

/** @param {string} form @param {unknown} [typed] Nothing, once the form is sent. */
export function keepTyped(form, typed) {
  const draft = { at: Date.now(), typed: structuredClone(typed) };
  const fresh = (/** @type {[string, any]} */ [, { at, typed }]) => typed !== undefined && at > draft.at - KEPT_MS;
  saved.update((drafts) => Object.fromEntries(Object.entries({ ...drafts, [form]: draft }).filter(fresh)));
}
