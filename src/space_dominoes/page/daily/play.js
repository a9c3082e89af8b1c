// Playing a day's deal. The first try counts, and has no hints or take-backs; any other is practice.
import { dayName } from "../core/days.js";
import { h } from "../core/dom.js";
import { report } from "../core/failure.js";
import { options } from "../core/options.js";
import { say } from "../core/words.js";
import { askTable } from "../net/api.js";
import { savedTable } from "../net/saved.js";
import { replayOfTable } from "../past/requests.js";
import { addDailyTries, dailyTry, watchDailyTries } from "../progress/daily.js";
import { showPractice, startPractice } from "../table/practice.js";
import { failedWith, request } from "../transport/transport.js";
import { refill } from "../widgets/controls.js";
import { drawScore, reviewLink, reviewRoute, shareButton } from "./score.js";

/**
 * @param {string} day
 * @returns {Promise<{par: number, par_code: string, setup: import("../past/requests.js").Round["setup"]}>}
 */
const fetchDeal = (day) => request("GET", `api/_page/daily?date=${encodeURIComponent(day)}`);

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
    table = await startPractice(["me", `bot:${options.daily.opponent}`], (await fetchDeal(day)).setup);
    addDailyTries([{ day, table, onTheDay: day === dayName() }]);
  }
  location.hash = `#/daily/${day}/${table}`;
}

/** @param {string} day */
export async function showPar(day) {
  location.hash = reviewRoute((await fetchDeal(day)).par_code, { bot: options.daily.par_setter });
}

/** @param {HTMLElement} root @param {import("../core/visit.js").Visit} visit @param {string} day @param {string} id */
export async function showTry(root, visit, day, id) {
  const { par } = await fetchDeal(day);
  const counts = dailyTry(day)?.table === id;
  return showPractice(root, visit, {
    id,
    name: () => say(counts ? "daily.title" : "daily.practice"),
    hints: !counts,
    takeBacks: !counts,
    extend: (table) => scoreAtEnd(table, day, par),
  });
}

/** @param {import("../table/page.js").Table} table @param {string} day @param {number} par */
function scoreAtEnd(table, day, par) {
  const element = h("div", { class: "stack day-ending" });
  let [asked, code] = [false, ""];

  /** The result is kept as soon as it is known, even while the last moves are still being shown. */
  async function keep() {
    const points = table.live.view?.result?.points[0];
    if (points === undefined || asked) return;
    asked = true;
    code = (await replayOfTable(table.id, 1)).rounds[0].code;
    const first = dailyTry(day);
    if (first?.table === table.id) addDailyTries([{ ...first, result: { points, par, code } }]);
    draw();
  }

  function draw() {
    const [points, first] = [table.view().result?.points[0], dailyTry(day)];
    if (points === undefined) return;
    const counted = first?.table === table.id && first.result;
    const onward = [
      counted && shareButton(day, counted),
      code && reviewLink({ code }),
      h("a", { id: "leave", class: "button", href: `#/daily/${day}` }, say("daily.calendar")),
    ];
    refill(element, drawScore({ points, par }), h("div", { class: "row center" }, onward));
  }

  const tryKeeping = () =>
    keep().catch((error) => {
      asked = false;
      report(error);
    });
  table.slots.standing.append(element);
  table.live.on("view", tryKeeping);
  watchDailyTries(draw, table.signal);
  table.onView(draw);
  tryKeeping();
}
