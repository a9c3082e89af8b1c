// A table before its first deal: who is here, how to invite more, and the start.
import { failedWith } from "../../hosts/transport.js";
import { actionButton, attempt, nameForm, refill } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { folded } from "../../ui/forms.js";
import { namesOf } from "../../ui/players.js";
import { settle } from "../../ui/presses.js";
import { termFields, termList } from "../../ui/terms.js";
import { say } from "../../ui/words.js";
import { takeSeat } from "../live/seats.js";
import { linkPanel } from "../share/share.js";
import { askForCode, issueCode } from "./codes.js";
import { leave } from "./people.js";
import { arrange, seatingRows, takenSeats } from "./seating.js";

/**
 * @typedef {import("../live/table.js").LiveTable} LiveTable
 * @typedef {import("../../generated/view.js").View} View
 */

/** @param {LiveTable} live @param {View} view */
function startControl(live, view) {
  const status = (/** @type {string} */ key) =>
    h("p", { role: "status" }, say(key, { name: namesOf(view)[view.host ?? 0] }));
  if (view.clock) return status("lobby.dealing");
  if (!view.can_host) return status(view.seat === null ? "lobby.watching" : "lobby.waiting");
  const count = takenSeats(view).length;
  if (count < 2) return status("lobby.alone");
  return actionButton(say("lobby.start", { count }), () => live.ready("start"), "primary big");
}

/** @param {LiveTable} live @param {View} view */
function ownControls(live, { seat }) {
  if (seat === null) return actionButton(say("code.have"), () => askForCode(live), "quiet");
  return [
    actionButton(say("net.move_seat"), () => issueCode(live, seat), "quiet"),
    actionButton(say("lobby.leave"), () => leave(live), "quiet"),
  ];
}

/** @param {LiveTable} live */
const joinForm = (live) =>
  nameForm(say("lobby.join"), (name) => live.untilAnswered(() => takeSeat(live.id, "join", { name })));

/** The host's form for the terms. It is drawn again only for a change that someone else made. @param {LiveTable} live */
function createTermsForm(live) {
  const element = folded(say("lobby.terms"));
  /** @type {import("../../ui/terms.js").Terms | undefined} */
  let chosen;
  let unsent = 0;

  /** @param {import("../../ui/terms.js").Terms} terms */
  async function send(terms) {
    chosen = terms;
    unsent++;
    await arrange(live, "settings", () => ({ ...chosen })).catch(report);
    unsent--;
    draw(/** @type {View} */ (live.view));
  }

  /** @param {View} view */
  function draw({ terms, can_host: canHost }) {
    element.hidden = !canHost;
    if (unsent || JSON.stringify(terms) === JSON.stringify(chosen)) return;
    fill(element.children[1], termFields((chosen = terms), { friends: true }, send));
  }

  return { element, draw };
}

/** @param {LiveTable} live */
export function createLobby(live) {
  const [title, subtitle, join] = [h("h1"), h("div"), joinForm(live)];
  const list = h("ul", { class: "friends", "aria-label": say("lobby.players") });
  const [start, own] = [h("div", { class: "lobby-start" }), h("div", { class: "row center" })];
  const invite = h(
    "section",
    { class: "panel lobby-invite" },
    h("h2", {}, say("lobby.invite")),
    linkPanel(`#/t/${live.id}`),
  );
  const players = h("section", { class: "panel" }, h("h2", {}, say("lobby.players")), list);
  const terms = createTermsForm(live);
  const lobby = h(
    "div",
    { class: "lobby" },
    h("div", { class: "lobby-title" }, title, subtitle),
    invite,
    h("div", { class: "stack" }, join, players, terms.element, own),
    start,
  );
  // A guest is ready on sitting down, so that the host's start is the only click.
  const getReady = attempt(() =>
    live.ready().catch((error) => failedWith(error, "bad_token") || Promise.reject(error)),
  );
  let seating = "";

  /** @param {View} view */
  function draw(view) {
    if (view.phase !== "lobby") return;
    title.textContent =
      view.host === null ? say("friends.title") : say("lobby.title", { name: namesOf(view)[view.host] });
    refill(subtitle, termList(view.terms, { friends: true, players: Math.max(takenSeats(view).length, 2) }));
    terms.draw(view);
    join.hidden = view.seat !== null || takenSeats(view).length === view.seats.length;
    lobby.classList.toggle("guest", view.seat !== view.host);
    refill(list, seatingRows(live, view));
    refill(start, join.hidden && startControl(live, view));
    refill(own, ownControls(live, view));
    if (seating !== `${view.names}`) [list, start].forEach(settle);
    seating = `${view.names}`;
    if (view.seat !== null && view.seat !== view.host && !view.seats[view.seat].ready) getReady();
  }

  return { element: lobby, draw };
}
