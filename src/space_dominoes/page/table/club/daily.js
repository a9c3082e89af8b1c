// A club's scoreboard for today's deal.
import { memberships } from "../../device/entries.js";
import { routeTo } from "../../history/address.js";
import { refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { options } from "../../ui/options.js";
import { say, sayList, signed } from "../../ui/words.js";
import { keepAsking, loadClubs, refreshClub } from "./follow.js";
import { drawFace } from "./list.js";

/** @typedef {import("../../generated/view.js").ClubView} ClubView */

/**
 * Until the member has played, the server says only who else has.
 * @param {ClubView} club
 */
export function drawScoreboard({ daily, members, daily_played: played }) {
  const tries = daily.flatMap((each) =>
    members.filter(({ member }) => member === each.member).map((who) => ({ ...each, ...who })),
  );
  if (!played) {
    const names = sayList(tries.map(({ name }) => name));
    return h(
      "p",
      { class: "muted" },
      tries.length ? say("club.daily.others", { names, count: tries.length }) : say("club.daily.nobody"),
    );
  }
  const rows = tries.map(({ name, face, points, code }) => {
    const href = routeTo({ code: `${code}`, players: [{ name }, { bot: options.daily.opponent }], seat: 0 });
    return h("li", {}, h("a", { href }, drawFace(face), h("bdi", {}, name), h("b", {}, signed(Number(points)))));
  });
  return h("ol", { class: "club-rows" }, rows);
}

/**
 * One for each of this device's clubs.
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 */
export async function showScoreboards(place, signal) {
  await loadClubs();
  /** @type {ClubView[]} */
  let clubs = [];

  async function ask() {
    const answers = await Promise.allSettled(memberships.read().map(({ id }) => refreshClub(id)));
    clubs = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
    return true;
  }

  const panel = (/** @type {ClubView} */ club) =>
    h("section", { class: "panel club-panel" }, h("h2", {}, club.title), drawScoreboard(club));
  keepAsking(ask, () => refill(place, clubs.map(panel)), signal);
}
