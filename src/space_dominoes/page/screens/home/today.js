// What is new each day: the deal and the puzzle.
import { puzzles } from "../../device/progress.js";
import { dailyStreak, dailyTry } from "../../history/daily.js";
import { dayName } from "../../ui/days.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { options } from "../../ui/options.js";
import { say, signed } from "../../ui/words.js";
import { streak } from "../puzzles/progress.js";

/** @param {"daily" | "puzzle"} name @param {string} href @param {{done: boolean, note: string, days: number}} state */
const tile = (name, href, { done, note, days }) =>
  h(
    "a",
    { id: name, class: "tile", href, "data-done": done },
    icon(done ? "check" : name === "daily" ? "calendar" : "star"),
    h("b", {}, say(`home.${name}`)),
    h("small", {}, note),
    days > 0 && h("i", { role: "img", "aria-label": say("home.streak", { count: days }) }, icon("flame"), days),
  );

export function drawToday() {
  const played = dailyTry(dayName());
  const result = played?.result;
  const solved = puzzles.read().days.includes(dayName());
  const grade = options.puzzle_grades[(new Date().getDay() + 6) % 7];
  return [
    tile("daily", "#/daily", {
      done: Boolean(result),
      note: result
        ? say("home.daily.done", { points: signed(result.points), par: signed(result.par) })
        : say(played ? "home.daily.begun" : "home.daily.new"),
      days: dailyStreak(),
    }),
    tile("puzzle", "#/puzzles/daily", {
      done: solved,
      note: say(solved ? "home.puzzle.done" : `home.puzzle.${grade}`),
      days: streak(),
    }),
  ];
}
