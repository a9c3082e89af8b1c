// At a slow table the next round is dealt at once, and days pass between visits. This stands between the table and
// its screen: it replays what came after the player's last turn, and holds each result until they have read it.
import { savedTable, saveTable } from "../../device/tables.js";
import { finishedRound } from "../../hosts/tables.js";
import { report } from "../../ui/failure.js";
import { afterOwnMove, rewind, sameRound } from "../frames.js";

/**
 * @typedef {import("../../generated/view.js").View} View
 * @typedef {import("../live/table.js").LiveTable} LiveTable
 * @typedef {Awaited<ReturnType<typeof openBacklog>>} Backlog
 */

/**
 * An earlier round's end, as this seat saw it.
 * @param {LiveTable} live
 * @param {View} now
 * @param {number} round
 * @returns {Promise<View>}
 */
async function endOfRound(live, now, round) {
  const ending = await live.untilAnswered(() => finishedRound({ ...now, round }));
  const hand = ending.reveal?.hands[now.seat ?? -1] ?? [];
  const club = now.club && { ...now.club, forfeit: null };
  return { ...now, ...ending, seat: now.seat, hand, club, phase: "round_over", winners: null, version: -round };
}

/**
 * The results from `first` on. One that came before a move of the player's own has been seen, on some device.
 * @param {LiveTable} live
 * @param {View} now
 * @param {number} first
 */
async function unseenResults(live, now, first) {
  const views = [now];
  for (let round = now.round - Number(Boolean(now.starter)); round >= first && !afterOwnMove(views[0]); round--)
    views.unshift(await endOfRound(live, now, round));
  return views.slice(0, -1);
}

/** @param {LiveTable} live */
export async function openBacklog(live) {
  /** What to show before `latest`. @type {View[]} */
  const queue = [];
  /** @type {View | undefined} */
  let latest;
  let queuedUpTo = 0;
  let onChange = () => {};
  let updating = Promise.resolve();

  /**
   * The table at the point from which a round is replayed, if there is anything to replay.
   * @param {View} view
   */
  function startOf(view) {
    const shown = savedTable(live.id)?.shown;
    const seen = shown?.round === view.round && shown.redeals === view.redeals ? shown.moves : 0;
    const count = Math.max(seen, afterOwnMove(view));
    return view.seat !== null && count < view.history.length ? [rewind(view, count)] : [];
  }

  async function update() {
    const now = /** @type {View} */ (live.view);
    const shownRound = now.seat === null ? (latest ?? now).round : savedTable(live.id)?.shown?.round;
    for (const ending of await unseenResults(live, now, Math.max(queuedUpTo + 1, shownRound ?? 1))) {
      queue.push(...startOf(ending), ending);
      queuedUpTo = ending.round;
    }
    if (!sameRound(latest, now) || !latest?.starter) queue.push(...startOf(now));
    latest = now;
    onChange();
  }

  await update();
  const follow = () => (updating = updating.then(update).catch(report));
  live.on("view", follow);
  if (live.view !== latest) follow();

  return {
    deadline: Infinity,
    get view() {
      return queue[0] ?? latest;
    },
    /** @type {LiveTable["on"]} */
    on(_type, listener) {
      onChange = () => listener(null);
      return () => {};
    },
    /** @param {View} frame */
    noteShown(frame) {
      const { round, redeals, history, result, seat, club } = frame;
      if (frame === queue[0] && !result) queue.shift();
      const shown = { round: round + Number(Boolean(club?.forfeit)), redeals, moves: history.length };
      if (seat !== null && !document.hidden) saveTable(live.id, { shown });
    },
    /** The player has read the result on screen. */
    goOn() {
      if (queue[0]?.result) queue.shift();
      onChange();
    },
  };
}
