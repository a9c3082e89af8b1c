// Small things, in localStorage. Each name holds `{"version": N, "data": ...}`, and every past version must still open.
//
// Two tabs can write at once, and plain HTTP has no lock to stop them. So an entry also says, in `by`, the last change
// of each recent tab that it includes. A tab that finds its own changes missing makes them again, on top of the other's.
import { reportFailure } from "./failures.js";

/** Several sites can share an origin, and so its storage. Each keeps its own under its path. */
export const SITE_PATH = new URL(".", document.baseURI).pathname;
/** The entries that are now in the archive. */
export const FORMER_HISTORY = ["games", "removed", "ladder", "daily", "puzzles", "scorekeeper"];

const TAB = Math.random().toString(36).slice(2, 8);
const TABS_NOTED = 12;
/** Long enough for any other tab's write to arrive. */
const WATCHED_MS = 10_000;

/** The key at an origin's root. Earlier releases used it under every path. @param {string} name */
const rootKey = (name) => `space-dominoes.${name}`;

/**
 * What an earlier release stored, for whichever site of this origin. It wrote no `path` in its entries.
 * @param {string} name
 */
export function formerText(name) {
  try {
    const text = localStorage.getItem(rootKey(name));
    return text?.startsWith('{"path"') ? null : text;
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {{damaged: boolean}} state What could not be read is set aside, and not lost.
 */
export function removeFormer(name, { damaged }) {
  const text = formerText(name);
  try {
    if (text && damaged) localStorage.setItem(`${rootKey(name)}.damaged`, text);
    localStorage.removeItem(rootKey(name));
  } catch {
    reportFailure();
  }
}

/**
 * An entry as every site of this origin has it, readable or not.
 * @param {string} name
 */
export const textsOfAllSites = (name) =>
  Object.keys(localStorage).flatMap((key) => (key.startsWith(rootKey(name)) ? [localStorage[key]] : []));

/** Whether the browser promises not to clear the site's storage by itself. */
export const askToKeep = async () => Boolean(await navigator.storage?.persist?.());

/**
 * @template T
 * @param {string} name
 * @param {T} empty What `read` gives when nothing is stored.
 * @param {((data: any) => any)[]} [upgrades] The first turns version 1 into version 2, and so on.
 */
export function store(name, empty, upgrades = []) {
  const key = SITE_PATH === "/" ? rootKey(name) : `${rootKey(name)} ${SITE_PATH}`;
  const version = upgrades.length + 1;
  // Nobody knows which site an old password was for, so it is asked for again.
  const inherits = name !== "password";
  /** This tab's latest changes. Those that could not be stored stay here. @type {{number: number, change: (data: T) => T}[]} */
  let changes = [];
  let count = 0;
  /** @type {Set<() => void>} */
  const listeners = new Set();

  /** @returns {{data: T, path?: string, by?: Record<string, number>, newer?: boolean, damaged?: string | null}} */
  function load() {
    let text = null;
    try {
      text = localStorage.getItem(key) ?? (inherits ? formerText(name) : null);
      const entry = JSON.parse(text ?? "");
      if (entry.version > version) return { data: structuredClone(empty), newer: true };
      const data = upgrades.slice(entry.version - 1).reduce((old, upgrade) => upgrade(old), entry.data);
      if (empty === null || data.constructor === Object(empty).constructor) return { ...entry, data };
    } catch {
      // Nothing is stored, storage is refused, or the entry is damaged.
    }
    return { data: structuredClone(empty), path: SITE_PATH, damaged: text };
  }

  /** What is stored, with those of this tab's changes that it lacks. */
  function current() {
    const entry = load();
    const missing = changes.filter(({ number }) => number > (entry.by?.[TAB] ?? 0));
    return { ...entry, data: structuredClone(missing.reduce((data, { change }) => change(data), entry.data)), missing };
  }

  /** @param {ReturnType<typeof current>} entry */
  function save({ data, path, by, newer, damaged }) {
    const others = Object.entries(by ?? {}).filter(([tab]) => tab !== TAB);
    const saved = count;
    try {
      if (newer) throw new Error("A later release wrote this");
      if (damaged) localStorage.setItem(`${key}.damaged`, damaged);
      by = Object.fromEntries([...others.slice(-TABS_NOTED), [TAB, count]]);
      localStorage.setItem(key, JSON.stringify({ path, version, data, by }));
    } catch {
      reportFailure();
      return false;
    }
    setTimeout(() => (changes = changes.filter(({ number }) => number > saved)), WATCHED_MS);
    return true;
  }

  addEventListener("storage", (event) => {
    if (event.key !== key && event.key !== null) return;
    if (event.newValue === null) changes = [];
    const entry = current();
    if (entry.missing.length) save(entry);
    for (const listener of listeners) listener();
  });

  return {
    read: () => current().data,
    /**
     * The one way to write. False, and the person is told, if the change will not outlast this page.
     * @param {(data: T) => T} change From what is stored now to what should be. It may be run again on newer data.
     */
    update(change) {
      const entry = current();
      const before = JSON.stringify(entry.data);
      const data = change(entry.data);
      if (JSON.stringify(data) !== before) changes.push({ number: ++count, change });
      else if (!entry.missing.length) return true;
      const kept = save({ ...entry, data });
      for (const listener of listeners) queueMicrotask(listener);
      return kept;
    },
    /** Calls back after each change, by this tab or another. @param {() => void} listener @param {AbortSignal} [signal] */
    watch(listener, signal) {
      if (!signal?.aborted) listeners.add(listener);
      signal?.addEventListener("abort", () => listeners.delete(listener));
    },
  };
}
