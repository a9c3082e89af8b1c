// This device's tables, followed from every other screen: it stays present at them, their moves and endings are
// kept, and a strip says when one of them wants it.
import { isLively, savedTable, savedTables, saveTable, tablesToFollow } from "../../device/tables.js";
import { failedWith } from "../../hosts/transport.js";
import { attempt, refill } from "../../ui/controls.js";
import { h, set } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { toast } from "../../ui/notices.js";
import { nameSeats } from "../../ui/players.js";
import { playSound } from "../../ui/sound.js";
import { say, sayList } from "../../ui/words.js";
import { LiveTable } from "../live/table.js";
import { resumeMove } from "../live/turns.js";

/** @type {Map<string, LiveTable>} */
const followed = new Map();
/** The wishes that have been closed, by table. @type {Map<string, unknown>} */
const dismissed = new Map();
const strip = h("aside", { class: "summons", hidden: true, "aria-live": "assertive" });
let drawn = "";
document.body.append(strip);

/** @param {string} id */
function open(id) {
  const live = new LiveTable(id);
  const resume = attempt(() => resumeMove(live).catch(() => {}));
  live.on("view", (view) => {
    if (savedTable(id)?.laid) resume();
    import("../../history/results.js").then(({ remember }) => remember(view)).catch(() => {});
    draw();
  });
  live.on("status", (status) => {
    if (live.unseated) toast(say("ongoing.unseated"), "bad");
    const mayReturn = failedWith(live.failure, "cannot_run", "site_withdrawn");
    if (status === "gone" && !mayReturn) saveTable(id, { left: true, wish: null });
  });
  followed.set(id, live);
}

function draw() {
  for (const [id, wish] of dismissed) if (savedTable(id)?.wish !== wish) dismissed.delete(id);
  const table = savedTables()
    .filter(isLively)
    .find(({ id, wish }) => wish && followed.get(id)?.view && !dismissed.has(id));
  const gist = table ? `${table.id} ${table.wish}` : "";
  if (gist && gist !== drawn) playSound("turn");
  drawn = gist;
  document.title = (table ? `● ${say(`ongoing.${table.wish}`)} · ` : "") + document.title.replace(/^● .*? · /, "");
  strip.hidden = !table;
  if (!table) return;
  const text = [
    h("b", {}, say(`ongoing.${table.wish}`)),
    " ",
    h("small", {}, sayList(nameSeats(table.names, table.bots))),
  ];
  const close = () => {
    dismissed.set(table.id, table.wish);
    draw();
  };
  refill(
    set(strip, { "aria-label": say("ongoing.title") }),
    h("a", { href: `#/t/${table.id}` }, icon("play"), h("span", {}, text)),
    set(iconButton("close", say("app.close"), close), { value: gist }),
  );
}

/** Brings what is followed into line with what is saved and what is on screen. */
export async function follow() {
  await Promise.all([loadWords("ongoing"), loadStyles("table/ongoing/ongoing.css")]);
  const due = tablesToFollow().map(({ id }) => id);
  for (const [id, live] of followed) if (!due.includes(id) && followed.delete(id)) live.close();
  for (const id of due) if (!followed.has(id)) open(id);
  if (drawn || followed.size) draw();
}
