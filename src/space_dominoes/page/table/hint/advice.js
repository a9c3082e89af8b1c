// A turn that the coach advises: a draft to step through and its reasons, for as long as the player follows it.
import { sayTurn } from "../../board/speech.js";
import { announce } from "../../ui/notices.js";
import { say } from "../../ui/words.js";
import { sayReasons } from "./speech.js";

/** @typedef {{moves: string[], reasons: import("../../history/requests.js").Reason[]}} Advice */

/** Needs the words of "hint" and "coach". @param {import("../page.js").Table} table */
export function createAdviser({ board, view, onView }) {
  /** @type {(Advice & {from: string[]}) | null} */
  let plan = null;
  const played = () => view().history.map(([, move]) => move);

  function follow() {
    if (!plan) return;
    const { from, moves, reasons } = plan;
    const done = played().length - from.length;
    if (done < 0 || done >= moves.length || `${played()}` !== `${[...from, ...moves.slice(0, done)]}`) plan = null;
    else {
      board.suggest(moves.slice(done));
      if (done === 0 && !board.draft().length) board.say(() => sayReasons(reasons));
    }
  }

  onView(follow);
  return (/** @type {Advice} */ advice) => {
    plan = { ...advice, from: played() };
    announce(say("hint.turn", { turn: sayTurn(advice.moves) }));
    follow();
  };
}
