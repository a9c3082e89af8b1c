// A round's address holds the round itself and who played it, so a shared link opens on any server, for good.
import { END, MARK } from "../ui/links.js";
import { options } from "../ui/options.js";
import { nameSeats } from "../ui/players.js";
import { say, signed } from "../ui/words.js";

/**
 * @typedef {import("../device/matches.js").Player} Player
 * @typedef {import("../device/matches.js").Against} Against
 *
 * @typedef {object} Address
 * @property {string} code
 * @property {Player[]} players
 * @property {number} seat Whose side of the table it is seen from.
 * @property {number} [step] How many moves have been played.
 * @property {Against} [against]
 * @property {string} [table] Where the round is being played again.
 */

const LONGEST_NAME = 40;

/** @param {Address} address @param {"deal" | "retry" | "try"} [screen] The review, unless given. */
export function routeTo({ code, players, seat, step, table, against }, screen) {
  const fields = new URLSearchParams(players.flatMap(Object.entries));
  for (const [key, value] of Object.entries({ seat, step, table })) if (value) fields.set(key, `${value}`);
  if (against) fields.set("against", `${against.points} ${against.name}`);
  return ["#/review", screen, MARK, code, `${fields}&${END}`].filter(Boolean).join("/");
}

/** @param {string[]} path What follows the screen's name, as `readLink` gives it. @returns {Address} */
export function readAddress(path) {
  const [code, text] = path.slice(path[0] === MARK ? 1 : 0);
  const fields = new URLSearchParams(text);
  const whole = (/** @type {string} */ key) => Math.max(0, parseInt(`${fields.get(key)}`) || 0);
  const players = [...fields]
    .filter(([key]) => key === "name" || key === "bot")
    .map(([key, value]) => (key === "bot" && options.levels.includes(value) ? { bot: value } : person(value)));
  const [, points, name] = fields.get("against")?.match(/^(-?\d{1,3}) (.+)/) ?? [];
  const against = name ? { ...person(name), points: Number(points) } : undefined;
  return { code, players, seat: whole("seat"), step: whole("step"), table: fields.get("table") ?? undefined, against };
}

/** @param {Against} against */
export const sayAgainst = ({ name, points }) => say("deal.to_beat", { name, points: signed(points) });

/**
 * A link can be mistyped; what it says is made to fit its round.
 * @param {Address} address @param {import("./requests.js").Round} round @returns {Required<Omit<Address, "table" | "against">>}
 */
export const fitted = ({ code, players, seat, step = 0 }, round) => ({
  code,
  players: Array.from({ length: round.players }, (_, at) => players[at] ?? person("")),
  seat: seat < round.players ? seat : 0,
  step: Math.min(step, round.steps.length - 1),
});

/** @param {string} name */
const person = (name) => ({ name: [...name].slice(0, LONGEST_NAME).join("") });

/** @param {import("./requests.js").Replay} replay @returns {Player[]} */
export const playersIn = ({ names, levels }) => levels.map((bot, seat) => (bot ? { bot } : person(names[seat])));

/** @param {import("../generated/view.js").View} view @returns {Player[]} */
export const playersAt = ({ seats }) => seats.map(({ level, name }) => (level ? { bot: level } : person(name ?? "")));

/** @param {Player[]} players */
export const namesOf = (players) =>
  nameSeats(
    players.map((player, seat) => ("name" in player && player.name) || say("review.player", { number: seat + 1 })),
    players.map((player) => ("bot" in player ? player.bot : null)),
  );
