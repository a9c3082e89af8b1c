// `#/club` founds one, and `#/club/ID` is its page, or the way in. Beneath that are its games, and codes for devices.
import { membershipOf } from "../../device/clubs.js";
import { whenAwake } from "../../hosts/clubs.js";
import { failedWith } from "../../hosts/transport.js";
import { loadClubs, refreshClub } from "../../table/club/follow.js";
import { clubRoute, holdSeat, ownGame } from "../../table/club/games.js";
import { wakingNote } from "../../table/club/list.js";
import { fill, h } from "../../ui/dom.js";
import { showClaim, showFounding, showJoining } from "./entering.js";
import { showRoom } from "./room.js";

export const words = ["friends", "server", "home"];
export const styles = ["table/friends/friends.css", "screens/club/club.css"];

/** @param {string} table */
function openGame(table) {
  const own = ownGame(table);
  if (!own) return false;
  holdSeat(own.club, own.game);
  location.replace(`#/t/${table}`);
  return true;
}

/**
 * @param {HTMLElement} root
 * @param {import("../../ui/visit.js").Visit} visit
 */
export async function show(root, { path: [id, screen = "", last], signal }) {
  await loadClubs();
  if (signal.aborted) return;
  if (!id) return showFounding(root);
  if (screen === "game" && openGame(last)) return;
  const sayWaking = () => fill(root, h("div", { class: "prose center" }, wakingNote(true)));
  const refused = (/** @type {unknown} */ error) =>
    failedWith(error, "not_a_member", "no_such_club") ? undefined : Promise.reject(error);
  const club = membershipOf(id) && (await whenAwake(() => refreshClub(id), sayWaking).catch(refused));
  if (signal.aborted) return;
  if (screen === "claim") return showClaim(root, id, last, club);
  if (!club) return showJoining(root, id, screen === "game" ? "" : screen, sayWaking);
  if (screen === "game" && openGame(last)) return;
  history.replaceState(history.state, "", clubRoute(id));
  showRoom(root, club, signal);
}
