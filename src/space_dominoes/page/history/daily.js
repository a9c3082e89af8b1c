// This device's first try at each daily deal, which is the one that counts.
import { daily } from "../device/progress.js";
import { streakOf } from "../ui/days.js";

/** @param {string} day */
export const dailyTry = (day) => daily.read().find((each) => each.day === day);

export const dailyStreak = () =>
  streakOf(daily.read().flatMap(({ day, onTheDay, result }) => (result && onTheDay ? [day] : [])));
