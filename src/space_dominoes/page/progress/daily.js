// This device's first try at each daily deal, which is the one that counts.
import { streakOf } from "../core/days.js";
import { store } from "../core/store.js";

/**
 * @typedef {object} DailyTry
 * @property {string} day Such as "2027-01-31".
 * @property {boolean} onTheDay It was begun on its own day, and so counts for the streak.
 * @property {string} [table] Where it is played.
 * @property {{points: number, par: number, code: string}} [result]
 */

const saved = store("daily", /** @type {DailyTry[]} */ ([]));

export const dailyTries = saved.read;
export const watchDailyTries = saved.watch;

/** @param {string} day */
export const dailyTry = (day) => dailyTries().find((each) => each.day === day);

/** A finished try is never replaced. False if the browser has no room. @param {DailyTry[]} more */
export const addDailyTries = (more) =>
  saved.update((kept) => [
    ...new Map([...kept, ...more, ...kept.filter(({ result }) => result)].map((each) => [each.day, each])).values(),
  ]);

export const dailyStreak = () =>
  streakOf(dailyTries().flatMap(({ day, onTheDay, result }) => (result && onTheDay ? [day] : [])));
