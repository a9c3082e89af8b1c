// Finished rounds: `#/open` reads a record, and `#/review/...` shows a round or plays it again.
import { keepSiblings } from "../../device/siblings.js";
import { savedTable } from "../../device/tables.js";
import { playersIn, readAddress, routeTo } from "../../history/address.js";
import { fetchRound, replayOfTable } from "../../history/requests.js";
import { ApiError } from "../../hosts/transport.js";
import { fill, h } from "../../ui/dom.js";
import { say } from "../../ui/words.js";
import { showOpen } from "./open.js";
import { showAgain } from "./replay.js";
import { showReview } from "./screen.js";

export const words = ["review", "friends", "board", "coach", "rules", "server", "terms"];
export const styles = [
  "board/board.css",
  "board/figures.css",
  "screens/review/review.css",
  "screens/review/replay.css",
];

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, visit) {
  const [screen, ...rest] = visit.path;
  if (!screen) return showOpen(root, visit);
  if (screen === "table") return leaveTable(rest, visit.signal);
  const again = screen === "deal" || screen === "retry" || screen === "try";
  const address = readAddress(again ? rest : visit.path);
  // An older link has no mark at its end. But one that stops in mid-round and names no players has been cut.
  if (!address.players.length && !(await fetchRound(address.code)).result) return showCut(root, address);
  return again ? showAgain(root, visit, address, screen) : showReview(root, visit, address);
}

/**
 * @param {HTMLElement} root
 * @param {import("../../history/address.js").Address} address
 */
function showCut(root, address) {
  const anyway = routeTo({ ...address, players: [{ name: "" }] });
  fill(
    root,
    h(
      "div",
      { class: "prose stack center" },
      h("h1", {}, say("app.failed")),
      h("p", { role: "alert" }, say("error.link_cut")),
      h("p", {}, h("a", { class: "button", href: anyway }, say("deal.open_anyway"))),
    ),
  );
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
