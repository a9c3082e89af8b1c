// Takes an entrant to each stage's table, from whichever screen they are on.
import { livelyTournaments, savedTournament, saveTournament } from "../../device/tournaments.js";
import { playSound } from "../../ui/sound.js";
import { liveTournament, routeOf } from "./live.js";

/** @type {Map<string, AbortController>} */
const followed = new Map();

/** Once for each table, so that Back still works. @param {import("../../generated/view.js").TournamentView} view */
function goToTable({ id, table, closed }) {
  const projecting = location.hash === routeOf(id, "screen");
  if (!table || closed || projecting || document.hidden || savedTournament(id).visited === table.id) return;
  saveTournament(id, { visited: table.id });
  playSound("turn");
  location.hash = routeOf(id, "table", table.id);
}

export function follow() {
  const due = livelyTournaments().flatMap(({ id, token }) => (token ? [id] : []));
  for (const [id, following] of followed) if (!due.includes(id) && followed.delete(id)) following.abort();
  for (const id of due.filter((each) => !followed.has(each))) {
    const following = new AbortController();
    followed.set(id, following);
    liveTournament(id).watch(goToTable, following.signal);
  }
}
