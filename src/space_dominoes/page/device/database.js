// IndexedDB, as promises.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Gives the function that runs a transaction over all of a database's stores. It is opened on first use.
 * @param {string} name
 * @param {(database: IDBDatabase) => void} createStores
 */
export function database(name, createStores) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;

  async function open() {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => createStores(request.result);
    const connection = await answerTo(request);
    connection.onversionchange = () => connection.close();
    return connection;
  }

  /**
   * Resolves once all of the work is stored. If it rejects, none is.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => T | Promise<T>} work It may wait only for this transaction's requests.
   * @param {boolean} [again]
   * @returns {Promise<T>}
   */
  return async function transact(mode, work, again = false) {
    /** @type {IDBTransaction | undefined} */
    let running;
    try {
      const connection = await (opened ??= open());
      const transaction = connection.transaction(connection.objectStoreNames, mode, { durability: "strict" });
      running = transaction;
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      }).finally(() => (running = undefined));
      const [result] = await Promise.all([(async () => work(transaction))(), ended]);
      return result;
    } catch (error) {
      if (running && !running.error) running.abort();
      if (again || !["InvalidStateError", "UnknownError"].includes(Object(error).name)) throw error;
      // Safari drops the connection of a page that was in the background.
      opened = undefined;
      return transact(mode, work, true);
    }
  };
}
