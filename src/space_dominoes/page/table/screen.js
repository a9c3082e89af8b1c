// The table's screen: the players, the board, the move list, and the places that other features fill.
import { createBoard } from "../board/board.js";
import { cardOf } from "../board/card.js";
import { soundMove } from "../board/speech.js";
import { fill, h, set } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { initials, namesOf } from "../ui/players.js";
import { settle } from "../ui/presses.js";
import { say } from "../ui/words.js";
import { createCheer } from "./celebration.js";
import { caption, narrate } from "./commentary.js";
import { createEnding } from "./ending.js";
import { continues, sameRound, withMove } from "./frames.js";
import { createHandover } from "./handover.js";
import { heading, openMenu } from "./menu.js";
import { moveList } from "./moves.js";
import { createSeats, dealTo } from "./seats.js";
import { createTurn } from "./turn.js";

/** @typedef {import("../generated/view.js").View} View */

/**
 * @param {HTMLElement} root @param {import("../ui/visit.js").Visit} visit
 * @param {import("./live/table.js").LiveTable} live @param {import("./page.js").Options} options
 */
export function createScreen(root, { signal, tools }, live, { narrow, refuse, ownEnding, name, takeBacks = true }) {
  /** @type {View} */
  let view;
  const refresh = () => show(view, view);
  const seats = createSeats();
  const turn = createTurn(live, signal, draw, refresh);
  const handover = createHandover(live, refresh);
  const board = createBoard({ onMove, explain });
  const slots = {
    tools: h("div", { class: "slot" }),
    banner: h("div", { class: "banner" }),
    actions: board.actions,
    standing: h("div", { class: "slot" }),
    result: h("div", { class: "slot" }),
    onward: h("div", { class: "slot" }),
    lobby: h("div"),
    menu: h("div", { class: "slot" }),
    seat: seats.slot,
  };
  const ending = createEnding(live, slots, ownEnding);
  const title = h("h1", { class: "round" });
  const menu = iconButton("menu", "", () => openMenu(view, slots.menu));
  const undo = h("button", { class: "button undo", onclick: takeBack });
  const hide = h("button", { class: "button hide", onclick: hideHand });
  const cheer = createCheer();
  const [logTitle, logMoves] = [h("h2"), h("ol")];
  const log = h("section", { class: "log", tabindex: 0 }, logTitle, logMoves);
  const felt = h("div", { class: "felt" }, slots.banner, seats.element, board.element, ending.element, log);
  board.corrections.append(undo);
  board.element.lastElementChild?.before(handover.element);
  fill(root, slots.lobby, felt);
  fill(tools, title, slots.tools, menu);
  board.actions.append(hide);
  board.element.prepend(cheer.element);
  signal.addEventListener("abort", board.destroy);
  addEventListener("keydown", onKey, { signal });

  /** An Escape that closes a dialog means nothing more. @param {KeyboardEvent} event */
  function onKey({ key }) {
    if (key === "Escape" && !document.querySelector("dialog[open]") && turn.pending()?.state === "cancellable")
      takeBack();
  }

  function hideHand() {
    settle(board.element);
    turn.sendNow();
    handover.hide();
  }

  /** @param {string} move */
  function onMove(move) {
    soundMove(move);
    turn.play(move, view);
  }

  async function takeBack() {
    settle(board.element);
    await turn.takeBack();
    // If that failed, a forced move is due again.
    refresh();
  }

  /** @param {string} tried */
  function explain(tried) {
    return view.legal.some((move) => move === tried || cardOf(move) === tried) ? refuse?.(tried, view) : null;
  }

  function drawBoard() {
    const [pending, hidden] = [turn.pending(), handover.hides(view)];
    let position = pending ? withMove(view, pending.move) : { ...view, legal: narrow?.(view) ?? view.legal };
    if (hidden) position = { ...position, hand: [], legal: [] };
    const [from, tags] = [seats.badge(view.history.at(-1)?.[0]), initials(namesOf(view))];
    board.show(position, { from, tags, advice: advice(hidden) });
    cheer.draw(position);
    set(fill(hide, say("table.hide_hand")), { hidden: hidden || live.seats.length < 2 });
    if (document.activeElement === document.body || document.activeElement?.id === "page") board.focus();
  }

  /** @param {boolean} hidden */
  function advice(hidden) {
    const { move, state } = turn.pending() ?? {};
    if (state === "forced" && !hidden) return say(`board.must_${move}`);
    if (state === "cancellable") return say("table.ending_turn");
    if (!handover.element.hidden || (view.turn === view.seat && !hidden)) return "";
    return caption(view, view === live.view);
  }

  function drawUndo() {
    const { state, wait } = turn.pending() ?? {};
    const offered =
      !handover.hides(view) && (state === "cancellable" || (takeBacks && view.can_undo && state !== "sent"));
    if (!offered && document.activeElement === undo) board.focus();
    fill(undo, icon("undo"), say(state === "cancellable" ? "app.cancel" : "table.undo"));
    set(undo, { hidden: !offered, "data-counting": state === "cancellable", style: { "--wait": `${wait}ms` } });
  }

  function draw() {
    if (signal.aborted) return;
    const inLobby = view.phase === "lobby";
    slots.lobby.hidden = !inLobby;
    felt.hidden = title.hidden = menu.hidden = inLobby;
    document.title = (view.legal.length ? `● ${say("table.your_turn")} · ` : "") + say("app.name");
    ending.draw(view);
    if (inLobby) return;
    felt.classList.toggle("spectator", view.seat === null);
    fill(title, name?.(view) ?? heading(view));
    set(menu, { title: say("table.menu"), "aria-label": say("table.menu") });
    set(log, { "aria-label": say("table.moves") });
    fill(logTitle, say("table.moves"));
    moveList(view, logMoves);
    seats.draw(view);
    handover.draw(view);
    drawUndo();
    drawBoard();
  }

  /** @param {View} frame @param {View | undefined} before */
  function show(frame, before) {
    if (signal.aborted) return;
    view = frame;
    if (!sameRound(before, view)) settle(board.element);
    turn.follow(view);
    handover.follow(view, before, turn.pending() !== null);
    draw();
    if (view.phase === "lobby") return;
    narrate(view, before, board.sayEnds(), !handover.hides(view));
    const [seat, move] = (before && continues(before, view) && view.history[before.history.length]) || [];
    if (!move || seat === view.seat) return;
    soundMove(move);
    if (view.took.at(-1)) dealTo(board.stock, seats.badge(seat));
  }

  return { board, slots, show, draw, view: () => view };
}
