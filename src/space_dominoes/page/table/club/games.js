// A club's games: taking one's seat, challenging, answering, and what each is called.
import { changeMembership, keptViews, membershipOf } from "../../device/clubs.js";
import { saveTable } from "../../device/tables.js";
import { askClub, whenAwake } from "../../hosts/clubs.js";
import { SHARED_HOST } from "../../hosts/hosts.js";
import { askTable } from "../../hosts/tables.js";
import { nameSeats } from "../../ui/players.js";
import { language, say, sayList } from "../../ui/words.js";
import { sendReady } from "../live/create.js";
import { sendOnce } from "../live/seats.js";
import { shareText } from "../share/share.js";

/**
 * @typedef {import("../../generated/view.js").BriefClubView} BriefClubView
 * @typedef {import("../../generated/view.js").GameView} GameView
 * @typedef {import("../../generated/view.js").ResultView} ResultView
 * @typedef {{id: string, seat: number, token: string, slow: boolean}} Place
 */

/**
 * @param {string} id
 * @param {string[]} rest
 */
export const clubRoute = (id, ...rest) => ["#/club", id, ...rest].filter(Boolean).join("/");

/**
 * @param {string} club
 * @param {Place} place
 */
function keepPlace(club, { id, seat, token, slow }) {
  saveTable(id, { host: SHARED_HOST, tokens: { [seat]: token }, company: true, left: false, club, slow });
}

/**
 * Lets this device act at one of its member's tables.
 * @param {BriefClubView} club
 * @param {GameView | ResultView} game
 */
export function holdSeat(club, game) {
  const { id, members, token } = game;
  if (token)
    keepPlace(club.id, {
      id,
      token,
      seat: members.indexOf(club.member),
      slow: !("pace" in game) || game.pace === "days",
    });
}

/**
 * One of this device's games, in play or lately ended, as its club last told it.
 * @param {string} id
 */
export const ownGame = (id) =>
  keptViews()
    .flatMap((club) => [...club.tables, ...club.own_results].map((game) => ({ club, game })))
    .find(({ game }) => game.id === id);

/**
 * Says yes to a table's deal, with this browser's randomness.
 * @param {string} id
 * @param {string | undefined} token
 */
const agree = (id, token) =>
  whenAwake(async () => {
    const view = await askTable(id, "", { token });
    if (view.phase === "lobby") await sendReady(view);
  });

/**
 * @param {string} club
 * @param {{members: number[], pace: string} & Record<string, unknown>} body As for `POST /api/clubs/ID/tables`.
 */
export async function challenge(club, body) {
  const send = (/** @type {object} */ keyed) => whenAwake(() => askClub(club, "/tables", { body: keyed }));
  const place = await sendOnce(`challenge/${club}/${JSON.stringify(body)}`, body, send);
  keepPlace(club, { ...place, slow: body.pace === "days" });
  await agree(place.id, place.token);
  location.hash = `#/t/${place.id}`;
}

/**
 * @param {BriefClubView} club
 * @param {GameView} game One that names this member, or is open to any.
 */
export async function accept(club, game) {
  const seated = { id: game.id, seat: game.members.indexOf(club.member), token: ownGame(game.id)?.game.token };
  const place = game.token ? seated : await whenAwake(() => askClub(club.id, `/tables/${game.id}/join`, { body: {} }));
  keepPlace(club.id, { ...place, slow: game.pace === "days" });
  await agree(game.id, place.token);
  location.hash = `#/t/${game.id}`;
}

/** @param {GameView} game */
export const decline = ({ id }) =>
  whenAwake(() => askTable(id, "decline", { body: {}, token: ownGame(id)?.game.token }));

/**
 * @param {string} table
 * @param {string | null} [club]
 */
export function noteResultSeen(table, club = ownGame(table)?.club.id) {
  if (!club) return;
  const { seen = [] } = membershipOf(club) ?? {};
  if (!seen.includes(table)) changeMembership(club, { seen: [...seen, table] });
}

/** Of all this device's clubs, the most urgent first. */
export const gamesThatWait = () =>
  keptViews()
    .flatMap((club) => club.tables.filter((game) => game.your_turn).map((game) => ({ club, game })))
    .sort((a, b) => (a.game.deadline ?? 0) - (b.game.deadline ?? 0));

/**
 * The names of those who pass the test, by seat.
 * @param {Pick<GameView, "names" | "levels">} game
 * @param {(seat: number) => unknown} test
 */
export const sayPlayers = ({ names, levels }, test) =>
  sayList(nameSeats(names, levels).filter((_, seat) => (names[seat] || levels[seat]) && test(seat)));

/**
 * Such as "Fri 3 Jan, 18:30".
 * @param {number} time In seconds.
 */
export const sayTime = (time) =>
  new Intl.DateTimeFormat(language(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  }).format(time * 1000);

/**
 * Opens the phone's share sheet, with a message for a player who gets no notices.
 * @param {string} club
 * @param {string} table
 * @param {string} key Of the message's words.
 */
export async function nudge(club, table, key) {
  const text = `${say(key)} ${new URL(clubRoute(club, "game", table), location.href)}`;
  if (navigator.share) await navigator.share({ text }).catch(() => {});
  else await shareText(text, say("club.nudge"));
}
