// The players along the top of the table: who is on turn, their cards and their scores.
import { cardBack } from "../board/card.js";
import { paced } from "../device/settings.js";
import { fill, h, patch, prefersStillness, set } from "../ui/dom.js";
import { avatar, namesOf, nameTag, scoreOf } from "../ui/players.js";
import { say } from "../ui/words.js";

/** @typedef {import("../generated/view.js").View} View */

const MOST_SEATS = 5;

export function createSeats() {
  const slots = Array.from({ length: MOST_SEATS }, () => h("div", { class: "seat-slot" }));
  const items = slots.map((slot, seat) => h("li", { class: `seat seat-${seat}`, "data-seat": seat }, h("div"), slot));
  const element = h("ol", { class: "seats" });

  /** @param {View} view @param {string[]} names @param {number} seat */
  function drawSeat(view, names, seat) {
    const [count, score, { level }] = [view.hand_sizes[seat], scoreOf(view, seat), view.seats[seat]];
    const you = seat === view.seat && view.seats.filter(({ mine }) => mine).length === 1;
    const name = you ? `${names[seat]} (${say("table.you")})` : names[seat];
    patch(set(items[seat], { "aria-current": seat === view.turn }).children[0], [
      h("span", { class: "sr-only" }, say("table.seat", { name, count, score })),
      h(
        "div",
        { class: "badge", "aria-hidden": true },
        avatar(view, seat),
        h("span", { class: "name" }, nameTag(names, seat), level && h("small", {}, say(`level.${level}.about`))),
        you && h("span", { class: "you" }, say("table.you")),
        h("span", { class: "held" }, h("span", { class: "backs" }, Array.from({ length: count }, cardBack)), count),
        h("span", { class: "score" }, score),
      ),
    ]);
  }

  return {
    element,
    /** @param {number} seat */
    slot: (seat) => slots[seat],
    /** @param {number | undefined} seat */
    badge: (seat) => element.children[seat ?? -1],
    /** @param {View} view */
    draw(view) {
      set(element, { "aria-label": say("table.players") });
      if (element.children.length !== view.players) fill(element, items.slice(0, view.players));
      namesOf(view).forEach((_, seat, names) => drawSeat(view, names, seat));
    },
  };
}

/** A face-down card travels from the stock to a player. @param {Element} stock @param {Element} seat */
export function dealTo(stock, seat) {
  if (prefersStillness()) return;
  const card = document.body.appendChild(h("div", { class: "dealt" }, cardBack()));
  const places = [stock, seat].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${x + width / 2}px ${y + height / 2}px`;
  });
  const flight = { translate: places, rotate: ["90deg", "0deg"], scale: [1, 0.5] };
  card.animate(flight, { duration: paced(480), easing: "ease-in-out" }).onfinish = () => card.remove();
}
