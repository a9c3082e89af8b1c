// Who the table is waiting for, for how long, and the way to go on without them.
import { actionButton, refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { announce } from "../../ui/notices.js";
import { namesOf } from "../../ui/players.js";
import { settle } from "../../ui/presses.js";
import { say, sayList } from "../../ui/words.js";
import { standInButton } from "./people.js";

/**
 * @typedef {import("../live/table.js").LiveTable} LiveTable
 * @typedef {import("../../generated/view.js").View} View
 */

const HURRY_SECONDS = 10;

/** The seats that the table is held up by, as far as this device need be told. @param {View} view */
function awaited({ phase, seats, turn, clock }) {
  if (phase === "playing") return turn !== null && seats[turn].replaceable && !seats[turn].mine ? [turn] : [];
  const begun = clock || seats.some(({ kind, ready, stand_in: standIn }) => kind !== "bot" && ready && !standIn);
  return begun ? seats.flatMap(({ ready }, seat) => (ready ? [] : [seat])) : [];
}

/** @param {LiveTable} live @param {View} view @param {HTMLElement} timer */
function holdUp(live, view, timer) {
  const [{ seats, seat: own }, names] = [view, namesOf(view)];
  const status = (/** @type {string} */ text) => h("span", { role: "status" }, text);
  if (own !== null && seats[own].dismissed) return [status(say("people.dismissed"))];
  if (own !== null && seats[own].stand_in && !view.winners)
    return [status(say("people.stood_in")), actionButton(say("people.back"), () => live.post("return"), "primary")];
  const slow = awaited(view);
  if (!slow.length) return null;
  if (slow.some((seat) => seats[seat].mine))
    return [status(say(view.winners ? "people.rematch" : "people.your_go")), timer];
  const key = slow.every((seat) => seats[seat].away) ? "people.away" : "people.slow";
  const replaceable = own === null ? [] : slow.filter((seat) => seats[seat].replaceable);
  const text = say(key, { names: sayList(slow.map((seat) => names[seat])), count: slow.length });
  return [status(text), (replaceable.length > 0 && standInButton(live, replaceable)) || timer];
}

/** @param {View} view @param {number} seat @param {number | null} seconds Left for the move. */
function seatMark({ seats, turn }, seat, seconds) {
  const mark = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { class: "seat-mark", "data-mark": kind }, text);
  if (seats[seat].stand_in) return mark("away", say("friends.bot"));
  if (seats[seat].away) return mark("away", say("friends.away"));
  return (
    seat === turn &&
    seconds !== null &&
    mark(seconds > HURRY_SECONDS ? "clock" : "hurry", say("people.seconds", { seconds }))
  );
}

/** @param {import("../page.js").Table} table */
export function showWaiting({ live, signal, slots, board, view: shown, onView }) {
  const strip = h("div", { class: "hold-up" });
  let hurried = false;
  let ticking = 0;

  function draw() {
    const view = shown();
    const { clock, turn } = /** @type {View} */ (live.view);
    if (view.phase === "lobby") return;
    const most = clock?.for === "move" ? Number(view.turn_seconds) : Infinity;
    const seconds = Math.max(0, Math.min(most, Math.ceil((live.deadline - Date.now()) / 1000)));
    const moving = clock?.for === "move" && turn === view.turn;
    view.seats.forEach((_, seat) => refill(slots.seat(seat), seatMark(view, seat, moving ? seconds : null)));
    const hurry = moving && turn === view.seat && seconds <= HURRY_SECONDS;
    if (hurry && !hurried) announce(say("people.hurry", { seconds }));
    hurried = hurry;

    const parts = holdUp(
      live,
      view,
      h("span", { role: "timer" }, clock?.for === "deal" && say("people.seconds", { seconds })),
    );
    refill(strip, parts);
    if (!parts) strip.remove();
    else if (!strip.isConnected) settle(slots.banner.appendChild(strip));
  }

  /** Wakes the page only when a clock's whole seconds change. */
  function awaitNextSecond() {
    clearTimeout(ticking);
    const left = live.deadline - Date.now();
    if (!live.view?.clock || left < 0) return;
    ticking = window.setTimeout(
      () => {
        draw();
        awaitNextSecond();
      },
      (left % 1000) + 1,
    );
  }

  /** Reaching for one's cards says as much as the button does. */
  function takeSeatBack() {
    const { seats, seat } = /** @type {View} */ (live.view);
    if (seat !== null && seats[seat].stand_in) live.post("return").catch(report);
  }

  board.element.addEventListener("click", takeSeatBack, { signal });
  onView(() => {
    draw();
    awaitNextSecond();
  });
  signal.addEventListener("abort", () => clearTimeout(ticking));
}
