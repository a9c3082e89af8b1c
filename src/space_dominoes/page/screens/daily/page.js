// The daily deal. `#/daily/DAY` is a day with the calendar, and `#/daily/DAY/TABLE` a try at its deal.
import { memberships } from "../../device/entries.js";
import { daily } from "../../device/progress.js";
import { dailyStreak, dailyTry } from "../../history/daily.js";
import { actionButton } from "../../ui/controls.js";
import { dayName, onNewDay } from "../../ui/days.js";
import { fill, h } from "../../ui/dom.js";
import { face } from "../../ui/faces.js";
import { report } from "../../ui/failure.js";
import { icon } from "../../ui/icons.js";
import { options } from "../../ui/options.js";
import { say } from "../../ui/words.js";
import { drawCalendar, isDay, sayDay } from "./calendar.js";
import { playDay, showPar, showTry } from "./play.js";
import { drawScore, reviewLink, shareButton } from "./score.js";

export const words = ["daily", "home", "coach"];
export const styles = ["board/figures.css", "screens/daily/daily.css"];

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export function show(root, visit) {
  const [asked, table] = visit.path;
  if (table) return showTry(root, visit, asked, table);
  const chosen = () => (isDay(asked) && asked <= dayName() && asked >= options.daily.first ? asked : dayName());
  let month = chosen().slice(0, 7);

  const scoreboards = h("div", { class: "stack scoreboards" });
  if (memberships.read().length)
    import("../../table/club/daily.js").then(
      ({ showScoreboards }) => showScoreboards(scoreboards, visit.signal),
      report,
    );

  function draw() {
    const calendar = drawCalendar(month, chosen(), (other, button) => {
      month = other;
      draw();
      document.getElementById(button)?.focus();
    });
    fill(
      root,
      h(
        "div",
        { class: "prose" },
        asked && asked !== chosen() && drawWhyNot(asked),
        drawDay(chosen()),
        chosen() === dayName() && scoreboards,
        calendar,
      ),
    );
  }

  onNewDay(() => {
    month = chosen().slice(0, 7);
    draw();
  }, visit.signal);
  daily.watch(draw, visit.signal);
  draw();
  return draw;
}

/**
 * A friend's link can come from a time zone where it is tomorrow already.
 * @param {string} asked
 */
function drawWhyNot(asked) {
  const text =
    isDay(asked) && asked > dayName() ? say("daily.not_yet", { day: sayDay(asked) }) : say("daily.no_such_day");
  return h("p", { class: "panel other-day", role: "status" }, text);
}

/** @param {string} day */
function drawDay(day) {
  const [played, days] = [dailyTry(day), dailyStreak()];
  const { opponent } = options.daily;
  const name = say(`level.${opponent}`);
  const offer = [
    h("div", { class: "rival" }, face(opponent), h("p", {}, say("daily.about", { name }))),
    actionButton(say(played ? "daily.continue" : "daily.play"), () => playDay(day), "primary big"),
    day !== dayName() && !played && h("p", { class: "muted small" }, say("daily.past")),
  ];
  return h(
    "section",
    { class: "panel stack center day" },
    h("h1", {}, h("span", { class: "kicker" }, say("daily.title"), " "), sayDay(day)),
    ...(played?.result
      ? [
          drawScore(played.result),
          h("p", { class: "row" }, shareButton(day, played.result), reviewLink(played.result, `#/daily/${day}`)),
          h(
            "p",
            { class: "row further" },
            actionButton(say("daily.see_par"), () => showPar(day), "quiet"),
            actionButton(say("daily.practise"), () => playDay(day), "quiet"),
          ),
        ]
      : offer),
    days > 0 &&
      h(
        "p",
        { class: "streak" },
        icon("flame"),
        say("home.streak", { count: days }),
        dailyTry(dayName())?.result && h("span", { class: "muted" }, say("daily.tomorrow")),
      ),
  );
}
