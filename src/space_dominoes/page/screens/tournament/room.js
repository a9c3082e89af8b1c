// A tournament's own screen: joining, what happens next, the standings and the deals that have been played.
import { savedTournament, saveTournament } from "../../device/tournaments.js";
import { tournamentDeal } from "../../fair/tournament.js";
import { sendOnce } from "../../table/live/seats.js";
import { linkPanel, shareLink } from "../../table/share/share.js";
import { actionButton, nameForm, refill } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { folded } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { settle } from "../../ui/presses.js";
import { language, say } from "../../ui/words.js";
import {
  countdown,
  isScored,
  lineWarning,
  pairings,
  sayScore,
  sayStage,
  sayWinners,
  standings,
  stayAwake,
} from "./lists.js";
import { askTournament, ownRow, releasedDeals, routeOf, tournamentPath } from "./live.js";
import { entrantButton, organiserControls, showRemoved } from "./organiser.js";

/**
 * @typedef {import("../../generated/view.js").TournamentView} TournamentView
 * @typedef {import("./live.js").LiveTournament} LiveTournament
 */

/** @param {LiveTournament} live @param {string} name */
async function join(live, name) {
  const { token } = await sendOnce(`enter/${live.id}`, { name }, (body) => askTournament(live.id, "join", { body }));
  saveTournament(live.id, { token, removed: false });
  await live.refresh();
}

/** What this device should expect next. @param {LiveTournament} live @param {TournamentView} view */
function news(live, view) {
  const [{ id, phase, table, closed, commitment }, me] = [view, ownRow(view)];
  const line = (/** @type {string} */ key, params = {}) => h("p", {}, say(`tournament.news.${key}`, params));
  if (phase === "over") return [isScored(view) && icon("trophy"), h("h2", { class: "champion" }, sayWinners(view))];
  if (!me) return [savedTournament(id).removed && line("removed"), !commitment && line("entries_closed")];
  const own = view.pairings.findIndex(({ entrants }) => entrants.includes(me.entrant));
  const seatWaits = phase === "playing" && !closed && own >= 0 && view.finished[own] < view.deals;
  if (me.left) {
    const comeBack = () => live.send("ready", savedTournament(id).token);
    const label = say(seatWaits ? "tournament.come_back.now" : "tournament.come_back");
    return [line("left"), (seatWaits || commitment !== null) && actionButton(label, comeBack, "primary")];
  }
  if (phase !== "playing") return line(phase, { name: me.name });
  if (closed) return line("closed");
  if (table)
    return h("a", { class: "button primary", href: routeOf(id, "table", table.id) }, say("tournament.to_table"));
  if (seatWaits) return line("next_deal");
  return own >= 0 ? line("waiting", { count: view.tables_playing }) : line(commitment ? "late" : "no_seat");
}

/** On a phone, one's own row may be far down the standings. @param {TournamentView} view */
function ownPlace(view) {
  const me = ownRow(view);
  if (!me || !isScored(view)) return null;
  const params = { rank: me.rank, count: view.listed, score: sayScore(me.score) };
  return h("strong", {}, say("tournament.your_place", params));
}

/**
 * A large field's phones are sent only the leaders, until they ask for more.
 * @param {LiveTournament} live
 * @param {TournamentView} view
 */
function showAllButton(live, { standings: rows, listed }) {
  const showAll = () => {
    live.whole = true;
    return live.refresh();
  };
  return rows.length < listed && actionButton(say("tournament.show_all", { count: listed }), showAll, "quiet");
}

/** @param {TournamentView} view */
function playedDeals(view) {
  const { id } = view;
  const released = releasedDeals(view);
  /** @param {number[]} which */
  const link = ([stage, deal]) => {
    const state = tournamentDeal(id, stage, deal).verdict?.state ?? "unchecked";
    const mark = state !== "unchecked" && icon(state === "fair" ? "check" : "close");
    const attributes = { class: "button", href: routeOf(id, "deal", stage, deal), "data-deal": state };
    return h("a", { ...attributes, title: say(`fair.${state}`) }, say("tournament.deal", { deal }), mark);
  };
  const stages = [...new Set(released.map(([stage]) => stage))].map((stage) =>
    h(
      "div",
      { class: "row" },
      h("h3", { class: "muted" }, say("tournament.stage", { stage })),
      released.filter(([each]) => each === stage).map(link),
    ),
  );
  const about = h("p", { class: "muted small" }, say("tournament.deals.about"));
  return stages.length > 0 && [h("h2", {}, say("tournament.deals")), about, ...stages];
}

/** @param {LiveTournament} live @param {TournamentView} view */
function extras(live, view) {
  const [{ id, phase }, { token, organiser }] = [view, savedTournament(view.id)];
  const file = (/** @type {string} */ path, /** @type {string} */ key) =>
    h("a", { class: "button quiet", href: tournamentPath(id, path), download: true }, icon("download"), say(key));
  // A spreadsheet expects the separator that its own region uses.
  const separator = (0.5).toLocaleString(navigator.language).includes(",") ? ";" : ",";
  /** @param {string} key @param {string} secret */
  const move = (key, secret) => async () => {
    const dialog = await shareLink(routeOf(id, "as", secret), say(key));
    dialog.lastElementChild?.prepend(h("p", {}, say("tournament.move.about")));
  };
  const leave = async () => {
    const label = say("tournament.leave");
    if (await confirmDialog(label, say("tournament.leave.sure"), label)) await live.send("leave", token);
  };
  /** @param {string} key @param {() => unknown} action */
  const quiet = (key, action) => actionButton(say(key), action, "quiet");
  const going = phase !== "over";
  return [
    releasedDeals(view).length > 0 && [
      file(`standings?separator=${separator}`, "tournament.csv"),
      file("records", "tournament.records"),
    ],
    quiet("tournament.share", () => shareLink(routeOf(id), view.title)),
    going && token && quiet("tournament.move", move("tournament.move", token)),
    going && organiser && quiet("tournament.move.organiser", move("tournament.move.organiser", organiser)),
    going && organiser && quiet("tournament.removed", () => showRemoved(live)),
    going && !token && h("a", { class: "button quiet", href: routeOf(id, "claim") }, say("tournament.claim")),
    going && ownRow(view)?.left === false && quiet("tournament.leave", leave),
  ];
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {LiveTournament} live */
export function showRoom(root, signal, live) {
  const organises = Boolean(savedTournament(live.id).organiser);
  const panel = (/** @type {string} */ kind) => h("section", { class: `panel stack ${kind}` });
  const [title, stage] = [h("h1"), h("span")];
  const [status, ranks, tables, deals] = ["news center", "ranks", "tables", "deals"].map(panel);
  const [invitation, entry] = [panel("invitation"), h("div", { class: "entry" })];
  const [controls, more] = [h("div", { class: "row controls" }), h("div", { class: "row center more" })];
  const room = h(
    "div",
    { class: "room" },
    h("header", {}, title, h("p", { class: "muted" }, stage, " ", countdown(live, signal)), lineWarning(live, signal)),
    h("div", { class: "stack" }, controls, status, invitation, entry, ranks),
    h("div", { class: "stack" }, tables, deals),
    more,
  );
  let shape = "";

  /** Forms and the QR code are drawn once, so that nothing typed is lost. @param {TournamentView} view */
  function drawInvitation({ id, phase, entrant, commitment }) {
    const [inviting, open] = [organises && phase === "signup", entrant === null && commitment !== null];
    const wanted = `${[inviting, open, phase, language()]}`;
    if (shape === wanted) return;
    if (shape) settle(room);
    shape = wanted;
    fill(invitation, inviting && linkPanel(routeOf(id)));
    if (open && entry.firstChild && entry.lang === language()) return;
    const form = nameForm(say("tournament.join"), (name) => join(live, name));
    const about = h("p", { class: "muted small center" }, say("tournament.about"));
    entry.lang = language();
    fill(entry, open && (organises ? folded(say("tournament.join_too"), form) : [form, about]));
  }

  /** @param {TournamentView} view */
  function draw(view) {
    document.title = `${view.title} · ${say("app.name")}`;
    refill(title, view.title);
    refill(stage, sayStage(view));
    drawInvitation(view);
    refill(controls, organises && organiserControls(live, view));
    refill(status, news(live, view), ownPlace(view));
    const manages = organises && view.phase !== "over";
    refill(ranks, standings(view, manages ? (row) => entrantButton(live, row) : undefined), showAllButton(live, view));
    refill(tables, view.phase === "playing" && pairings(view));
    refill(deals, playedDeals(view));
    refill(more, extras(live, view));
  }

  status.ariaLive = "polite";
  fill(root, room);
  live.watch(draw, signal);
  if (live.view?.phase !== "over") stayAwake(signal);
  return () => live.view && draw(live.view);
}
