// A month of daily deals. Days are names such as "2027-01-31", reckoned in UTC so that no clock change moves them.
import { daily } from "../../device/progress.js";
import { dayName } from "../../ui/days.js";
import { h, set } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { options } from "../../ui/options.js";
import { language, say, signed } from "../../ui/words.js";
import { starsOf } from "./score.js";

const A_MONDAY = Date.parse("2024-01-01");
const DAY_MS = 86_400_000;

/** @param {string | number} date @param {Intl.DateTimeFormatOptions} format */
const sayDate = (date, format) =>
  new Intl.DateTimeFormat(language(), { timeZone: "UTC", ...format })
    .format(new Date(date))
    .replace(/^./u, (first) => first.toLocaleUpperCase(language()));

/** @param {string} day */
export const sayDay = (day) => sayDate(day, { weekday: "long", day: "numeric", month: "long" });

/** @param {string | undefined} text */
export const isDay = (text) => new Date(`${text}`).toJSON()?.slice(0, 10) === `${text}`;

/** @param {string} month Such as "2027-01". @param {number} months */
function monthAfter(month, months) {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toJSON().slice(0, 7);
}

/** @param {string} month @param {string} chosen @param {(month: string, button: string) => void} turnTo */
export function drawCalendar(month, chosen, turnTo) {
  const results = new Map(daily.read().map(({ day, result }) => [day, result]));
  const days = Array.from({ length: 31 }, (_, nth) => `${month}-${`${nth + 1}`.padStart(2, "0")}`).filter(isDay);
  const weekdays = Array.from({ length: 7 }, (_, nth) =>
    h("small", { class: "muted", "aria-hidden": true }, sayDate(A_MONDAY + nth * DAY_MS, { weekday: "narrow" })),
  );

  /** @param {"previous" | "next"} way @param {number} months */
  function arrow(way, months) {
    const other = monthAfter(month, months);
    const beyond = other < options.daily.first.slice(0, 7) || other > dayName().slice(0, 7);
    const button = iconButton(way, say(`daily.month.${way}`), () => beyond || turnTo(other, button.id));
    return set(button, { id: `${way}-month`, "aria-disabled": beyond });
  }

  /** @param {string} day @param {number} nth */
  function cell(day, nth) {
    const style = { "grid-column": `${((new Date(day).getUTCDay() + 6) % 7) + 1}` };
    if (day > dayName()) return h("span", { style, "aria-hidden": true }, nth + 1);
    const result = results.get(day);
    const label = [sayDay(day), result && signed(result.points)].filter(Boolean).join(": ");
    return h(
      "a",
      {
        href: `#/daily/${day}`,
        style,
        "aria-label": label,
        "aria-current": day === chosen && "date",
        "data-stars": result && starsOf(result),
      },
      nth + 1,
      result && h("small", {}, signed(result.points)),
    );
  }

  return h(
    "section",
    { class: "panel calendar" },
    h(
      "header",
      {},
      arrow("previous", -1),
      h("h2", {}, sayDate(`${month}-01`, { month: "long", year: "numeric" })),
      arrow("next", 1),
    ),
    h("div", {}, weekdays, days.map(cell)),
  );
}
