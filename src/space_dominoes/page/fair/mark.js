// The quiet mark on a finished round: what the check of its deal found, and what that proves.
import { openDialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loadStyles, loadWords } from "../ui/load.js";
import { say } from "../ui/words.js";
import { dealOf, dealsAt } from "./ledger.js";

/** @typedef {import("./verdict.js").Deal} Deal */

const load = () => Promise.all([loadWords("fair"), loadStyles("fair/fair.css")]);

/** @param {Deal} deal */
function figures({ id, match, commitment, contribution, verdict }) {
  const values = Object.entries({ commitment, contribution, secret: verdict?.secret }).filter(([, value]) => value);
  const judged = dealsAt(id)
    .filter((deal) => deal.match === match && deal.verdict)
    .sort((a, b) => a.round - b.round);
  return h(
    "details",
    { class: "deal-figures small" },
    h("summary", {}, say("fair.details")),
    h(
      "ul",
      {},
      judged.map(({ round, verdict: each }) =>
        h("li", {}, `${say("fair.round", { round })}: ${say(`fair.${each?.state}`)}`),
      ),
    ),
    values.map(([name, value]) => h("p", {}, say(`fair.${name}`), h("code", {}, value))),
    commitment &&
      h("p", {}, say("fair.verify"), h("code", {}, `space-dominoes verify FILE --commitment ${commitment}`)),
  );
}

/** @param {Deal} deal */
export async function explainDeal(deal) {
  await load();
  const { state, why, cards = [] } = deal.verdict ?? { state: "unchecked", why: "late" };
  const failed = state === "failed";
  const dialog = openDialog(
    say(`fair.${state}`),
    h(
      "p",
      { role: failed && "alert" },
      h("strong", {}, say(`fair.why.${why}`, { cards: cards.join(", "), round: deal.round })),
    ),
    failed
      ? h("p", {}, say("fair.advice"))
      : [
          h(
            "ol",
            { class: "deal-steps" },
            [1, 2, 3].map((step) => h("li", {}, say(`fair.step${step}`))),
          ),
          h("p", { class: "muted small" }, say("fair.limits")),
        ],
    figures(deal),
  );
  dialog.classList.toggle("deal-alarm", failed);
  return dialog;
}

/** @param {HTMLElement} place @param {import("./ledger.js").Which} which A finished round. */
export async function drawMark(place, which) {
  await load();
  const { state = "unchecked", why } = dealOf(which).verdict ?? {};
  const tick = place.querySelector("button") ?? place.appendChild(h("button", { class: "button quiet deal-tick" }));
  tick.onclick = () => explainDeal(dealOf(which));
  fill(
    set(tick, { "data-deal": state }),
    state !== "unchecked" && icon(state === "fair" ? "check" : "close"),
    say(why === "set_up" ? "fair.set_up" : `fair.${state}`),
  );
}
