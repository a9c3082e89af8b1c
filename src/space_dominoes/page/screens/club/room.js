// A club's page: one's games, the ladder, today's deal and the latest results.
import { isAsleep } from "../../hosts/clubs.js";
import { failedWith } from "../../hosts/transport.js";
import { drawScoreboard } from "../../table/club/daily.js";
import { keepAsking, refreshClub } from "../../table/club/follow.js";
import { clubRoute, holdSeat, sayPlayers } from "../../table/club/games.js";
import { drawFace, gameRows, refillGames, sayScores, wakingNote } from "../../table/club/list.js";
import { noticesOffer } from "../../table/club/notices.js";
import { shareLink } from "../../table/share/share.js";
import { actionButton, refill } from "../../ui/controls.js";
import { fill, h, set } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { language, say } from "../../ui/words.js";
import { openChallenge } from "./challenge.js";
import { openMember, openSettings, sayRecord } from "./members.js";

/**
 * @typedef {import("../../generated/view.js").ClubView} ClubView
 *
 * @typedef {object} Room
 * @property {ClubView} club The latest view.
 * @property {() => Promise<boolean>} refresh
 */

/**
 * @param {string} key
 * @param {import("../../ui/dom.js").Child[]} children
 */
const panel = (key, ...children) =>
  h("section", { class: `panel club-panel ${key.replace(".", "-")}` }, h("h2", {}, say(key)), ...children);

/** @param {Room} room */
function drawLadder(room) {
  const { members, member: me, against } = room.club;
  const rows = members.map(({ member, name, face, rating, played, won }) => {
    const record = against.find((each) => each.member === member);
    const own = member === me && say("friends.you");
    const note = record
      ? say("club.you_against", { record: sayRecord(record) })
      : played
        ? say("club.won", { won, count: played })
        : say("club.unrated");
    const who = h(
      "span",
      { class: "member-name" },
      h("bdi", {}, name),
      own && ` (${own})`,
      h("small", { class: "muted" }, note),
    );
    const play =
      !own &&
      set(
        actionButton(say("club.play"), () => openChallenge(room.club, [member])),
        { "aria-label": say("club.play_with", { name }) },
      );
    return h(
      "li",
      { "data-member": member },
      h("button", { onclick: () => openMember(room, member) }, drawFace(face), who, played > 0 && h("b", {}, rating)),
      play || h("span", { class: "button in-line" }, say("club.play")),
    );
  });
  return h("ol", { class: "club-rows" }, rows);
}

/**
 * @param {ClubView} club
 * @param {import("../../generated/view.js").ResultView} game
 */
function drawResult(club, game) {
  const { id, ranks, faces, members, rounds, ending, rated, at } = game;
  const [winners, losers] = [true, false].map((won) => sayPlayers(game, (seat) => (ranks[seat] === 1) === won));
  const count = ranks.filter((rank) => rank === 1).length;
  const notes = [
    new Intl.DateTimeFormat(language(), { day: "numeric", month: "short" }).format(at * 1000),
    sayScores(game, Number(members[ranks.indexOf(1)])),
    ending !== "played" && say(`club.result.${ending}`),
    !rated && say("club.result.unrated"),
  ];
  const text = h(
    "span",
    { class: "member-name" },
    say(losers ? "club.result.beat" : "club.result.tie", { winners, losers, count }),
    h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
  );
  const face = drawFace(faces[ranks.indexOf(1)]);
  if (!rounds) return h("li", {}, h("div", {}, face, text));
  const link = {
    href: `#/review/table/${id}/1/1`,
    title: say("club.result.review"),
    onclick: () => holdSeat(club, game),
  };
  return h("li", {}, h("a", link, face, text, icon("chart")));
}

/** @param {ClubView} club */
const tournamentRows = ({ tournaments }) =>
  tournaments.map(({ id, title }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `#/tournament/${id}` },
        icon("trophy"),
        h("span", {}, h("b", {}, title), h("small", {}, say("club.tournament"))),
      ),
    ),
  );

/**
 * @param {HTMLElement} root
 * @param {ClubView} first
 * @param {AbortSignal} signal
 */
export function showRoom(root, first, signal) {
  /** @type {Room} */
  const room = { club: first, refresh };
  const [title, start, games] = [h("h1"), h("div", { class: "stack" }), h("div", { class: "unfinished club-games" })];
  const [ladder, daily, results] = [h("div"), h("div", { class: "stack" }), h("div")];
  const invite = () => shareLink(clubRoute(first.id, room.club.invitation), say("club.invite"));

  async function refresh() {
    try {
      room.club = await refreshClub(first.id);
      draw();
    } catch (error) {
      if (failedWith(error, "not_a_member", "no_such_club") && !signal.aborted)
        dispatchEvent(new HashChangeEvent("hashchange"));
      return !isAsleep(error);
    }
    return true;
  }

  function draw(waking = false) {
    const { club } = room;
    const [alone, { urgent, others }] = [club.members.length < 2, gameRows([club], refresh)];
    refill(title, club.title);
    refill(
      start,
      wakingNote(waking),
      alone && h("p", { class: "muted" }, say("club.alone")),
      h(
        "div",
        { class: "club-start" },
        !alone && actionButton(say("club.new_game"), () => openChallenge(room.club, []), "primary"),
        actionButton(say("club.invite"), invite, alone ? "primary" : ""),
      ),
      noticesOffer(club.id),
    );
    refillGames(games, h("ul", {}, urgent, tournamentRows(club), others));
    refill(ladder, drawLadder(room));
    refill(
      daily,
      drawScoreboard(club),
      !club.daily_played && h("a", { class: "button", href: "#/daily" }, say("club.daily.play")),
    );
    refill(
      results,
      club.results.length
        ? h(
            "ol",
            { class: "club-rows" },
            club.results.map((game) => drawResult(club, game)),
          )
        : h("p", { class: "muted" }, say("club.results.none")),
    );
  }

  draw();
  fill(
    root,
    h(
      "div",
      { class: "club-room" },
      h(
        "div",
        { class: "club-title" },
        title,
        iconButton("menu", say("club.settings"), () => openSettings(room)),
      ),
      h("div", { class: "stack" }, start, games, panel("club.ladder", ladder)),
      h("div", { class: "stack" }, panel("home.daily", daily), panel("club.results", results)),
    ),
  );
  keepAsking(refresh, draw, signal);
}
