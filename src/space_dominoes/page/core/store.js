// Browser storage. Each name holds `{"version": N, "data": ...}`, and every past version must still open.

/**
 * @template T
 * @param {string} name
 * @param {T} empty What `read` gives when nothing is stored.
 * @param {((data: any) => any)[]} [upgrades] The first turns version 1 into version 2, and so on.
 * @returns {{read(): T, write(data: T): boolean}} `write` is false if the data will not outlast this page.
 */
export function store(name, empty, upgrades = []) {
  const key = `space-dominoes.${name}`;
  /** Holds the data when the browser refuses to. @type {string | undefined} */
  let unsaved;
  return {
    read() {
      try {
        const { version, data } = JSON.parse(unsaved ?? localStorage.getItem(key) ?? "");
        return upgrades.slice(version - 1).reduce((old, upgrade) => upgrade(old), data) ?? structuredClone(empty);
      } catch {
        return structuredClone(empty);
      }
    },
    write(data) {
      unsaved = JSON.stringify({ version: upgrades.length + 1, data });
      try {
        localStorage.setItem(key, unsaved);
      } catch {
        return false;
      }
      unsaved = undefined;
      return true;
    },
  };
}
