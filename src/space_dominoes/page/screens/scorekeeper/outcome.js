// A round's winner and payments, in words.
import { h } from "../../ui/dom.js";
import { say, sayList } from "../../ui/words.js";
import { settlementOf } from "./scoring.js";

/** @param {string[]} names @param {import("./scoring.js").Entry} entry */
export function outcome(names, entry) {
  const { winners, payments } = settlementOf(entry);
  const key = entry.out !== null ? "score.won_out" : payments.length ? "score.won_blocked" : "score.tie";
  const headline = say(key, { names: sayList(winners.map((seat) => names[seat])), count: winners.length });
  const debts = payments.map(({ payer, payee, points }) =>
    h(
      "li",
      {},
      h("span", {}, say("score.pays", { payer: names[payer], payee: names[payee] })),
      " ",
      h("b", {}, points),
    ),
  );
  return h("div", { class: "score-outcome" }, h("strong", {}, headline), debts.length > 0 && h("ul", {}, debts));
}
