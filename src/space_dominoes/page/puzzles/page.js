// `#/puzzles` lists the puzzles, and `#/puzzles/ID` is one to solve.
import { dayName } from "../core/days.js";
import { ApiError, request } from "../transport/transport.js";
import { showList } from "./list.js";
import { showPuzzle } from "./puzzle.js";

/**
 * @typedef {{id: string, kind: "out" | "endgame", grade: number}} Puzzle
 * @typedef {{daily: string, day: string, puzzles: Puzzle[]}} Collection From easy to hard.
 */

export const words = ["puzzles", "hint", "review", "board", "coach", "rules", "server"];
export const styles = ["board/board.css", "widgets/figures.css", "puzzles/puzzles.css"];

/** @param {HTMLElement} root @param {import("../core/visit.js").Visit} visit */
export async function show(root, visit) {
  const [id] = visit.path;
  const day = dayName();
  /** @type {Collection} */
  const collection = { day, ...(await request("GET", `api/_page/puzzles?date=${day}`)) };
  if (!id) return showList(root, collection);
  const puzzle = collection.puzzles.find((each) => each.id === id);
  if (!puzzle) throw new ApiError({ code: "not_found" }, 404);
  return showPuzzle(root, visit, collection, puzzle);
}
