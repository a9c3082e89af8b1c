// Whether the static site has a server for tables with friends, and where.
import { store } from "../core/store.js";

const PATIENCE_MS = 4000;

/** @typedef {{here: boolean, address?: string | null}} Server `here` if it is the server that serves this site. */

const known = store("server", /** @type {Record<string, Server | undefined>} */ ({}));
const asked = fetch("server.json", { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) })
  .then((answer) => answer.json())
  .then((server) => known.update((all) => ({ ...all, [location.pathname]: server })))
  .catch(() => {});

/** With no connection, it is what was last heard. */
export async function findServer() {
  await asked;
  return known.read()[location.pathname];
}
