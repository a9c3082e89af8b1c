// What the table says about its connection.
import { fill, h } from "../core/dom.js";
import { report } from "../core/failure.js";
import { loadStyles, loadWords } from "../core/load.js";
import { toast } from "../core/notices.js";
import { say, sayError } from "../core/words.js";

/** @param {import("./page.js").Table} table */
export async function mount({ live, signal, slots, onView }) {
  await Promise.all([loadWords("net"), loadStyles("table/connection.css")]);
  if (signal.aborted) return;
  const warning = h("p", { class: "line-warning", role: "alert" });
  const move = h("button", { class: "button quiet", onclick: () => issueCode().catch(report) });

  async function issueCode() {
    await (await import("../friends/codes.js")).issueCode(live, live.seats[0]);
  }

  function draw() {
    const { status, waiting, failure } = live;
    const text = failure ? sayError(failure) : waiting ? say("net.waiting") : status === "lost" ? say("net.lost") : "";
    if (text !== warning.textContent) fill(warning, text);
    fill(move, say("net.move_seat")).hidden = live.seats.length !== 1;
  }

  slots.lobby.before(warning);
  slots.menu.append(move);
  onView(draw);
  live.on("status", (status) => (status === "gone" ? loadWords("server").then(draw, draw) : draw()));
  const sayUnseated = () => toast(say("net.unseated"), "bad");
  live.on("unseated", sayUnseated);
  if (live.unseated) sayUnseated();
}
