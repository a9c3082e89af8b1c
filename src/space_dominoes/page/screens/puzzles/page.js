// `#/puzzles` lists the puzzles, and `#/puzzles/ID` is one to solve. `#/puzzles/daily` leads to today's.
import { ApiError, request } from "../../hosts/transport.js";
import { dayName, onNewDay } from "../../ui/days.js";
import { report } from "../../ui/failure.js";
import { showList } from "./list.js";
import { showPuzzle } from "./puzzle.js";

/**
 * @typedef {{id: string, kind: "out" | "endgame", grade: number}} Puzzle
 * @typedef {{daily: string, day: string, puzzles: Puzzle[]}} Collection From easy to hard.
 */

export const words = ["puzzles", "hint", "review", "board", "coach", "rules", "server"];
export const styles = ["board/board.css", "board/figures.css", "screens/puzzles/puzzles.css"];

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, visit) {
  const [id] = visit.path;
  /** @returns {Promise<Collection>} */
  const today = async (day = dayName()) => ({ day, ...(await request("GET", `api/_page/puzzles?date=${day}`)) });
  const collection = await today();
  if (id === "daily") return visit.signal.aborted ? undefined : location.replace(`#/puzzles/${collection.daily}`);
  onNewDay(async () => {
    Object.assign(collection, await today().catch(report));
    if (!id) showList(root, collection);
  }, visit.signal);
  if (!id) return showList(root, collection);
  const puzzle = collection.puzzles.find((each) => each.id === id);
  if (!puzzle) throw new ApiError({ code: "not_found" }, 404);
  return showPuzzle(root, visit, collection, puzzle);
}
