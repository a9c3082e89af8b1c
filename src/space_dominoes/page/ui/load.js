// Fetches the site's own files: sections of the catalogue, fixed data and stylesheets, each once and only when a page asks for it.
import { h } from "./dom.js";
import { addWords, language, setLanguage } from "./words.js";

const sections = new Set(["app"]);
/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * A failure is forgotten, so that the next call tries again.
 * @param {string} url @param {() => Promise<any>} load
 */
function once(url, load) {
  const promise = loading.get(url) ?? load();
  loading.set(url, promise);
  promise.catch(() => loading.delete(url));
  return promise;
}

/** @param {string} url */
const loadJson = (url) =>
  once(url, async () => {
    const answer = await fetch(url);
    // Even a refusal is read: until then the browser's timings, which `recover.js` watches, leave it out.
    const text = await answer.text();
    if (!answer.ok) throw new Error(`${url} answered ${answer.status}`);
    return JSON.parse(text);
  });

/** Facts that Python wrote, and that never change while a release runs. @param {string} name */
export const loadData = (name) => loadJson(`data/${name}.json`);

/** @param {string} into @param {string} section */
const loadSection = async (into, section) => addWords(into, await loadJson(`words/${into}/${section}.json`));

/** @param {string[]} names */
export async function loadWords(...names) {
  for (const name of names) sections.add(name);
  await Promise.all(names.map((name) => loadSection(language(), name)));
}

/** Switches once every section in use has arrived in the new language. @param {string} next */
export async function useLanguage(next) {
  await Promise.all([...sections].map((name) => loadSection(next, name)));
  setLanguage(next);
}

/** @param {string[]} paths Under `static/`, such as "board/board.css". */
export async function loadStyles(...paths) {
  /** @param {string} href */
  const link = (href) =>
    new Promise((onload, onerror) => document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })));
  await Promise.all(paths.map((path) => once(path, () => link(`static/${path}`))));
}
