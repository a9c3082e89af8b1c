// A club's table with no cards on it: a challenge that waits for its answers, or a match that was given up.
import { actionButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { namesOf, scoreOf } from "../../ui/players.js";
import { termList } from "../../ui/terms.js";
import { say, sayList } from "../../ui/words.js";
import { drawFace } from "./list.js";

/**
 * @typedef {import("../../generated/view.js").View & {club: {}}} ClubTable
 * @typedef {import("../../ui/dom.js").Leaf} Leaf
 */

/**
 * @param {ClubTable} view
 * @param {(seat: number) => string} note
 */
function seatList(view, note) {
  const names = namesOf(view);
  const rows = view.seats.map(({ kind, face }, seat) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        drawFace(face),
        h("bdi", {}, kind === "open" ? say("club.seat.open") : names[seat]),
        h("b", {}, note(seat)),
      ),
    ),
  );
  return h("ul", { class: "panel club-rows" }, rows);
}

/**
 * @param {ClubTable} view
 * @param {import("../live/table.js").LiveTable} live
 * @param {Leaf[]} onward
 */
export function drawChallenge(view, live, ...onward) {
  const { seats, seat, club, players, terms } = view;
  const asked = seat !== null && !seats[seat].ready;
  const note = (/** @type {number} */ at) =>
    seats[at].kind === "open" ? "" : say(seats[at].ready ? "club.seat.ready" : "club.seat.asked");
  const decline = () => live.untilAnswered(() => live.post("decline"));
  return [
    h("h1", {}, asked ? say("club.challenge.from", { name: namesOf(view)[0] }) : say("club.challenge.waiting")),
    h(
      "div",
      { class: "muted" },
      h("p", { class: "small" }, say(`club.pace.${club.pace}.about`, { count: club.days })),
      termList(terms, { players, friends: true }),
    ),
    seatList(view, note),
    h(
      "div",
      { class: "row center" },
      asked
        ? [actionButton(say("club.decline"), decline), actionButton(say("club.accept"), () => live.ready(), "primary")]
        : [...onward, seat !== null && actionButton(say("club.challenge.cancel"), decline, "quiet")],
    ),
  ];
}

/**
 * @param {ClubTable} view
 * @param {Leaf[]} onward
 */
export function drawForfeit(view, ...onward) {
  const { winners, seat, id, round, club } = view;
  const { how, seats } = /** @type {import("../../generated/view.js").Forfeited} */ (club.forfeit);
  const named = (/** @type {number[]} */ chosen) => ({
    names: sayList(chosen.map((at) => namesOf(view)[at])),
    count: chosen.length,
  });
  const outcome = `${winners}` === `${seat}` ? say("result.you_win") : say("result.winners", named(winners ?? []));
  return [
    h("h1", {}, how === "declined" ? say("club.ended.off") : outcome),
    h("p", { class: "muted" }, say(`club.ended.${how}${seats.includes(seat ?? -1) ? ".you" : ""}`, named(seats))),
    how !== "declined" && seatList(view, (at) => scoreOf(view, at)),
    h(
      "div",
      { class: "row center" },
      ...onward,
      round > 0 && h("a", { class: "button quiet", href: `#/review/table/${id}/1/${round}` }, say("result.review")),
    ),
  ];
}
