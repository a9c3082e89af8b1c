// A table before its first deal: who is here, how to invite more, and the start.
import { h } from "../core/dom.js";
import { settle } from "../core/presses.js";
import { say } from "../core/words.js";
import { askTable } from "../net/api.js";
import { sendReady } from "../net/create.js";
import { saveTable } from "../net/saved.js";
import { actionButton, attempt, nameForm, refill } from "../widgets/controls.js";
import { linkPanel } from "../widgets/share.js";
import { termList } from "../widgets/terms.js";
import { askForCode, issueCode } from "./codes.js";
import { leave } from "./people.js";
import { seatingRows, takenSeats } from "./seating.js";

/**
 * @typedef {import("../net/live.js").LiveTable} LiveTable
 * @typedef {import("../generated/view.js").View} View
 */

/** @param {LiveTable} live @param {View} view */
function startControl(live, view) {
  const status = (/** @type {string} */ key) =>
    h("p", { role: "status" }, say(key, { name: view.names[view.host ?? 0] }));
  if (view.clock) return status("lobby.dealing");
  if (!view.can_host) return status(view.seat === null ? "lobby.watching" : "lobby.waiting");
  const count = takenSeats(view).length;
  if (count < 2) return status("lobby.alone");
  return actionButton(
    say("lobby.start", { count }),
    () => sendReady(/** @type {View} */ (live.view), "start"),
    "primary big",
  );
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
  nameForm(say("lobby.join"), async (name) => {
    const { seat, token } = await askTable(live.id, "join", { body: { name } });
    saveTable(live.id, { tokens: { [seat]: token } });
    live.reseat();
  });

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
  const lobby = h(
    "div",
    { class: "lobby" },
    h("div", { class: "lobby-title" }, title, subtitle),
    invite,
    h("div", { class: "stack" }, join, players, own),
    start,
  );
  // A guest is ready on sitting down, so that the host's start is the only click.
  const getReady = attempt(() => live.ready());
  let seating = "";

  /** @param {View} view */
  function draw(view) {
    if (view.phase !== "lobby") return;
    title.textContent = view.host === null ? say("friends.title") : say("lobby.title", { name: view.names[view.host] });
    refill(subtitle, termList(/** @type {any} */ (view), { friends: true }));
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
