// Whether the static site has a server for tables with friends, and where.
import { store } from "../device/store.js";

const PATIENCE_MS = 4000;

/** @typedef {{here: boolean, address?: string | null}} Server `here` if it is the server that serves this site. */

const known = store("server", /** @type {Record<string, Server | undefined>} */ ({}));

/** Whether there was an answer. */
const ask = () =>
  fetch("server.json", { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((answer) => answer.json())
    .then((server) => known.update((all) => ({ ...all, [location.pathname]: server })))
    .then(
      () => true,
      () => false,
    );
let answered = ask();

/** With no connection, it is what was last heard. */
export async function findServer() {
  if (!(await answered) && !known.read()[location.pathname]) await (answered = ask());
  return known.read()[location.pathname];
}
