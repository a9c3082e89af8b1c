// The log of events in IndexedDB, for `browser/_log.py`. A row is `[version, …]`, and a checkpoint `[match, round, …]`.

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("space-dominoes", 1);
  request.onupgradeneeded = () => ["rows", "checkpoints"].forEach((name) => request.result.createObjectStore(name));
  const database = await answerTo(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {string} name */
const reading = async (name) => (await (opened ??= open())).transaction(name).objectStore(name);

/** @type {Record<string, (...given: any[]) => Promise<unknown>>} */
const CALLS = {
  /** `add` fails if another tab stored that version first, and the whole transaction with it. */
  async append(table, rows, checkpoint) {
    const database = await (opened ??= open());
    const transaction = database.transaction(["rows", "checkpoints"], "readwrite", { durability: "strict" });
    for (const row of rows) transaction.objectStore("rows").add(row, [table, row[0]]);
    if (checkpoint) transaction.objectStore("checkpoints").put(checkpoint, [table, checkpoint[0], checkpoint[1]]);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  },
  async rows(table, after, until) {
    if (until !== null && until <= after) return [];
    return answerTo((await reading("rows")).getAll(IDBKeyRange.bound([table, after + 1], [table, until ?? Infinity])));
  },
  async checkpoints(table, match, round, limit) {
    const range = IDBKeyRange.bound([table, match, round], [table, Infinity]);
    return answerTo((await reading("checkpoints")).getAll(range, limit));
  },
  async lastCheckpoint(table) {
    const range = IDBKeyRange.bound([table], [table, Infinity]);
    return (await answerTo((await reading("checkpoints")).openCursor(range, "prev")))?.value;
  },
};

/** @param {string} call `[NAME, ...arguments]` as JSON. */
export async function store(call) {
  const [name, ...given] = JSON.parse(call);
  const attempt = async () => JSON.stringify({ result: await CALLS[name](...given) });
  return attempt()
    .catch((error) => {
      if (error?.name === "ConstraintError") throw error;
      // Safari drops the connection of a page that was in the background.
      opened = undefined;
      return attempt();
    })
    .catch((error) => JSON.stringify({ error: `${error?.name}` }));
}
