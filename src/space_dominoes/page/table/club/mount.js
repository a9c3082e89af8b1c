// All that a table gains from being a club's: its deadline, resigning and claiming, and the way to the next game.
import { keptView, watchKept } from "../../device/clubs.js";
import { whenAwake } from "../../hosts/clubs.js";
import { clearNotice, onNotice } from "../../hosts/push/push.js";
import { actionButton, refill } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h, set } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { namesOf } from "../../ui/players.js";
import { settle } from "../../ui/presses.js";
import { language, say, sayList } from "../../ui/words.js";
import { afterOwnMove } from "../frames.js";
import { loadClubs, refreshClub, refreshClubs } from "./follow.js";
import {
  accept,
  challenge,
  clubRoute,
  gamesThatWait,
  holdSeat,
  noteResultSeen,
  nudge,
  ownGame,
  sayTime,
} from "./games.js";
import { noticesOffer } from "./notices.js";
import { drawChallenge, drawForfeit } from "./panels.js";

/**
 * @typedef {import("./panels.js").ClubTable} ClubTable
 * @typedef {import("../live/table.js").LiveTable} LiveTable
 */

const HOUR = 3600;

/**
 * Such as "2 d" or "5 h".
 * @param {number} deadline
 */
function sayTimeLeft(deadline) {
  const hours = Math.max(1, Math.round((deadline - Date.now() / 1000) / HOUR));
  const [count, unit] = hours > 36 ? [Math.round(hours / 24), "day"] : [hours, "hour"];
  return new Intl.NumberFormat(language(), { style: "unit", unit, unitDisplay: "narrow" }).format(count);
}

/**
 * @param {ClubTable} view
 * @param {number} seat
 */
function deadlineMark({ club: { deadline, overdue }, turn }, seat) {
  if (seat !== turn || deadline === null) return null;
  const [late, title] = [overdue.includes(seat), say("club.until", { time: sayTime(deadline) })];
  return h(
    "span",
    { class: "seat-mark", "data-mark": late ? "hurry" : "clock", title },
    late ? say("club.late") : sayTimeLeft(deadline),
  );
}

/**
 * @param {LiveTable} live
 * @param {"resign" | "claim-match"} command
 * @param {string} [look]
 */
function endingButton(live, command, look) {
  const [label, question] = [say(`club.${command}`), say(`club.${command}.sure`)];
  async function send() {
    document.querySelector("dialog")?.close();
    if (await confirmDialog(label, question, label)) await live.untilAnswered(() => live.post(command));
  }
  return actionButton(say(`club.${command}.short`), send, look);
}

/**
 * @param {ClubTable} view
 * @param {string} [key]
 */
function nextGameLink({ id }, key = "club.next") {
  const waiting = gamesThatWait().filter(({ game }) => game.id !== id);
  if (!waiting.length) return null;
  const href = clubRoute(waiting[0].club.id, "game", waiting[0].game.id);
  return h("a", { id: "next-game", class: "button primary", href }, say(key, { count: waiting.length }));
}

/** @param {ClubTable} view */
function nudgeButton({ id, club, phase }) {
  const needed = keptView(`${club.id}`)?.tables.some((game) => game.id === id && game.needs_nudge);
  const message = phase === "lobby" ? "club.nudge.challenge" : "club.nudge.turn";
  return needed && actionButton(say("club.nudge"), () => nudge(`${club.id}`, id, message));
}

/** @param {ClubTable} view */
const clubLink = ({ club }) =>
  h(
    "a",
    { id: "leave", class: "button", href: club.id ? clubRoute(club.id) : "#/" },
    say(club.id ? "club.back" : "app.home"),
  );

/**
 * A club's table plays one match, so another is a new challenge.
 * @param {ClubTable} view
 */
function rematchButton({ club: { id, pace, days }, seats, terms, winners }) {
  const members = seats.flatMap(({ member, mine }) => (member && !mine ? [member] : []));
  const bots = seats.flatMap(({ level }) => level ?? []);

  /** If another player has asked first, this says yes to them. */
  async function again() {
    const club = await whenAwake(() => refreshClub(`${id}`, { brief: true }));
    const samePlayers = (/** @type {(number | null)[]} */ seated) =>
      seated.length === seats.length && members.every((member) => seated.includes(member));
    const asked = club.tables.find((game) => game.phase === "lobby" && game.pace === pace && samePlayers(game.members));
    await (asked ? accept(club, asked) : challenge(club.id, { ...terms, members, bots, pace, days }));
  }

  return id && Boolean(winners?.length) && actionButton(say("result.rematch"), again);
}

/**
 * What a player can do while the table waits for somebody else.
 * @param {LiveTable} live
 * @param {ClubTable} view
 */
function whileWaiting(live, view) {
  const { club, seat, turn, history } = view;
  const upToDate = view.round === live.view?.round && history.length === live.view.history.length;
  if (seat === null || turn === seat || !upToDate || club.deadline === null) return null;
  const late = club.overdue.length > 0 && !club.overdue.includes(seat);
  if (!late && club.pace !== "days") return null;
  const names = sayList(club.overdue.map((at) => namesOf(view)[at]));
  const status = late ? say("club.overdue", { names }) : say("club.until", { time: sayTime(club.deadline) });
  return [
    h("span", { role: "status" }, status),
    late ? endingButton(live, "claim-match") : null,
    nudgeButton(view),
    nextGameLink(view, late ? "club.next.short" : "club.next"),
  ];
}

/** @param {import("../page.js").Table} table */
export async function mount({ id, live, backlog, signal, slots, view: shown, onView }) {
  await loadClubs();
  if (signal.aborted) return;
  const panel = slots.lobby.appendChild(h("div", { class: "prose stack center club-table" }));
  const menu = slots.menu.appendChild(h("div", { class: "slot" }));
  const strip = h("div", { class: "club-waiting" });
  let asked = "";
  /** @type {string | undefined} */
  let tried;

  /** @param {ClubTable} view */
  function drawOnward(view) {
    const more = say(live.view?.club?.forfeit ? "club.go_on" : "result.next");
    const goOn = set(
      actionButton(more, () => backlog?.goOn(), "primary"),
      { id: "onward" },
    );
    refill(
      slots.onward,
      h(
        "div",
        { class: "row center onward" },
        view.winners ? [nextGameLink(view), rematchButton(view), clubLink(view)] : goOn,
      ),
    );
  }

  /** @param {ClubTable} view */
  function drawPanel(view) {
    if (view.club.forfeit) return drawForfeit(view, nextGameLink(view), rematchButton(view), clubLink(view));
    if (view.phase !== "lobby") return null;
    return [
      ...drawChallenge(view, live, nextGameLink(view), nudgeButton(view), clubLink(view)),
      view.club.id && noticesOffer(view.club.id),
    ];
  }

  function draw() {
    const view = /** @type {ClubTable} */ (shown());
    const { club, seat, seats, winners } = view;
    refill(panel, drawPanel(view));
    refill(menu, clubLink(view), seat !== null && !live.view?.winners && endingButton(live, "resign", "quiet"));
    menu.firstElementChild?.removeAttribute("id");
    drawOnward(view);
    if (club.pace === "days") seats.forEach((_, at) => refill(slots.seat(at), deadlineMark(view, at)));
    const waiting = !view.result && whileWaiting(live, view);
    refill(strip, waiting);
    if (!waiting) strip.remove();
    else if (!strip.isConnected) settle(slots.banner.appendChild(strip));
    if (winners && !document.hidden) noteResultSeen(id, club.id ?? undefined);
    // A member may have come by the table's own address, or on a device that did not yet have the seat.
    const own = !live.token && !winners && ownGame(id);
    if (!own || own.game.token === tried) return;
    tried = own.game.token;
    holdSeat(own.club, own.game);
  }

  /** The other games, and the icon's count, are asked for whenever this one stops or starts waiting. */
  function lookAround() {
    const now = `${[live.view?.phase, live.view?.turn]}`;
    if (now !== asked) refreshClubs();
    asked = now;
  }

  const takeDownNotice = () => document.hidden || clearNotice(id).catch(() => {});
  function comeBack() {
    if (document.hidden) return;
    takeDownNotice();
    refreshClubs();
    live.refresh().catch(() => {});
    draw();
  }

  const { redeals, phase } = shown();
  if (redeals && phase === "playing" && !afterOwnMove(shown())) toast(say("club.redealt"));
  onView(draw);
  watchKept(draw, signal);
  live.on("view", lookAround);
  lookAround();
  takeDownNotice();
  onNotice(comeBack, signal);
  document.addEventListener("visibilitychange", comeBack, { signal });
}
