// What the tutorial says before each of the learner's moves. `service/_lessons.py` has the deal and the moves.

export const CHAPTERS = ["cards", "single", "double", "draw", "out", "score"];

/** @typedef {{chapter: string, name: string}} Lesson Its words are `tutorial.NAME`. */

/** It comes before the first move, and ends when this card is picked up. */
export const READING = { chapter: "cards", name: "read", card: "023" };

/** It comes after this many moves, and ends when the last of them is taken back. */
export const UNDOING = { chapter: "double", name: "undo", after: 3 };

/** It follows that, in place of the lesson that the learner has seen already. */
export const REDOING = { chapter: "double", name: "redo" };

/** @type {Lesson[]} */
export const LESSONS = Object.entries({
  single: ["single"],
  double: ["double", "again", "third", "other_end"],
  draw: ["draw", "drawn", "stop"],
  out: ["run", "run_on", "run_more", "run_last", "out"],
}).flatMap(([chapter, names]) => names.map((name) => ({ chapter, name })));
