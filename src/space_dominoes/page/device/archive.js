// All that grows with the years, in IndexedDB, where it cannot crowd a seat out of localStorage.
// Each match is a record of its own. Everything else is an entry: one JSON text, of which the page keeps a copy.
import { answerTo, database } from "./database.js";
import { reportFailure } from "./failures.js";
import { SITE_PATH } from "./store.js";

const NAME = `space-dominoes archive ${SITE_PATH}`;
const transact = database(NAME, (created) => {
  created.createObjectStore("matches", { keyPath: "id" }).createIndex("date", "date");
  created.createObjectStore("entries");
});
/** Carries the names of the entries that have changed to the other tabs. */
const tabs = new BroadcastChannel(NAME);
/** Reads an entry again, by its name. @type {Map<string, () => Promise<void>>} */
const reloads = new Map();
tabs.onmessage = ({ data: name }) => reloads.get(name)?.();

/**
 * @typedef {object} Writing A transaction that is under way.
 * @property {IDBObjectStore} matches
 * @property {IDBObjectStore} entries
 * @property {(() => void)[]} whenStored
 */

/**
 * Stores all of the work or none of it. False, and the person is told, if it is none.
 * @param {(writing: Writing) => Promise<unknown>} work
 */
export async function write(work) {
  try {
    const steps = await transact("readwrite", async (transaction) => {
      const [matches, entries] = [transaction.objectStore("matches"), transaction.objectStore("entries")];
      /** @type {Writing} */
      const writing = { matches, entries, whenStored: [] };
      await work(writing);
      return writing.whenStored;
    });
    for (const step of steps) step();
    return true;
  } catch (error) {
    if (!(error instanceof DOMException)) console.error(error);
    reportFailure();
    return false;
  }
}

/**
 * @template T
 * @param {(matches: IDBObjectStore) => Promise<T>} work
 */
export const readMatches = (work) => transact("readonly", (transaction) => work(transaction.objectStore("matches")));

/**
 * @template T
 * @param {string} name
 * @param {T} empty What `read` gives when nothing is stored, and before `load`.
 */
export function entry(name, empty) {
  let copy = empty;
  /** The changes that the browser refused. They last until the page closes. @type {((data: T) => T)[]} */
  let unsaved = [];
  /** @type {Set<() => void>} */
  const listeners = new Set();

  /** @param {T} data */
  function show(data) {
    copy = data;
    for (const listener of listeners) queueMicrotask(listener);
  }

  /** @param {IDBObjectStore} entries */
  async function current(entries) {
    const text = await answerTo(entries.get(name));
    /** @type {T} */
    const stored = text ? JSON.parse(text) : structuredClone(empty);
    return unsaved.reduce((data, change) => change(data), stored);
  }

  async function load() {
    reloads.set(name, load);
    await transact("readonly", (transaction) => current(transaction.objectStore("entries"))).then(show, reportFailure);
  }

  /**
   * Changes the entry as part of a larger write.
   * @param {Writing} writing
   * @param {(data: T) => T} change
   */
  async function updateIn({ entries, whenStored }, change) {
    const data = change(await current(entries));
    const included = unsaved;
    entries.put(JSON.stringify(data), name);
    whenStored.push(() => {
      unsaved = unsaved.filter((each) => !included.includes(each));
      show(data);
      tabs.postMessage(name);
    });
  }

  return {
    load,
    updateIn,
    /** The page's one copy, which a caller must not change. */
    read: () => copy,
    /** @param {(data: T) => T} change From what is stored now to what should be. It may be run again. */
    async update(change) {
      if (await write((writing) => updateIn(writing, change))) return;
      unsaved = [...unsaved, change];
      show(change(copy));
    },
    /**
     * Calls back after each change, by this tab or another.
     * @param {() => void} listener
     * @param {AbortSignal} [signal]
     */
    watch(listener, signal) {
      if (!signal?.aborted) listeners.add(listener);
      signal?.addEventListener("abort", () => listeners.delete(listener));
    },
  };
}
