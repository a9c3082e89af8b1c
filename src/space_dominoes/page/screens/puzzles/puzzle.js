// One puzzle on the table's own board. The server judges every move, so any right solution is accepted.
import { createBoard } from "../../board/board.js";
import { cardOf } from "../../board/card.js";
import { shownHand } from "../../board/shown-hand.js";
import { sayMove, sayTurn, soundMove } from "../../board/speech.js";
import { puzzles as solvedPuzzles, withPuzzles } from "../../device/progress.js";
import { paced } from "../../device/settings.js";
import { request } from "../../hosts/transport.js";
import { withMove } from "../../table/frames.js";
import { forcedMove } from "../../table/turn.js";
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
  const board = createBoard({ onMove: play });
  const [heading, rival, verdict] = [
    h("div", { class: "heading" }),
    h("div", { class: "rival" }),
    h("div", { class: "panel verdict" }),
  ];
  const reveal = h("button", { class: "button", onclick: showSolution });
  const restart = h("button", { class: "button round", onclick: () => go([]) }, icon("undo"));
  /** @type {string[]} */
  let moves = [];
  let attempt = await judge(moves);
  let busy = false;
  /** Once the solution has been seen, it stays on show. */
  let showing = false;
  const helped = () => showing || wasShown(puzzle.id);

  /**
   * The card lands at once, and the board then waits for the verdict.
   * @param {string} move @returns {Promise<void>}
   */
  function play(move) {
    board.show(withMove(attempt.position, move));
    soundMove(move);
    announce(sayTurn([move]));
    return go([...moves, move]);
  }

  /** @param {string[]} wanted All of the player's moves. */
  async function go(wanted) {
    if (busy) return;
    busy = true;
    try {
      const next = await judge(wanted);
      if (next.verdict === "solved" && !helped()) await noteSolved();
      if (wanted.length > moves.length) await showAnswer(next);
      [moves, attempt] = [wanted, next];
    } catch (error) {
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
    const forced = forcedMove(attempt.position);
    if (forced) await play(forced);
  }

  /** @param {Attempt} next */
  async function showAnswer({ replies }) {
    for (const { move, position } of replies.slice(1)) {
      await new Promise((resume) => setTimeout(resume, paced(REPLY_MS)));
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
    if (showing && attempt.solution.some(cardOf)) return say("puzzles.follow");
    return moves.length ? "" : say(`puzzles.how.${puzzle.kind}`);
  }

  function draw() {
    const { position, hands, seat, solution } = attempt;
    const playing = attempt.verdict === "playing";
    const kicker =
      puzzle.id === daily ? say("puzzles.daily") : say("puzzles.number", { number: puzzles.indexOf(puzzle) + 1 });
    fill(tools, h("a", { class: "button quiet", href: "#/puzzles" }, icon("list"), say("puzzles.title")));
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
      advice: playing ? advice() : "",
    });
    if (playing && showing) board.ghosts(solution);
    set(fill(verdict, !playing && drawVerdict()), { hidden: playing });
    fill(reveal, icon("bulb"), say("puzzles.reveal"));
    set(restart, { title: say("puzzles.again"), "aria-label": say("puzzles.again"), hidden: !moves.length });
    root.dataset.verdict = attempt.verdict;
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", board.destroy);
  board.actions.append(restart, reveal);
  fill(root, h("div", { class: "puzzle" }, heading, rival, board.element, verdict));
  draw();
  return draw;
}
