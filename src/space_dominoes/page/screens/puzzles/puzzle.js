// One puzzle on the table's own board. The server judges every move, so any right solution is accepted.
import { createBoard } from "../../board/board.js";
import { shownHand } from "../../board/shown-hand.js";
import { sayMove, sayTurn, soundMove } from "../../board/speech.js";
import { puzzles as solvedPuzzles, withPuzzles } from "../../device/progress.js";
import { paced, pause } from "../../device/settings.js";
import { request } from "../../hosts/transport.js";
import { mustPass } from "../../table/turn.js";
import { fill, h, set } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/notices.js";
import { settle } from "../../ui/presses.js";
import { playSound } from "../../ui/sound.js";
import { say } from "../../ui/words.js";
import { gradeTag } from "./list.js";
import { nextUnsolved, noteShown, puzzleProgress, wasShown } from "./progress.js";

/**
 * @typedef {import("../../generated/view.js").View} Position
 *
 * @typedef {object} Attempt
 * @property {number} seat
 * @property {"playing" | "solved" | "failed"} verdict
 * @property {Position} position
 * @property {string[][] | null} hands
 * @property {{seat: number, move: string, position: Position}[]} replies
 * @property {string[]} solution
 */

const REPLY_MS = 800;

/**
 * @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit
 * @param {import("./page.js").Collection} collection @param {import("./page.js").Puzzle} puzzle
 */
export async function showPuzzle(root, { signal, tools }, collection, puzzle) {
  const { daily, day, puzzles } = collection;
  /** @param {string[]} moves @returns {Promise<Attempt>} */
  const judge = (moves) => request("POST", `api/_page/puzzles/${puzzle.id}`, { body: { moves } });
  const [heading, rival, verdict] = [
    h("div", { class: "heading" }),
    h("div", { class: "rival" }),
    h("div", { class: "verdict" }),
  ];
  const reveal = h("button", { class: "button", onclick: showSolution });
  const restart = h("button", { class: "button quiet round", onclick: () => go([]) }, icon("undo"));
  /** @type {string[]} */
  let moves = [];
  let attempt = await judge(moves);
  const rows = attempt.position.hand.length + Math.sign(attempt.position.stock_size) > 7 ? 2 : 1;
  const board = createBoard({ rows, onTurn: (turn) => go([...moves, ...turn]) });
  let busy = false;
  /** Once the solution has been seen, it stays on show. */
  let showing = false;
  const helped = () => showing || wasShown(puzzle.id);

  /**
   * A turn is judged only as far as its first wrong move.
   * @param {string[]} wanted
   * @returns {Promise<[string[], Attempt]>}
   */
  async function judgeUpTo(wanted) {
    for (let count = Math.min(moves.length + 1, wanted.length); ; count++) {
      const next = await judge(wanted.slice(0, count));
      if (count === wanted.length || next.verdict !== "playing") return [wanted.slice(0, count), next];
    }
  }

  /** @param {string[]} wanted All of the player's moves. */
  async function go(wanted) {
    if (busy) return;
    busy = true;
    try {
      const [judged, next] = await judgeUpTo(wanted);
      if (next.verdict === "solved" && !helped()) await noteSolved();
      if (wanted.length > moves.length) await showAnswer(next);
      [moves, attempt] = [judged, next];
    } catch (error) {
      board.reopen();
      draw();
      return report(error);
    } finally {
      busy = false;
    }
    if (signal.aborted) return;
    const hadFocus = verdict.contains(document.activeElement) || restart === document.activeElement;
    draw();
    if (attempt.verdict !== "playing") return finish();
    announce(board.sayEnds());
    if (hadFocus) board.focus();
    if (mustPass(attempt.position)) await go([...moves, "pass"]);
  }

  /** @param {Attempt} next */
  async function showAnswer({ replies }) {
    board.show({ ...replies[0].position, legal: [] });
    for (const { move, position } of replies.slice(1)) {
      await pause(paced(REPLY_MS));
      if (signal.aborted) return;
      const words = sayMove(say("puzzles.rival"), move);
      board.show({ ...position, legal: [] }, { from: rival, advice: words });
      soundMove(move);
      announce(words);
    }
  }

  function noteSolved() {
    // It counts for the day on which it was begun, and for the day that it is now.
    const days = [{ daily, day }, collection].flatMap((each) => (each.daily === puzzle.id ? [each.day] : []));
    return solvedPuzzles.update(withPuzzles({ solved: [puzzle.id], days }));
  }

  function finish() {
    const solved = attempt.verdict === "solved";
    playSound(solved ? "win" : "misfit");
    announce(`${verdict.querySelector("div")?.textContent}`);
    settle(verdict);
    /** @type {HTMLElement} */ (verdict.querySelector(".primary")).focus();
  }

  async function showSolution() {
    if (busy) return;
    showing = true;
    noteShown(puzzle.id);
    if (attempt.verdict === "failed") await go(moves.slice(0, -1));
    else draw();
    announce(say("hint.turn", { turn: sayTurn(attempt.solution) }));
  }

  function drawVerdict() {
    const next = nextUnsolved(puzzles, puzzle);
    const solved = attempt.verdict === "solved";
    const text = solved
      ? helped()
        ? "puzzles.helped"
        : `puzzles.solved.${puzzle.kind}`
      : `puzzles.failed.${puzzle.kind}`;
    const onward = h(
      "a",
      { class: "button primary", href: `#/puzzles/${next?.id ?? ""}` },
      say(next ? "puzzles.next" : "puzzles.all"),
      icon("next"),
    );
    const again = h("button", { class: "button primary", onclick: () => go([]) }, say("puzzles.again"));
    const giveUp = h("button", { class: "button", onclick: showSolution }, say("puzzles.reveal"));
    return [
      h(
        "div",
        {},
        h("h2", { class: solved ? "good" : "bad" }, say(solved ? "puzzles.solved" : "puzzles.failed")),
        " ",
        h("p", {}, say(text)),
      ),
      h("div", { class: "row center" }, solved ? onward : [again, giveUp]),
    ];
  }

  function advice() {
    return moves.length || showing ? "" : say(`puzzles.how.${puzzle.kind}`);
  }

  function draw() {
    const { position, hands, seat, solution } = attempt;
    const playing = attempt.verdict === "playing";
    const kicker =
      puzzle.id === daily ? say("puzzles.daily") : say("puzzles.number", { number: puzzles.indexOf(puzzle) + 1 });
    fill(tools, restart, h("a", { class: "button quiet", href: "#/puzzles" }, icon("list"), say("puzzles.title")));
    const tick =
      puzzleProgress().solved.includes(puzzle.id) &&
      h("span", { class: "good solved-tick" }, " ", icon("check"), say("puzzles.ticked"));
    fill(
      heading,
      h("h1", {}, h("span", { class: "kicker" }, kicker, tick, " "), say(`puzzles.goal.${puzzle.kind}`)),
      gradeTag(puzzle.grade),
    );
    fill(
      rival,
      hands?.map((cards, at) => at !== seat && shownHand(say("puzzles.rival"), cards)),
    );
    board.show(playing ? position : { ...position, legal: [] }, {
      // What was laid before the puzzle began is no part of it.
      names: moves.length ? position.hand_sizes.map(() => say("puzzles.rival")) : [],
      advice: playing ? advice() : "",
    });
    if (playing && showing) board.suggest(solution);
    fill(board.cover, !playing && fill(verdict, drawVerdict()));
    fill(reveal, say("puzzles.reveal"));
    set(restart, { title: say("puzzles.again"), "aria-label": say("puzzles.again"), hidden: !moves.length });
    root.dataset.verdict = attempt.verdict;
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", board.destroy);
  board.actions.append(reveal);
  fill(root, h("div", { class: "puzzle" }, heading, rival, board.element));
  draw();
  return draw;
}
