// Finished rounds: `#/open` reads a record, and `#/review/...` shows a round or plays it again.
import { savedTable } from "../net/saved.js";
import { playersIn, readAddress, routeTo } from "../past/address.js";
import { replayOfTable } from "../past/requests.js";
import { keepSiblings } from "../past/siblings.js";
import { ApiError } from "../transport/transport.js";
import { showOpen } from "./open.js";
import { showAgain } from "./replay.js";
import { showReview } from "./screen.js";

export const words = ["review", "friends", "board", "coach", "rules", "server"];
export const styles = ["board/board.css", "widgets/figures.css", "review/review.css", "review/replay.css"];

/** @param {HTMLElement} root @param {import("../core/visit.js").Visit} visit */
export function show(root, visit) {
  const [screen, ...rest] = visit.path;
  if (!screen) return showOpen(root, visit);
  if (screen === "table") return leaveTable(rest, visit.signal);
  if (screen === "deal" || screen === "retry" || screen === "try")
    return showAgain(root, visit, readAddress(rest), screen);
  return showReview(root, visit, readAddress(visit.path));
}

/**
 * Trades a table's address for one that holds the round itself.
 * @param {string[]} path @param {AbortSignal} signal
 */
async function leaveTable([id, ...numbers], signal) {
  const [match, round] = numbers.map(Number);
  const replay = await replayOfTable(id, match);
  const players = playersIn(replay);
  const codes = replay.rounds.map(({ code }) => code);
  if (!codes[round - 1]) throw new ApiError({ code: "no_such_round" }, 404);
  const seat = Number(Object.keys(savedTable(id)?.tokens ?? {})[0] ?? 0);
  keepSiblings({ codes, back: `#/t/${id}` });
  if (!signal.aborted) location.replace(routeTo({ code: codes[round - 1], players, seat }));
}
