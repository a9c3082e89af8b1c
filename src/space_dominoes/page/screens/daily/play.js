// Playing a day's deal. The first try counts, and has no hints; any other is practice.
import { memberships } from "../../device/entries.js";
import { daily, withTries } from "../../device/progress.js";
import { savedTable } from "../../device/tables.js";
import { dailyTry } from "../../history/daily.js";
import { fetchDailyDeal, replayOfTable } from "../../history/requests.js";
import { askTable } from "../../hosts/tables.js";
import { failedWith } from "../../hosts/transport.js";
import { showPractice, startPractice } from "../../table/practice.js";
import { refill } from "../../ui/controls.js";
import { dayName } from "../../ui/days.js";
import { h } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { options } from "../../ui/options.js";
import { say } from "../../ui/words.js";
import { drawScore, reviewLink, reviewRoute, shareButton } from "./score.js";

/** The table of a first try that is still going, unless it has been lost. @param {string} day */
async function unfinishedTable(day) {
  const { table, result } = dailyTry(day) ?? {};
  if (result || !table || !savedTable(table)) return null;
  try {
    await askTable(table);
    return table;
  } catch (error) {
    if (failedWith(error, "no_such_table")) return null;
    throw error;
  }
}

/** @param {string} day */
export async function playDay(day) {
  let table = await unfinishedTable(day);
  if (!table) {
    const { setup, par } = await fetchDailyDeal(day);
    table = await startPractice(["me", `bot:${options.daily.opponent}`], setup);
    await daily.update(withTries([{ day, table, par, onTheDay: day === dayName() }]));
  }
  location.hash = `#/daily/${day}/${table}`;
}

/** @param {string} day */
export async function showPar(day) {
  location.hash = reviewRoute((await fetchDailyDeal(day)).par_code, { bot: options.daily.par_setter });
}

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit @param {string} day @param {string} id */
export async function showTry(root, visit, day, id) {
  const { par } = await fetchDailyDeal(day);
  const counts = dailyTry(day)?.table === id;
  return showPractice(root, visit, {
    id,
    name: () => say(counts ? "daily.title" : "daily.practice"),
    hints: !counts,
    extend: (table) => scoreAtEnd(table, day, par),
  });
}

/** @param {import("../../table/page.js").Table} table @param {string} day @param {number} par */
function scoreAtEnd(table, day, par) {
  const element = h("div", { class: "stack day-ending" });
  let [asked, code] = [false, ""];

  async function fetchCode() {
    asked = true;
    code = (await replayOfTable(table.id, 1)).rounds[0].code;
    draw();
  }

  // A club hears of the try now, in case the day is over before Home is next opened.
  if (memberships.read().length)
    import("../../table/club/follow.js").then(({ refreshClubs }) => daily.watch(refreshClubs, table.signal), report);

  function draw() {
    const [points, first] = [table.view().result?.points[0], dailyTry(day)];
    if (points === undefined) return;
    const counted = first?.table === table.id && first.result;
    const onward = [
      counted && shareButton(day, counted),
      reviewLink({ code }, `#/daily/${day}`),
      h("a", { id: "leave", class: "button", href: `#/daily/${day}` }, say("daily.calendar")),
    ];
    refill(element, drawScore({ points, par }), h("div", { class: "row center" }, onward));
    if (!asked) fetchCode().catch(report);
  }

  table.slots.standing.append(element);
  daily.watch(draw, table.signal);
  table.onView(draw);
}
