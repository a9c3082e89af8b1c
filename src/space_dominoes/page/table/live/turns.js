// A turn, from the moment that it ends until the host has it. It is stored, so it outlasts the page.
import { pause } from "../../device/settings.js";
import { savedTable, saveTable } from "../../device/tables.js";
import { finishedRound } from "../../hosts/tables.js";
import { failedWith, isTemporary } from "../../hosts/transport.js";

/**
 * @typedef {import("./table.js").LiveTable} LiveTable
 * @typedef {import("../../device/tables.js").Seen} Seen
 */

/** Time for the tab that ended a turn to send it, before another does. */
const OWN_TAB_MS = 500;

/**
 * @param {string} id
 * @param {import("../../device/tables.js").Laid} [laid]
 */
const note = (id, laid) => savedTable(id) && saveTable(id, { laid });

/**
 * Resolves once the moves are played, all of them and exactly once. If it throws, they were not, or have yet to be.
 * @param {LiveTable} live
 * @param {string[]} moves
 * @param {Seen} view The one in which they were chosen.
 */
export async function sendTurn(live, moves, { id, version, match, round, redeals, history, seat }) {
  const seen = { id, version, match, round, redeals, history, seat };
  const settled = () => `${savedTable(id)?.laid?.seen.history}` === `${history}` && note(id);
  note(id, { move: moves.join(" "), seen, due: Date.now() });
  try {
    await playOnce(live, moves, seen);
    settled();
  } catch (error) {
    if (!isTemporary(error)) settled();
    throw error;
  }
}

/**
 * @param {LiveTable} live
 * @param {string[]} moves
 * @param {Seen} seen
 */
async function playOnce(live, moves, seen) {
  const { match, round, history } = seen;
  const token = savedTable(live.id)?.tokens[Number(seen.seat)];
  for (let { version } = seen; ;) {
    try {
      return await live.untilAnswered(() => live.post("turn", { version, moves }, token));
    } catch (error) {
      if (!failedWith(error, "stale_version")) throw error;
      const now = await live.refresh();
      if (now.club?.forfeit || (now.round === round && now.redeals > seen.redeals)) return;
      const sameRound = now.match === match && now.round === round;
      const { history: since } = sameRound ? now : await live.untilAnswered(() => finishedRound(seen));
      const wanted = [...history, ...moves.map((move) => [seen.seat, move])];
      if (`${since.slice(0, wanted.length)}` === `${wanted}`) return;
      if (!sameRound || `${since}` !== `${history}`) throw error;
      version = now.version;
    }
  }
}

/** Sends the turn that an earlier page ended, if the table is still waiting for it. @param {LiveTable} live */
export async function resumeMove(live) {
  const waitsFor = () => {
    const laid = savedTable(live.id)?.laid;
    const [now, then] = [live.view, laid?.seen].map((at) => `${[at?.match, at?.round, at?.redeals ?? 0, at?.history]}`);
    return now === then ? laid : undefined;
  };
  const due = waitsFor()?.due ?? 0;
  const wait = Math.min(due + OWN_TAB_MS - Date.now(), OWN_TAB_MS);
  if (wait > 0) await pause(wait);
  const laid = waitsFor();
  if (laid?.due === due) await sendTurn(live, laid.move.split(" "), laid.seen);
  else if (!laid && Number(savedTable(live.id)?.laid?.seen.version) < Number(live.view?.version)) note(live.id);
}
