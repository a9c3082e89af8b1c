// A try's points beside par, and the text that shares them. It names no card and no move.
import { ownName } from "../../device/settings.js";
import { keepSiblings } from "../../device/siblings.js";
import { routeTo } from "../../history/address.js";
import { dailyStreak, dailyTry } from "../../history/daily.js";
import { shareText } from "../../table/share/share.js";
import { actionButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { options } from "../../ui/options.js";
import { drawStars } from "../../ui/stars.js";
import { language, say, signed } from "../../ui/words.js";

/** @typedef {Required<import("../../device/progress.js").DailyTry>["result"]} Result */

const STARS = 3;

/** One for a win, two for half of par, and three for par. @param {{points: number, par: number}} result */
export const starsOf = ({ points, par }) => [1, par / 2, par].filter((mark) => points >= mark).length;

/** @param {{points: number, par: number}} result */
export function drawScore(result) {
  const { points, par } = result;
  /** @param {string} label @param {number} value */
  const figure = (label, value) =>
    h("p", {}, h("small", { class: "muted" }, say(label)), " ", h("b", {}, signed(value)));
  return h(
    "div",
    { class: "day-score" },
    figure("daily.you", points),
    drawStars(starsOf(result), STARS),
    figure("daily.par", par),
    h(
      "p",
      { class: "small" },
      h("b", {}, say(points > par ? "daily.beaten" : `daily.stars.${starsOf(result)}`)),
      " ",
      h("span", { class: "muted" }, say("daily.par.about", { name: say(`level.${options.daily.par_setter}`) })),
    ),
  );
}

/** @param {string} code @param {import("../../history/address.js").Player} player */
export const reviewRoute = (code, player) =>
  routeTo({ code, players: [player, { bot: options.daily.opponent }], seat: 0 });

/**
 * @param {{code: string}} result
 * @param {string} back
 */
export function reviewLink({ code }, back) {
  const href = reviewRoute(code, { name: ownName() || say("home.astronaut") });
  const onclick = () => keepSiblings({ codes: [code], back });
  return code && h("a", { class: "button", href, onclick }, say("daily.review"));
}

/** @param {string} day @param {Result} result */
export function shareButton(day, result) {
  const date = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeZone: "UTC" }).format(new Date(day));
  const [stars, days] = [starsOf(result), dailyTry(day)?.onTheDay ? dailyStreak() : 0];
  const score = say("home.daily.done", { points: signed(result.points), par: signed(result.par) });
  const lines = [
    `${say("app.name")} · ${date}`,
    `${"★".repeat(stars)}${"☆".repeat(STARS - stars)} ${score}`,
    days > 1 && `🔥 ${say("home.streak", { count: days })}`,
    new URL(`#/daily/${day}`, location.href).href,
  ];
  return actionButton(
    say("daily.share"),
    () => shareText(lines.filter(Boolean).join("\n"), say("daily.share")),
    "primary",
  );
}
