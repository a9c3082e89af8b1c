// A move, from the moment that its card is laid until the host has it. It is stored, so it outlasts the page.
import { savedTable, saveTable } from "../../device/tables.js";
import { finishedRound } from "../../hosts/tables.js";
import { failedWith, isTemporary } from "../../hosts/transport.js";

/**
 * @typedef {import("./table.js").LiveTable} LiveTable
 * @typedef {import("../../device/tables.js").Seen} Seen
 */

/** Time for the tab that laid a move to send it, before another does. */
const OWN_TAB_MS = 500;
/** Longer than any moment to cancel. A move seems further off only if the device's clock has been put back. */
const LONGEST_WAIT_MS = 3000;

/** @param {string} id @param {import("../../device/tables.js").Laid} [laid] */
const note = (id, laid) => savedTable(id) && saveTable(id, { laid });

/** From now on the move stands, unless it is cancelled. @param {string} move @param {Seen} view @param {number} [wait] */
export const layMove = (move, { id, version, match, round, history, seat }, wait = 0) =>
  note(id, { move, seen: { id, version, match, round, history, seat }, due: Date.now() + wait });

/** @param {string} id */
export const cancelMove = (id) => note(id);

/**
 * Resolves once the move is played, exactly once; if it throws, the move was not played, or has yet to be.
 * @param {LiveTable} live @param {string} move @param {Seen} seen The view in which it was chosen.
 */
export async function sendMove(live, move, seen, keepalive = false) {
  const settled = () => `${savedTable(live.id)?.laid?.seen.history}` === `${seen.history}` && note(live.id);
  try {
    await playOnce(live, move, seen, keepalive);
    settled();
  } catch (error) {
    if (!isTemporary(error)) settled();
    throw error;
  }
}

/** @param {LiveTable} live @param {string} move @param {Seen} seen @param {boolean} keepalive */
async function playOnce(live, move, seen, keepalive) {
  const { match, round, history } = seen;
  const token = savedTable(live.id)?.tokens[Number(seen.seat)];
  for (let { version } = seen; ;) {
    try {
      return await live.untilAnswered(() => live.post("moves", { version, move }, token, keepalive));
    } catch (error) {
      if (!failedWith(error, "stale_version")) throw error;
      const now = await live.refresh();
      const sameRound = now.match === match && now.round === round;
      const { history: since } = sameRound ? now : await live.untilAnswered(() => finishedRound(seen));
      if (`${since.slice(0, history.length + 1)}` === `${[...history, [seen.seat, move]]}`) return;
      if (!sameRound || `${since}` !== `${history}`) throw error;
      version = now.version;
    }
  }
}

/** Sends the move that an earlier page laid, if the table is still waiting for it. @param {LiveTable} live */
export async function resumeMove(live) {
  const waitsFor = () => {
    const laid = savedTable(live.id)?.laid;
    const [now, then] = [live.view, laid?.seen].map((at) => `${[at?.match, at?.round, at?.history]}`);
    return now === then ? laid : undefined;
  };
  const due = waitsFor()?.due ?? 0;
  const wait = Math.min(due + OWN_TAB_MS - Date.now(), LONGEST_WAIT_MS);
  if (wait > 0) await new Promise((resume) => setTimeout(resume, wait));
  const laid = waitsFor();
  if (laid?.due === due) await sendMove(live, laid.move, laid.seen);
  else if (!laid && Number(savedTable(live.id)?.laid?.seen.version) < Number(live.view?.version)) note(live.id);
}
