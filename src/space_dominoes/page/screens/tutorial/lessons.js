// The tutorial's deal and script. Its opponent always answers the same way, so each lesson meets a known position.

export const OPPONENT = "tips";

export const SETUP = {
  deck: `023 133 102 132 013 032 031 232 113 122 333 033 030 103 123 003 020 303 213 010
    001 112 223 212 022 222 012 000 203 202 101 121 111 233 313 011 131 323 002 021`.split(/\s+/),
  dealer: 1,
  moves: [],
};

export const CHAPTERS = ["cards", "single", "double", "draw", "out", "score"];

/** @typedef {{chapter: string, name: string, move: string}} Lesson Its words are `tutorial.NAME`. */

/** It comes before the first move, and ends when the card is picked up. */
export const READING = { chapter: "cards", name: "read", move: "R-320", card: "023" };

/** One for each of the learner's moves. @type {Lesson[]} */
export const LESSONS = [
  { chapter: "single", name: "single", move: "R-320" },
  { chapter: "double", name: "double", move: "R=201" },
  { chapter: "double", name: "again", move: "R=013" },
  { chapter: "double", name: "third", move: "R=130" },
  { chapter: "double", name: "other_end", move: "L-311" },
  { chapter: "draw", name: "draw", move: "draw" },
  { chapter: "draw", name: "drawn", move: "R=010" },
  { chapter: "draw", name: "stop", move: "stop" },
  { chapter: "out", name: "run", move: "R=100" },
  { chapter: "out", name: "run_on", move: "R=003" },
  { chapter: "out", name: "run_more", move: "R=030" },
  { chapter: "out", name: "run_last", move: "R=303" },
  { chapter: "out", name: "out", move: "R-333" },
];

/**
 * The lesson for the learner's next move; none once the round is won.
 * @param {import("../../generated/view.js").View} view
 */
export const lessonAt = ({ history, seat }) => LESSONS.at(history.filter(([mover]) => mover === seat).length);
