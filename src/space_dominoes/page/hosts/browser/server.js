// Whether the static site has a server for tables with friends, and where.
import { knownServers as known } from "../../device/entries.js";

const PATIENCE_MS = 4000;

/** @typedef {{here: boolean, address?: string | null}} Server `here` if it is the server that serves this site. */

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
