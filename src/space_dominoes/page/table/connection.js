// What the table says about its connection, and about this device's hold on its seat.
import { SHARED_HOST } from "../hosts/hosts.js";
import { hostOf } from "../hosts/tables.js";
import { fill, h } from "../ui/dom.js";
import { report } from "../ui/failure.js";
import { loadStyles, loadWords } from "../ui/load.js";
import { say, sayError } from "../ui/words.js";

/** @param {import("./live/table.js").LiveTable} live */
function sayTrouble({ status, waiting, failure, refusal, view }) {
  if (failure) return sayError(failure);
  if (refusal) return say("net.crowded");
  if (view?.club && navigator.onLine && (waiting || status === "lost")) return say("net.waking");
  if (waiting) return say("net.waiting");
  return status === "lost" ? say("net.lost") : "";
}

/** @param {import("./page.js").Table} table */
export async function mount({ live, signal, slots, onView }) {
  await Promise.all([loadWords("net"), loadStyles("table/connection.css")]);
  if (signal.aborted) return;
  const warning = h("p", { class: "line-warning", role: "alert" });
  const seatNote = h("p", { class: "seat-note", role: "alert" });
  const move = h("button", { class: "button quiet", onclick: () => issueCode().catch(report) });

  async function issueCode() {
    await (await import("./friends/codes.js")).issueCode(live, live.seats[0]);
  }

  function draw() {
    const { unseated, view } = live;
    const text = sayTrouble(live);
    if (text !== warning.textContent) fill(warning, text);
    const state = unseated ? say("net.unseated") : view?.awaited_seat == null ? "" : say("net.promised");
    if (state !== seatNote.textContent) fill(seatNote, state);
    if (!state) seatNote.remove();
    else if (view?.phase === "lobby") slots.lobby.before(seatNote);
    else slots.banner.prepend(seatNote);
    const movable = live.seats.length === 1 && hostOf(live.id) === SHARED_HOST && !view?.tournament && !view?.club;
    fill(move, say("net.move_seat")).hidden = !movable;
  }

  slots.lobby.before(warning);
  slots.menu.append(move);
  onView(draw);
  live.on("status", (status) => (status === "gone" ? loadWords("server").then(draw, draw) : draw()));
}
