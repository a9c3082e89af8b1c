// The lobby's list of players, in order of play, with the host's controls.
import { anotherOpponent } from "../../history/ladder.js";
import { ApiError, failedWith } from "../../hosts/transport.js";
import { actionButton, attempt } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h, set } from "../../ui/dom.js";
import { select } from "../../ui/forms.js";
import { iconButton } from "../../ui/icons.js";
import { avatar, levelOptions, namesOf, nameTag } from "../../ui/players.js";
import { say } from "../../ui/words.js";

/**
 * @typedef {import("../../generated/view.js").View} View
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
    number === view.host && !view.club && say("friends.host"),
    ["bot", "program"].includes(seat.kind) && say("friends.bot"),
    seat.away && say("friends.away"),
    seat.stand_in && say("friends.stood_in"),
  ];
  return [
    set(avatar(view, number), { "data-away": seat.away }),
    h(
      "span",
      { class: "friend-name" },
      instead || [nameTag(namesOf(view), number), h("small", { class: "muted" }, tags.filter(Boolean).join(" · "))],
    ),
  ];
}

/**
 * A host's command in the lobby. Each guest who gets ready raises the version, so it is made afresh until it is taken.
 * @param {import("../live/table.js").LiveTable} live @param {string} command @param {(view: View) => object | false} body
 */
export async function arrange(live, command, body) {
  for (let view = /** @type {View} */ (live.view); ; view = await live.refresh()) {
    const fields = body(view);
    if (!fields) throw new ApiError({ code: "stale_version" }, 409);
    try {
      return await live.post(command, { version: view.version, ...fields });
    } catch (error) {
      if (!failedWith(error, "stale_version")) throw error;
    }
  }
}

/** @param {import("../live/table.js").LiveTable} live @param {View} view */
export function seatingRows(live, view) {
  const taken = takenSeats(view);
  /** Those who have sat down since are kept. @type {(at: number, count: number, ...put: Seating) => unknown} */
  const change = (at, count, ...put) =>
    arrange(live, "seats", (now) => {
      const seats = /** @type {Seating} */ (takenSeats(now));
      const same = taken.every((seat, nth) => seats[nth] === seat && now.names[seat] === view.names[seat]);
      seats.splice(at, count, ...put);
      return same && seats.length <= MOST_PLAYERS && { seats: withOpenSeats(seats) };
    });

  /** @param {number} at @param {string} name */
  async function remove(at, name) {
    const [title, isBot] = [say("lobby.remove", { name }), view.seats[taken[at]].kind === "bot"];
    if (isBot || (await confirmDialog(title, say("lobby.remove_sure", { name }), say("lobby.remove_yes"))))
      await change(at, 1);
  }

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
    const cross = iconButton(
      "close",
      say("lobby.remove", { name }),
      attempt(() => remove(at, name)),
    );
    earlier.classList.add("friend-earlier");
    const menu = seat.level !== null && levelMenu(at, seat.level);
    return h(
      "li",
      {},
      player(view, number, menu),
      at > 0 && earlier,
      seat.mine || number === view.host ? h("span", { class: "friend-gap" }) : cross,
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
      actionButton(say("lobby.add_bot"), () => change(MOST_PLAYERS, 0, `bot:${anotherOpponent(levels, FIRST_BOT)}`)),
  );
  return [...rows, free > 0 && vacancy];
}
