// The lobby's list of players, in order of play, with the host's controls.
import { h, set } from "../core/dom.js";
import { say } from "../core/words.js";
import { anotherOpponent } from "../progress/ladder.js";
import { actionButton, attempt } from "../widgets/controls.js";
import { select } from "../widgets/forms.js";
import { iconButton } from "../widgets/icons.js";
import { avatar, levelOptions, namesOf } from "../widgets/players.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {(number | string)[]} Seating As the `seats` command takes it.
 */

const MOST_PLAYERS = 5;
const FIRST_BOT = "tips";

/** A table for friends has room for five until it starts. @param {Seating} taken */
export const withOpenSeats = (taken) => [...taken, ...Array(MOST_PLAYERS - taken.length).fill("open")];

/** @param {View} view */
export const takenSeats = ({ seats }) => seats.flatMap(({ kind }, seat) => (kind === "open" ? [] : [seat]));

/**
 * A player's planet, name and state.
 * @param {View} view @param {number} number @param {HTMLElement | false} [instead] of the name
 */
export function player(view, number, instead) {
  const seat = view.seats[number];
  const tags = [
    seat.mine && say("friends.you"),
    number === view.host && say("friends.host"),
    ["bot", "program"].includes(seat.kind) && say("friends.bot"),
    seat.away && say("friends.away"),
    seat.stand_in && say("friends.stood_in"),
  ];
  return [
    set(avatar(view, number), { "data-away": seat.away }),
    h(
      "span",
      { class: "friend-name" },
      instead || [
        h("bdi", {}, namesOf(view)[number]),
        h("small", { class: "muted" }, tags.filter(Boolean).join(" · ")),
      ],
    ),
  ];
}

/** @param {import("../net/live.js").LiveTable} live @param {View} view */
export function seatingRows(live, view) {
  const taken = takenSeats(view);
  // A row that looks the same is kept, so it must ask for the version when it is pressed.
  const reseat = (/** @type {Seating} */ seats) =>
    live.post("seats", { version: live.view?.version, seats: withOpenSeats(seats) });
  /** @type {(at: number, count: number, ...put: Seating) => unknown} */
  const change = (at, count, ...put) => reseat([...taken.slice(0, at), ...put, ...taken.slice(at + count)]);

  /** @param {number} at @param {string} level */
  function levelMenu(at, level) {
    const menu = select(levelOptions(), level, (chosen) => attempt(() => change(at, 1, `bot:${chosen}`))());
    return set(menu, { "aria-label": say("lobby.level", { number: at + 1 }) });
  }

  const rows = taken.map((number, at) => {
    const seat = view.seats[number];
    if (!view.can_host) return h("li", {}, player(view, number));
    const name = namesOf(view)[number];
    const earlier = iconButton(
      "previous",
      say("lobby.earlier", { name }),
      attempt(() => change(at - 1, 2, number, taken[at - 1])),
    );
    const remove = iconButton(
      "close",
      say("lobby.remove", { name }),
      attempt(() => change(at, 1)),
    );
    earlier.classList.add("friend-earlier");
    const menu = seat.level !== null && levelMenu(at, seat.level);
    return h(
      "li",
      {},
      player(view, number, menu),
      at > 0 && earlier,
      seat.mine || number === view.host ? h("span", { class: "friend-gap" }) : remove,
    );
  });
  const free = view.seats.length - taken.length;
  const levels = view.seats.map(({ level }) => level);
  const vacancy = h(
    "li",
    {},
    h("span", { class: "avatar", "data-away": true }),
    h("span", { class: "friend-name muted" }, say("lobby.room", { count: free })),
    view.can_host &&
      actionButton(say("lobby.add_bot"), () => reseat([...taken, `bot:${anotherOpponent(levels, FIRST_BOT)}`])),
  );
  return [...rows, free > 0 && vacancy];
}
