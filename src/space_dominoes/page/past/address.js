// A round's address holds the round itself and who played it, so a shared link opens on any server, for good.
import { options } from "../core/options.js";
import { say } from "../core/words.js";
import { nameSeats } from "../widgets/players.js";

/**
 * @typedef {{name: string} | {bot: string}} Player
 *
 * @typedef {object} Address
 * @property {string} code
 * @property {Player[]} players
 * @property {number} seat Whose side of the table it is seen from.
 * @property {number} [step] How many moves have been played.
 * @property {string} [table] Where the round is being played again.
 */

const LONGEST_NAME = 40;

/** @param {Address} address @param {"deal" | "retry"} [screen] The review, unless given. */
export function routeTo({ code, players, seat, step, table }, screen) {
  const fields = new URLSearchParams(players.flatMap(Object.entries));
  for (const [key, value] of Object.entries({ seat, step, table })) if (value) fields.set(key, `${value}`);
  return ["#/review", screen, code, `${fields}`].filter(Boolean).join("/");
}

/** @param {string[]} path What follows the screen's name. @returns {Address} */
export function readAddress([code, text]) {
  const fields = new URLSearchParams(text);
  const whole = (/** @type {string} */ key) => Math.max(0, parseInt(`${fields.get(key)}`) || 0);
  const players = [...fields]
    .filter(([key]) => key === "name" || key === "bot")
    .map(([key, value]) => (key === "bot" && options.levels.includes(value) ? { bot: value } : person(value)));
  return { code, players, seat: whole("seat"), step: whole("step"), table: fields.get("table") ?? undefined };
}

/**
 * A link can be cut short or mistyped; what it says is made to fit its round.
 * @param {Address} address @param {import("./requests.js").Round} round @returns {Required<Omit<Address, "table">>}
 */
export const fitted = ({ code, players, seat, step = 0 }, round) => ({
  code,
  players: Array.from({ length: round.players }, (_, at) => players[at] ?? person("")),
  seat: seat < round.players ? seat : 0,
  step: Math.min(step, round.steps.length - 1),
});

/** @param {string} name */
const person = (name) => ({ name: [...name].slice(0, LONGEST_NAME).join("") });

/** A record names a built-in bot by its level. @param {string[]} names @returns {Player[]} */
export const playersNamed = (names) =>
  names.map((name) => (options.levels.includes(name) ? { bot: name } : person(name)));

/** @param {import("../generated/view.js").View} view @returns {Player[]} */
export const playersAt = ({ seats }) => seats.map(({ level, name }) => (level ? { bot: level } : person(name ?? "")));

/** @param {Player[]} players */
export const namesOf = (players) =>
  nameSeats(
    players.map((player, seat) => ("name" in player && player.name) || say("review.player", { number: seat + 1 })),
    players.map((player) => ("bot" in player ? player.bot : null)),
  );
