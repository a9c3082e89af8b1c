// Deleting tables and their logs, when asked and when they are no longer needed.
// A finished match lives on in My games, as its rounds' codes.
import { reportFailure } from "./failures.js";
import { deleteLog, deleteMatchLog, loggedTables } from "./log.js";
import { forgetView } from "./recall.js";
import { textsOfAllSites } from "./store.js";
import { dropTable, openMatches, savedTable, savedTables, unfollowMatch } from "./tables.js";

const FINISHED_KEPT_MS = 7 * 24 * 3600_000;
/** Another tab may have opened a table and not yet saved its seat, or may be unable to. */
const SEATLESS_KEPT_MS = 24 * 3600_000;

/**
 * Gives up the seat. A table in this browser is deleted with it.
 * @param {string} id
 */
export async function forgetTable(id) {
  const inBrowser = savedTable(id)?.host === "browser";
  for (const match of openMatches()) if (match.id === id) unfollowMatch(match);
  dropTable(id);
  forgetView(id);
  if (inBrowser) await deleteLog(id).catch(reportFailure);
}

/**
 * Deletes what is held of one match. The table stays if it has gone on to another, or if other people sit at it.
 * @param {string} id
 * @param {number} match
 */
export async function forgetMatchAt(id, match) {
  const table = savedTable(id);
  const movedOn = match < Number(table?.match ?? table?.kept?.split("/")[0]);
  if (!table || table.over || movedOn) unfollowMatch({ id, match });
  if (!table || table.company) return;
  if (!movedOn) await forgetTable(id);
  else if (table.host === "browser") await deleteMatchLog(id, match).catch(reportFailure);
}

export async function pruneLogs() {
  const unstored = new Set(openMatches().map(({ id }) => id));
  for (const { id, host, over, updated } of savedTables()) {
    if (host === "browser" && over && !unstored.has(id) && Date.now() - updated > FINISHED_KEPT_MS)
      await forgetTable(id);
  }
  const seats = ["tables", "dealt"].flatMap(textsOfAllSites).join();
  for (const { id, updated } of await loggedTables()) {
    if (!seats.includes(id) && Date.now() - updated > SEATLESS_KEPT_MS) await deleteLog(id);
  }
}
