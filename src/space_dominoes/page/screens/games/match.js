// One past match, with a link to the review of each round.
import { pointsTag } from "../../board/figures.js";
import { keepSiblings } from "../../device/siblings.js";
import { savedTable } from "../../device/tables.js";
import { namesOf, routeTo, sayAgainst } from "../../history/address.js";
import { removeMatch } from "../../history/removal.js";
import { shareLink } from "../../table/share/share.js";
import { actionButton, attempt } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { language, say, signed } from "../../ui/words.js";

/** @typedef {import("../../device/matches.js").PastMatch} PastMatch */

/** @param {number} date */
export const sayDate = (date) => new Intl.DateTimeFormat(language(), { dateStyle: "medium" }).format(date);

/** @param {PastMatch} match */
function outcomeOf({ winners, mine, players, helped, gaveUp }) {
  if (!winners) return "unfinished";
  if (mine.length > 1 || helped?.includes(mine[0])) return "over";
  if (!winners.includes(mine[0])) return gaveUp ? "gave_up" : "lost";
  if (winners.length === players.length) return "tie";
  return winners.length > 1 ? "shared" : "won";
}

/**
 * @param {PastMatch} match
 * @param {() => void} onForgotten
 */
export function drawMatch(match, onForgotten) {
  const { id, date, players, mine, scores, rounds, against } = match;
  const [[seat], [table, number]] = [mine, id.split("/")];
  const here = savedTable(table);
  const goesOn = !match.winners && here && !here.over && (here.match ?? Number(number)) === Number(number);
  const outcome = outcomeOf(match);
  const onclick = () => keepSiblings({ codes: rounds.map(({ code }) => code), back: "#/games" });
  const links = rounds.map(({ code, points }, index) => {
    const label = say("games.round", { number: index + 1, points: signed(points[seat]) });
    const href = routeTo({ code, players, seat, against });
    return h(
      "a",
      { href, onclick, title: label, "aria-label": label },
      h("small", {}, index + 1),
      " ",
      pointsTag(points[seat]),
    );
  });
  const forget = attempt(async () => (await removeMatch(match)) && onForgotten());
  return h(
    "li",
    { class: "panel past-match", "data-outcome": outcome },
    h("h3", {}, h("span", {}, say(`games.${outcome}`)), " ", h("small", { class: "muted" }, sayDate(date))),
    iconButton("close", say("games.forget"), forget),
    h(
      "p",
      { class: "standing" },
      namesOf(players).map((name, at) =>
        h(
          "span",
          {},
          h("bdi", {}, name),
          match.helped?.includes(at) && h("small", { class: "muted" }, ` ${say("games.helped")}`),
          " ",
          h("b", {}, `${scores[at]}`.replace("-", "−")),
        ),
      ),
    ),
    against && rounds.length > 0 && drawSendBack(routeTo({ code: rounds[0].code, players, seat, against }), against),
    rounds.length > 0 &&
      h("p", { class: "round-links" }, h("span", { class: "muted small" }, say("games.reviews")), links),
    goesOn && h("a", { class: "button go-on", href: `#/t/${table}` }, icon("play"), say("games.continue")),
  );
}

/** @param {string} route @param {import("../../history/address.js").Against} against */
function drawSendBack(route, against) {
  const label = say("deal.send_back", against);
  return h(
    "p",
    { class: "row sent-deal small" },
    sayAgainst(against),
    actionButton(label, () => shareLink(route, label)),
  );
}
