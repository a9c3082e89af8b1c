// `#/puzzles` lists the puzzles, and `#/puzzles/ID` is one to solve.
import { ApiError, request } from "../net/api.js";
import { showList } from "./list.js";
import { dayName } from "./progress.js";
import { showPuzzle } from "./puzzle.js";

/**
 * @typedef {{id: string, kind: "out" | "endgame", grade: number}} Puzzle
 * @typedef {{daily: string, day: string, puzzles: Puzzle[]}} Collection From easy to hard.
 */

export const words = ["puzzles", "hint", "review", "board", "coach", "rules", "server"];
export const styles = ["board/board.css", "review/figures.css", "puzzles/puzzles.css"];

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, visit) {
  const [id] = visit.path;
  const day = dayName();
  /** @type {Collection} */
  const collection = { day, ...(await request("GET", `/api/_page/puzzles?date=${day}`)) };
  if (!id) return showList(root, collection);
  const puzzle = collection.puzzles.find((each) => each.id === id);
  if (!puzzle) throw new ApiError({ code: "not_found" }, 404);
  return showPuzzle(root, visit, collection, puzzle);
}
