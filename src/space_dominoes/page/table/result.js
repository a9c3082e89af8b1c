// The end of a round: every hand, how the points add up, and what comes next.
import { cardPicture } from "../board/card.js";
import { actionButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h, set } from "../ui/dom.js";
import { report } from "../ui/failure.js";
import { icon } from "../ui/icons.js";
import { avatar, namesOf, scoreOf } from "../ui/players.js";
import { say, sayList, signed } from "../ui/words.js";
import { trophy } from "./celebration.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {View & {result: {}, reveal: {}}} Finished
 * @typedef {Record<"standing" | "result" | "onward", HTMLElement>} Slots Above the hands, beneath them, and at the foot.
 */

/** @param {string} card */
const dotsOf = (card) => [...card].reduce((sum, dots) => sum + Number(dots), 0);

/** The names, saying where a bot played for someone. @param {View} view @param {unknown[]} helped By seat. */
const credited = (view, helped) =>
  namesOf(view).map((name, seat) => (helped[seat] ? say("result.with_bot", { name }) : name));

/** @param {Finished} view @param {number | null} me */
function sayRound(view, me) {
  const { how, winners } = view.result;
  const names = sayList(winners.map((seat) => credited(view, view.bot_played)[seat]));
  if (how === "out")
    return say(winners[0] === me && !view.bot_played[me] ? "result.you_out" : "result.out", { name: names });
  return say(winners.length === view.players ? "result.tie" : "result.blocked", { names, count: winners.length });
}

/** @param {Finished} view @param {number[]} winners @param {number | null} me */
function sayMatch(view, winners, me) {
  const helped = view.seats.map((seat) => seat.bot_helped);
  const names = sayList(winners.map((seat) => credited(view, helped)[seat]));
  return say(`${winners}` === `${me}` && !helped[winners[0]] ? "result.you_win" : "result.winners", {
    names,
    count: winners.length,
  });
}

/** "Ana takes 20 + 5 = 25", or in a blocked round "(9 − 3) + (7 − 3) = 10". @param {Finished} view */
function saySums(view) {
  const { result, reveal } = view;
  return result.winners.flatMap((winner) => {
    const payments = reveal.payments.filter(({ payee }) => payee === winner);
    const terms = payments.map(({ payer, points }) =>
      result.how === "out" ? points : `(${reveal.dots[payer]} − ${reveal.dots[winner]})`,
    );
    const sum = [...new Set([terms.join(" + "), `${result.points[winner]}`])].join(" = ");
    return terms.length ? [say("result.takes", { name: namesOf(view)[winner], sum })] : [];
  });
}

/** @param {Finished} view @param {string} name @param {number} seat @param {number | null} me */
function drawRow(view, name, seat, me) {
  const { result, reveal, target, scores } = view;
  const [cards, points] = [reveal.hands[seat], result.points[seat]];
  const leads = (view.winners ?? result.winners).includes(seat);
  return h(
    "tr",
    { class: leads && "winner" },
    h(
      "th",
      { scope: "row" },
      h(
        "div",
        { class: "who" },
        avatar(view, seat),
        h("bdi", {}, name),
        seat === me && h("small", {}, `(${say("table.you")})`),
        leads && icon("star"),
        h("small", {}, cards.length ? say("result.dots", { count: reveal.dots[seat] }) : say("result.no_cards")),
      ),
      h(
        "div",
        { class: "left" },
        cards.map((card, nth) =>
          h("span", { style: { "--nth": nth } }, cardPicture(card), h("small", {}, dotsOf(card))),
        ),
      ),
    ),
    h("td", { class: points > 0 ? "good" : "muted" }, signed(scores[seat] - view.scores_before[seat])),
    h(
      "td",
      {},
      h("b", {}, scoreOf(view, seat)),
      target && h("progress", { max: target, value: scores[seat], "aria-hidden": true }),
    ),
  );
}

/** @param {Finished} view @param {import("./live/table.js").LiveTable} live */
function endButton({ can_host: canHost, winners, target, rounds, players }, live) {
  const label = say("result.end");
  const end = async () => (await confirmDialog(label, say("result.end_sure"), label)) && live.post("end");
  return (
    canHost && !winners && (!target || players > 2) && !rounds && set(actionButton(label, end, "quiet"), { id: "end" })
  );
}

/** @param {Finished} view @param {import("./live/table.js").LiveTable} live */
function drawOnward(view, live) {
  const [seat, { winners, seats }] = [view.seat ?? view.awaited_seat, view];
  if (seat === null) return null;
  // A seat that a bot holds counts as ready, but its player has not said so.
  const waiting = seats[seat].ready && !seats[seat].stand_in;
  const text = say(waiting ? "result.waiting" : winners ? "result.rematch" : "result.next");
  const onclick = () => waiting || live.ready().catch(report);
  const onward = h("button", { id: "onward", class: "button primary", "aria-disabled": waiting, onclick }, text);
  if (!winners) return h("div", { class: "row center onward" }, onward);
  const declined = namesOf(view).filter((_, at) => seats[at].left && !seats[at].mine);
  const asked = seats.some(({ kind, mine, ready, left }) => kind !== "bot" && !mine && ready && !left);
  const decline = async () => (await import("./friends/people.js")).leave(live);
  return h(
    "div",
    { class: "row center onward" },
    declined.length > 0 &&
      h("p", { role: "status" }, say("result.no_rematch", { names: sayList(declined), count: declined.length })),
    declined.length < seats.length - 1 && onward,
    asked && !waiting && view.seat !== null
      ? set(actionButton(say("result.decline"), decline), { id: "decline" })
      : h("a", { id: "leave", class: "button", href: "#/" }, say("app.home")),
  );
}

/**
 * @param {Finished} view
 * @param {{live: import("./live/table.js").LiveTable, slots: Slots, ownEnding?: boolean}} how
 */
export function drawResult(view, { live, slots, ownEnding }) {
  const me = live.seats.length === 1 ? view.seat : null;
  const winners = ownEnding ? null : view.winners;
  const won = winners?.some((seat) => view.seats[seat].kind === "person" && (me ?? seat) === seat);
  const reviewLink = `#/review/table/${view.id}/${view.match}/${view.round}`;
  return [
    won && trophy(),
    h(
      "h2",
      { id: "outcome", tabindex: -1, class: winners && "final" },
      winners ? sayMatch(view, winners, me) : sayRound(view, me),
    ),
    h(
      "p",
      { class: winners ? "muted small" : `muted small how-${view.result.how}` },
      winners ? sayRound(view, me) : say(`result.how.${view.result.how}`),
    ),
    slots.standing,
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["hand", "round", "score"].map((key) => h("th", { scope: "col" }, say(`result.${key}`))),
        ),
      ),
      h(
        "tbody",
        {},
        credited(view, view.bot_played).map((name, seat) => drawRow(view, name, seat, me)),
      ),
    ),
    saySums(view).map((text) => h("p", { class: "sum" }, text)),
    h(
      "div",
      { class: "row center further" },
      !ownEnding &&
        h("a", { id: "review", class: "button quiet", href: reviewLink }, icon("chart"), say("result.review")),
      slots.result,
      !ownEnding && endButton(view, live),
    ),
    ownEnding || view.club?.pace === "days" || (view.club && winners) ? slots.onward : drawOnward(view, live),
  ].flat();
}
