// `#/tournament` makes one, and `#/tournament/ID` is its room. Beneath that are a table, a deal and the projector.
import { savedTournament, saveTournament } from "../../device/tournaments.js";
import { loadShare } from "../../table/share/share.js";
import { showClaim } from "./claim.js";
import { showCreate } from "./create.js";
import { showDeal } from "./deal.js";
import { askTournament, liveTournament, routeOf } from "./live.js";
import { showProjector } from "./projector.js";
import { showRoom } from "./room.js";
import { showOwnTable } from "./table.js";

export const words = ["tournament", "friends", "server", "fair", "net"];
export const styles = ["screens/tournament/tournament.css", "table/friends/friends.css", "fair/fair.css"];

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, visit) {
  const [id, screen, ...rest] = visit.path;
  if (!id) return showCreate(root);
  if (screen === "as") return takeOver(id, rest[0]);
  if (screen === "claim") return showClaim(root, id, rest[0]);
  const live = liveTournament(id);
  live.whole = screen === "screen";
  if (screen === "table") return showOwnTable(root, visit, live, rest[0]);
  await Promise.all([live.refresh(), loadShare()]);
  if (!live.view) throw live.failure;
  if (screen === "screen") return showProjector(root, visit.signal, live);
  if (screen === "deal") return showDeal(root, live.view, Number(rest[0]), Number(rest[1]));
  return showRoom(root, visit.signal, live);
}

/** A link that carries a token from another device. It never pushes out this device's own. @param {string} id @param {string} token */
async function takeOver(id, token) {
  const { organiser } = await askTournament(id, "", { token });
  const role = organiser ? "organiser" : "token";
  saveTournament(id, { [role]: savedTournament(id)[role] ?? token });
  location.replace(routeOf(id));
}
