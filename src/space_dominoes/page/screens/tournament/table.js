// An entrant's table: an ordinary one, whose endings lead to the next deal and then back to the standings.
import { scaled } from "../../device/settings.js";
import { actionButton, refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { say } from "../../ui/words.js";
import { countdown } from "./lists.js";
import { ownRow, routeOf } from "./live.js";

/** @typedef {import("./live.js").LiveTournament} LiveTournament */

/** Time to see how the stage's last deal ended. */
const LAST_RESULT_MS = 10_000;

/** @param {import("../../table/page.js").Table} table @param {LiveTournament} tournament */
function mount({ id, live, signal, slots, onView }, tournament) {
  const [note, onward, link] = [h("p", { class: "muted small" }), h("div", { class: "row center onward" }), h("a")];
  const toRoom = () => signal.aborted || location.replace(routeOf(tournament.id));
  let returning = 0;
  slots.result.append(note);
  slots.onward.append(onward);
  slots.menu.append(Object.assign(link, { className: "button quiet", href: routeOf(tournament.id) }));

  onView(({ phase, seats, seat, sealed, bot_played: botPlayed }) => {
    const [over, { ready, stand_in: standIn }] = [phase === "match_over", seats[Number(seat)]];
    const waiting = !over && ready && !standIn;
    const label = say(over ? "tournament.standings" : waiting ? "result.waiting" : "tournament.next");
    const button = actionButton(label, () => (over ? toRoom() : waiting || live.ready()), "primary");
    refill(onward, Object.assign(button, { id: "onward", ariaDisabled: `${waiting}` }));
    const byBot = botPlayed[Number(seat)] && say("tournament.bot_counts");
    refill(note, [byBot, say(sealed ? "tournament.sealed" : "tournament.released")].filter(Boolean).join(" "));
    refill(link, icon("trophy"), say("tournament.standings"));
    if (over) returning ||= window.setTimeout(toRoom, scaled(LAST_RESULT_MS));
  });

  tournament.watch((view) => {
    const bystander = view.closed || view.phase === "over" || (ownRow(view)?.left ?? true);
    if (bystander && !returning && view.pairings.some((pairing) => pairing.id === id)) toRoom();
  }, signal);
}

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit @param {LiveTournament} tournament @param {string} id */
export async function showOwnTable(root, visit, tournament, id) {
  const { showTable, words, styles } = await import("../../table/page.js");
  await Promise.all([loadWords(...words), loadStyles(...styles)]);
  const clock = countdown(tournament, visit.signal);
  return showTable(root, visit, {
    id,
    ownEnding: true,
    hints: false,
    name: ({ round, rounds }) => [
      say("tournament.deal_of", { deal: round, deals: rounds }),
      " ",
      h("small", {}, clock),
    ],
    extend: (table) => mount(table, tournament),
  });
}
