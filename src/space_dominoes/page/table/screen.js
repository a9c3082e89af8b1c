// The table's screen: the players, the board, the move list, and the places that other features fill.
import { createBoard } from "../board/board.js";
import { cardOf } from "../board/card.js";
import { turnsOf } from "../board/draft.js";
import { soundMove } from "../board/speech.js";
import { keptHands } from "../device/entries.js";
import { fill, h, set } from "../ui/dom.js";
import { report } from "../ui/failure.js";
import { icon, iconButton } from "../ui/icons.js";
import { loadStyles } from "../ui/load.js";
import { namesOf } from "../ui/players.js";
import { settle } from "../ui/presses.js";
import { say } from "../ui/words.js";
import { fireworks } from "./celebration.js";
import { caption, narrate } from "./commentary.js";
import { continues, sameRound } from "./frames.js";
import { createHandover } from "./handover.js";
import { moveList } from "./moves.js";
import { createSeats, dealTo } from "./seats.js";
import { createTurn } from "./turn.js";

/** @typedef {import("../generated/view.js").View} View */

/** @param {View} view */
function heading({ round, rounds, target, seat }) {
  const notes = [target && say("table.target", { target }), seat === null && say("table.watching")];
  return [
    say(rounds ? "table.round_of" : "table.round", { round, rounds }),
    " ",
    h("small", {}, notes.filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {import("../ui/visit.js").Visit} visit
 * @param {import("./live/table.js").LiveTable} live
 * @param {import("./page.js").Options} options
 */
export function createScreen(root, { signal, tools }, live, { ownEnding, name }) {
  /** @type {View} */
  let view;
  const refresh = () => show(view, view);
  const seats = createSeats();
  const board = createBoard({ onTurn: (moves) => turn.send(moves, view), memory: keptHands });
  const turn = createTurn(live, board, signal, refresh);
  const handover = createHandover(live, board.cover, refresh);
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
  const sheet = h("section", { hidden: true, "aria-labelledby": "outcome" });
  /** @type {ReturnType<typeof import("./ending.js").createEnding> | undefined} */
  let ending;
  const title = h("h1", { class: "round" });
  const menu = iconButton("menu", "", showMenu);
  const hide = h("button", { class: "button hide", onclick: hideHand });
  const [logTitle, logMoves] = [h("h2"), h("ol")];
  const log = h("section", { class: "log", tabindex: 0 }, logTitle, logMoves);
  const felt = h("div", { class: "felt" }, seats.element, board.element, sheet, log);
  fill(root, slots.lobby, felt);
  fill(tools, title, slots.tools, menu);
  board.actions.append(hide);
  signal.addEventListener("abort", board.destroy);

  function showMenu() {
    import("./menu.js").then(({ openMenu }) => openMenu(view, slots.menu), report);
  }

  /** No result is drawn until this resolves. */
  async function loadEnding() {
    const [{ createEnding }] = await Promise.all([import("./ending.js"), loadStyles("table/result.css")]);
    ending = createEnding(sheet, live, slots, ownEnding);
  }

  function hideHand() {
    settle(board.element);
    handover.hide();
  }

  function drawBoard() {
    const hidden = handover.hides(view);
    const ownMove = view.legal.length > 0 && !hidden;
    board.show(hidden ? { ...view, hand: [], legal: [] } : view, {
      from: seats.badge(view.history.at(-1)?.[0]),
      names: namesOf(view),
      advice: ownMove ? "" : caption(view),
    });
    fill(hide, icon("hidden"), h("span", {}, say("table.hide_hand")));
    set(hide, { hidden: hidden || live.seats.length < 2 });
    // Messages have their room between the ends, or above a result.
    const room = view.result ? felt : board.notes;
    if (slots.banner.parentElement !== room) room.prepend(slots.banner);
    if (document.activeElement === document.body || document.activeElement?.id === "page") board.focus();
  }

  function draw() {
    if (signal.aborted) return;
    const inLobby = !view.starter || Boolean(view.club?.forfeit);
    slots.lobby.hidden = !inLobby;
    felt.hidden = title.hidden = menu.hidden = inLobby;
    document.title = (view.legal.length ? `● ${say("table.your_turn")} · ` : "") + say("app.name");
    ending?.draw(view);
    if (inLobby) return;
    felt.classList.toggle("spectator", view.seat === null);
    fill(title, name?.(view) ?? heading(view));
    set(menu, { title: say("table.menu"), "aria-label": say("table.menu") });
    set(log, { "aria-label": say("table.moves") });
    fill(logTitle, say("table.moves"));
    moveList(view, logMoves);
    seats.draw(view);
    handover.draw(view);
    drawBoard();
  }

  /**
   * @param {View} frame
   * @param {View | undefined} before
   */
  function show(frame, before) {
    if (signal.aborted) return;
    view = frame;
    if (!sameRound(before, view)) settle(board.element);
    turn.follow(view);
    handover.follow(view, before, turn.isSending());
    draw();
    if (felt.hidden) return;
    narrate(view, before, board.sayEnds(), !handover.hides(view));
    const [seat, move] = (before && continues(before, view) && view.history[before.history.length]) || [];
    if (move) playEffects(Number(seat), move);
  }

  /**
   * The board has already sounded this seat's own cards.
   * @param {number} seat
   * @param {string} move
   */
  function playEffects(seat, move) {
    if (seat === view.seat) {
      if (!view.hand.length && !view.result) board.notes.append(fireworks());
      return;
    }
    soundMove(move, Number(turnsOf(view.history).at(-1)?.rest.filter(cardOf).length) - 1);
    if (view.took.at(-1)) dealTo(board.stock, seats.badge(seat));
  }

  return { board, slots, show, draw, loadEnding, view: () => view };
}
