// A member's games as a list, for Home and for the club's page. Those that wait for the member come first.
import { keptViews, membershipOf } from "../../device/clubs.js";
import { memberships } from "../../device/entries.js";
import { actionButton, refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { settle } from "../../ui/presses.js";
import { termList } from "../../ui/terms.js";
import { say, signed } from "../../ui/words.js";
import { keepAsking, loadClubs, refreshClubs } from "./follow.js";
import { accept, clubRoute, decline, sayPlayers, sayTime } from "./games.js";

/**
 * @typedef {import("../../generated/view.js").BriefClubView} BriefClubView
 * @typedef {import("../../generated/view.js").GameView} GameView
 * @typedef {import("../../generated/view.js").ResultView} ResultView
 */

const MOST_ON_HOME = 4;

/** @param {string | null | undefined} face */
export const drawFace = (face) => h("span", { class: "member-face", "aria-hidden": true }, face ?? icon("people"));

/**
 * With the member's own first.
 * @param {GameView | ResultView} game
 * @param {number} member
 */
export function sayScores({ scores, members }, member) {
  const own = Math.max(members.indexOf(member), 0);
  const ordered = [scores[own], ...scores.filter((_, seat) => seat !== own)];
  return ordered.map((score) => (scores.length > 2 ? signed(score) : score)).join("\u00a0:\u00a0");
}

/**
 * @param {BriefClubView} club
 * @param {GameView | ResultView} game
 * @param {string} note
 * @param {boolean} urgent
 * @param {import("../../ui/dom.js").Child[]} more
 */
function row({ id, member }, game, note, urgent, ...more) {
  const isOther = (/** @type {number} */ seat) => game.members[seat] !== member;
  const text = [
    h("b", {}, sayPlayers(game, isOther) || say("club.game.open")),
    h("small", { "data-wish": urgent }, note),
  ];
  const face = drawFace(game.faces.find((each, seat) => each && isOther(seat)));
  return h(
    "li",
    { "data-game": game.id },
    h("a", { href: clubRoute(id, "game", game.id) }, face, h("span", {}, text)),
    ...more,
  );
}

/**
 * The terms are shown before the answer, as the deal may come with it.
 * @param {BriefClubView} club
 * @param {GameView} game
 * @param {() => unknown} refresh
 */
function challengeRow(club, game, refresh) {
  const [invited, pace] = [Boolean(game.token), say(`club.pace.${game.pace}`)];
  const answers = h(
    "div",
    { class: "answers" },
    termList(/** @type {any} */ (game.terms), { players: game.members.length, friends: true }),
    invited && actionButton(say("club.decline"), () => decline(game).finally(refresh), "quiet"),
    actionButton(say("club.accept"), () => accept(club, game).finally(refresh), "primary"),
  );
  return row(
    club,
    game,
    `${say(invited ? "club.game.challenge" : "club.game.seeks", { name: game.names[0] })} · ${pace}`,
    true,
    answers,
  );
}

/**
 * @param {BriefClubView} club
 * @param {GameView} game
 */
function gameRow(club, game) {
  const names = sayPlayers(game, (seat) => game.waiting_for.includes(game.members[seat] ?? 0));
  if (game.phase === "lobby")
    return row(club, game, say(names ? "club.game.unanswered" : "club.game.for_anyone"), false);
  const scores = sayScores(game, club.member);
  if (game.your_turn)
    return row(
      club,
      game,
      say(game.overdue ? "club.game.late" : "club.game.yours", { time: sayTime(Number(game.deadline)) }),
      true,
    );
  if (game.overdue) return row(club, game, say("club.game.claimable"), true);
  return row(club, game, names ? `${say("club.game.theirs", { names })} · ${scores}` : scores, false);
}

/**
 * @param {BriefClubView[]} clubs
 * @param {() => unknown} refresh
 */
export function gameRows(clubs, refresh) {
  const games = clubs.flatMap((club) => [...club.tables, ...club.challenges].map((game) => ({ club, game })));
  games.sort(
    (a, b) => Number(b.game.your_turn) - Number(a.game.your_turn) || (a.game.deadline ?? 0) - (b.game.deadline ?? 0),
  );
  const results = clubs.flatMap((club) =>
    club.own_results
      .filter(({ id }) => !membershipOf(club.id)?.seen?.includes(id))
      .map((game) => row(club, game, say(game.ending === "declined" ? "club.game.declined" : "club.game.ended"), true)),
  );
  /** @param {(game: GameView) => unknown} test */
  const rowsOf = (test) =>
    games
      .filter(({ game }) => test(game))
      .map(({ club, game }) =>
        game.phase === "lobby" && (game.your_turn || !game.token)
          ? challengeRow(club, game, refresh)
          : gameRow(club, game),
      );
  return {
    urgent: [...rowsOf((game) => game.your_turn || game.overdue), ...results, ...rowsOf((game) => !game.token)],
    others: rowsOf((game) => game.token && !game.your_turn && !game.overdue),
  };
}

/** @param {boolean} waking */
export const wakingNote = (waking) =>
  waking && h("p", { class: "waking muted small", role: "status" }, say("app.waking"));

/** @param {import("../../device/clubs.js").Membership} membership */
function clubRow({ id, title, refused }) {
  const club = keptViews().find((each) => each.id === id);
  const count = club?.tables.length ?? 0;
  const note = refused ? say("club.refused") : count ? say("club.in_play", { count }) : say("club.row");
  const text = h("span", {}, h("b", {}, title ?? say("club.title")), h("small", {}, note));
  return h("li", {}, h("a", { href: clubRoute(id) }, drawFace(null), text));
}

export const clubRows = () => memberships.read().map(clubRow);

/**
 * Redraws a list. If its rows have moved, a finger that was on its way does not press another.
 * @param {HTMLElement} list
 * @param {import("../../ui/dom.js").Child[]} children
 */
export function refillGames(list, ...children) {
  const order = () => `${[...list.querySelectorAll("li > a")].map((link) => link.getAttribute("href"))}`;
  const before = order();
  refill(list, ...children);
  if (before && order() !== before) settle(list.parentElement ?? list);
}

/** @param {AbortSignal} signal */
export async function homeList(signal) {
  await loadClubs();
  const section = h("section", { class: "unfinished club-games", "aria-label": say("club.games") });
  let most = MOST_ON_HOME;

  function draw(waking = false) {
    const { urgent } = gameRows(keptViews(), refreshClubs);
    const showAll = () => {
      most = Infinity;
      draw();
    };
    refillGames(
      section,
      h("ul", {}, urgent.slice(0, most)),
      urgent.length > most && actionButton(say("club.all", { count: urgent.length }), showAll, "quiet"),
      h("ul", {}, clubRows()),
      wakingNote(waking),
    );
  }

  draw();
  keepAsking(refreshClubs, draw, signal);
  return section;
}
