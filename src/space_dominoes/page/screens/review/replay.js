// Playing a reviewed round again, from any step or from its deal, and comparing the two tries.
import { pointsTag } from "../../board/figures.js";
import { shownHand } from "../../board/shown-hand.js";
import { savedTable, savedTables, saveTable } from "../../device/tables.js";
import { fitted, namesOf, playersAt, readAddress, routeTo, sayAgainst } from "../../history/address.js";
import { fetchReview, fetchRound, replayOfTable } from "../../history/requests.js";
import { showPractice, startPractice } from "../../table/practice.js";
import { shareLink } from "../../table/share/share.js";
import { actionButton, nameForm, refill } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { readLink } from "../../ui/links.js";
import { unusualRules } from "../../ui/terms.js";
import { say, sayList } from "../../ui/words.js";
import { offerBetterMove } from "./better.js";

/**
 * @typedef {import("../../history/address.js").Address} Address
 * @typedef {import("../../history/requests.js").Round} Round
 * @typedef {"deal" | "retry" | "try"} Screen One's own round again, from its deal or a later step; or a try at a friend's deal.
 */

/** It plays in the seats that people had. */
const STAND_IN = "expert";

/** @param {Address} address */
const playersAgain = ({ players, seat }) =>
  players.map((player, at) => (at === seat ? null : "bot" in player ? player.bot : STAND_IN));

/**
 * The result to beat in a try at a friend's deal.
 * @param {Address} address
 * @param {Round} round
 */
const againstIn = ({ players, seat }, { result }) =>
  result ? { name: namesOf(players)[seat], points: result.points[seat] } : undefined;

/**
 * @param {Address} address
 * @param {Round} round
 * @param {Screen} screen
 * @param {string} [name]
 */
export async function playAgain(address, round, screen, name) {
  const seats = playersAgain(address).map((level) => (level ? `bot:${level}` : "me"));
  const table = await startPractice(seats, { ...round.setup, moves: round.setup.moves.slice(0, address.step) }, name);
  if (screen === "try") saveTable(table, { against: againstIn(address, round) });
  location.hash = routeTo({ ...address, table }, screen);
}

/**
 * The address of this device's half-played try at a deal.
 * @param {Address} address
 */
function unfinishedTry({ code, seat }) {
  const isTry = (/** @type {string[]} */ [screen, ...rest]) =>
    screen === "try" && readAddress(rest).code === code && readAddress(rest).seat === seat;
  return savedTables().find(({ over, route }) => !over && route && isTry(readLink(route).path))?.route;
}

/**
 * @param {HTMLElement} root
 * @param {import("../../ui/visit.js").Visit} visit
 * @param {Address} link
 * @param {Screen} screen
 */
export async function showAgain(root, visit, link, screen) {
  const round = await fetchRound(link.code);
  const address = fitted(link, round);
  if (visit.signal.aborted) return;
  // A table that this device does not hold is the sender's, or one that has been removed.
  const table = link.table && savedTable(link.table);
  if (!table) {
    const begun = unfinishedTry(address);
    return begun ? location.replace(begun) : void fill(root, drawInvitation(address, round));
  }
  // A try that an earlier release began does not say whose deal it is.
  if (screen === "try" && !table.over) saveTable(table.id, { against: againstIn(address, round) });
  return showPractice(root, visit, {
    id: table.id,
    hints: screen === "retry",
    extend(table) {
      compareAtEnd(table, address, round, screen);
      // The table is whole without it.
      if (screen === "retry" && round.result) offerBetterMove(table, address).catch(() => {});
    },
  });
}

/** It gives away nothing but the first hand. @param {Address} address @param {Round} round */
function drawInvitation(address, round) {
  const { players, seat } = address;
  const name = namesOf(players)[seat];
  const rivals = namesOf(playersAgain(address).flatMap((bot) => (bot ? [{ bot }] : [])));
  return h(
    "div",
    { class: "prose stack center invitation" },
    h("h1", {}, say("deal.title")),
    round.result && h("p", {}, sayAgainst({ name, points: round.result.points[seat] })),
    shownHand(say("deal.your_hand"), round.steps[0].hands[seat]),
    unusualRules(round.setup),
    h("p", { class: "muted" }, say("deal.about", { rivals: sayList(rivals) })),
    nameForm(say("review.play_deal"), (own) => playAgain({ ...address, step: 0 }, round, "try", own.trim())),
    h("a", { class: "button quiet", href: routeTo(address) }, say("deal.theirs", { name })),
  );
}

/**
 * @param {import("../../table/page.js").Table} table
 * @param {Address} address
 * @param {Round} round
 * @param {Screen} screen
 */
function compareAtEnd(table, address, round, screen) {
  const [figures, onward] = [h("div"), h("div", { class: "row center" })];
  /**
   * This try's code, then both tries' reviews, as they arrive.
   * @type {{code?: string, reviews: import("../../history/requests.js").Review[]}}
   */
  const known = { reviews: [] };
  let asked = false;
  const against = screen === "try" ? againstIn(address, round) : undefined;

  async function ask() {
    asked = true;
    known.code = (await replayOfTable(table.id, 1)).rounds[0].code;
    draw();
    if (round.result)
      known.reviews = [await fetchReview(known.code, table.signal), await fetchReview(address.code, table.signal)];
    draw();
  }

  function draw() {
    const view = table.view();
    if (!view.result) return;
    const { seat } = address;
    const name = screen === "retry" ? say("deal.before") : namesOf(address.players)[seat];
    const points = [view.result.points[seat], round.result?.points[seat] ?? 0];
    const own = known.code && routeTo({ ...address, code: known.code, players: playersAt(view), against });
    fill(
      figures,
      round.result &&
        drawComparison(
          name,
          points,
          known.reviews.map(({ seats }) => seats[seat]),
        ),
    );
    refill(
      onward,
      against &&
        own &&
        actionButton(say("deal.send_back", { name }), () => shareLink(own, say("deal.send_back", { name })), "primary"),
      h(
        "a",
        { class: against ? "button" : "button primary", href: routeTo(address) },
        say(screen === "retry" ? "deal.back" : "deal.theirs", { name }),
      ),
      actionButton(say("deal.again"), () => playAgain(address, round, against ? "deal" : screen)),
      own && h("a", { class: "button", href: own }, say("deal.own")),
    );
    if (!asked) ask().catch((error) => void (table.signal.aborted || report(error)));
  }

  table.slots.standing.append(h("div", { class: "stack comparison" }, figures, onward));
  table.onView(draw);
}

/**
 * @param {string} name
 * @param {number[]} points
 * @param {import("../../history/requests.js").Account[]} accounts Both are this try's, then the first.
 */
function drawComparison(name, points, accounts) {
  const gain = points[0] - points[1];
  /** @param {string} label @param {(account: import("../../history/requests.js").Account) => Node | string} figure */
  const judged = (label, figure) =>
    row(
      label,
      [0, 1].map((index) => (accounts[index] ? figure(accounts[index]) : "…")),
    );
  /** @param {string} label @param {(Node | string)[]} cells */
  const row = (label, cells) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, say(label)),
      cells.map((cell) => h("td", {}, cell)),
    );
  const headings = [say("deal.compared"), say("deal.now"), name].map((text) => h("th", { scope: "col" }, text));
  return [
    h("h3", {}, say(gain > 0 ? "deal.better" : gain < 0 ? "deal.worse" : "deal.same", { count: Math.abs(gain) })),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, headings)),
      h(
        "tbody",
        {},
        row(
          "review.part.points",
          points.map((each) => pointsTag(each)),
        ),
        judged("deal.mistakes", ({ mistakes }) => `${mistakes}`),
        judged("deal.given_up", ({ given_up }) => given_up.toFixed(1)),
      ),
    ),
  ];
}
