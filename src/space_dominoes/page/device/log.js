// The static site's log of events, for `browser/_log.py`. A row is `[version, seconds, …]`, and a checkpoint
// `[match, round, version, …]`. No two tables have one id, so all the sites of an origin share this database.
import { answerTo, database } from "./database.js";

const STORES = ["rows", "checkpoints"];
const transact = database("space-dominoes", (created) => STORES.forEach((name) => created.createObjectStore(name)));

/** @param {string} table */
const allOf = (table) => IDBKeyRange.bound([table], [table, Infinity]);

/**
 * @param {string} name
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
const read = (name, ask) => transact("readonly", (transaction) => answerTo(ask(transaction.objectStore(name))));

/** @type {Record<string, (...given: any[]) => Promise<unknown>>} */
const CALLS = {
  /** `add` fails if another tab stored that version first, and the whole transaction with it. */
  append: (table, rows, checkpoint) =>
    transact("readwrite", (transaction) => {
      for (const row of rows) transaction.objectStore("rows").add(row, [table, row[0]]);
      if (checkpoint) transaction.objectStore("checkpoints").put(checkpoint, [table, checkpoint[0], checkpoint[1]]);
    }),
  async rows(table, after, until) {
    if (until !== null && until <= after) return [];
    return read("rows", (rows) => rows.getAll(IDBKeyRange.bound([table, after + 1], [table, until ?? Infinity])));
  },
  checkpoints: (table, match, round, limit) =>
    read("checkpoints", (all) => all.getAll(IDBKeyRange.bound([table, match, round], [table, Infinity]), limit)),
  lastCheckpoint: async (table) => (await read("checkpoints", (all) => all.openCursor(allOf(table), "prev")))?.value,
};

/** @param {string} call `[NAME, ...arguments]` as JSON. */
export function store(call) {
  const [name, ...given] = JSON.parse(call);
  return CALLS[name](...given).then(
    (result) => JSON.stringify({ result }),
    (error) => JSON.stringify({ error: `${error?.name}` }),
  );
}

/** @param {string} table */
export const isLogged = async (table) => Boolean(await read("rows", (rows) => rows.getKey(allOf(table))));

/** @param {string} table */
export const deleteLog = (table) =>
  transact("readwrite", (transaction) => STORES.forEach((name) => transaction.objectStore(name).delete(allOf(table))));

/**
 * Deletes one match of a table that has gone on to another. The next match's checkpoint stands for all before it.
 * @param {string} table
 * @param {number} match
 */
export const deleteMatchLog = (table, match) =>
  transact("readwrite", async (transaction) => {
    const checkpoints = transaction.objectStore("checkpoints");
    const from = (/** @type {number} */ number) =>
      answerTo(checkpoints.get(IDBKeyRange.bound([table, number], [table, Infinity])));
    const [first, next] = [await from(match), await from(match + 1)];
    if (!next || first[0] !== match) return;
    transaction.objectStore("rows").delete(IDBKeyRange.bound([table, first[2] + 1], [table, next[2]]));
    checkpoints.delete(IDBKeyRange.bound([table, match], [table, match, Infinity]));
  });

/** Each table in the log, with the time of its last event in milliseconds. */
export const loggedTables = () =>
  transact("readonly", async (transaction) => {
    /** @type {{id: string, updated: number}[]} */
    const tables = [];
    const request = transaction.objectStore("rows").openCursor(null, "prev");
    for (let cursor; (cursor = await answerTo(request));) {
      const [id] = /** @type {[string]} */ (cursor.key);
      tables.push({ id, updated: cursor.value[1] * 1000 });
      cursor.continue([id]);
    }
    return tables;
  });
