// Looks words up in the catalogue and fills in their parameters. `load.js` fetches the catalogue.

/** @type {Record<string, Record<string, string>>} */
const catalogues = {};
let current = "en";

export const language = () => current;

/** @param {string} next */
export function setLanguage(next) {
  current = document.documentElement.lang = next;
}

/** @param {string} into @param {Record<string, string>} section */
export function addWords(into, section) {
  Object.assign((catalogues[into] ??= {}), section);
}

/** @param {string} key @param {Record<string, unknown>} params */
function find(key, params) {
  const words = catalogues[current];
  return words[key] ?? words[`${key}.${params.count === 1 ? "one" : "other"}`];
}

/** For words that only some of a kind have. @param {string} key */
export const hasWords = (key) => find(key, {}) !== undefined;

/** What a language calls itself. @param {string} tag */
export const languageName = (tag) =>
  `${new Intl.DisplayNames(tag, { type: "language" }).of(tag)}`.replace(/^./u, (first) => first.toLocaleUpperCase(tag));

/**
 * The words for `key`; the parameter `count` chooses between `key.one` and `key.other`.
 * @param {string} key @param {Record<string, unknown>} [params]
 */
export function say(key, params = {}) {
  const text = find(key, params);
  if (text === undefined) console.error(`No words for ${key} in ${current}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => `${params[name]}`);
}

/**
 * The words for anything with a `code` and `params`, such as the server's errors.
 * @param {any} error
 */
export function sayError(error) {
  const [key, params] = [`error.${error?.code}`, error?.params ?? {}];
  if (find(key, params)) return say(key, params);
  return (typeof error?.code === "string" && error.message) || say("app.unreachable");
}

/** "Ana, Luis and Bo". @param {string[]} items */
export const sayList = (items) => new Intl.ListFormat(current).format(items);

/** "+3", "−3" or "0". @param {number} points @param {number} [decimals] */
export function signed(points, decimals = 0) {
  const size = Math.abs(points).toFixed(decimals);
  return (Number(size) === 0 ? "" : points > 0 ? "+" : "−") + size;
}
