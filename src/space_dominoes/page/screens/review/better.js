// "Try again" at one of the coach's corrections can show the better move.
import { fetchReview } from "../../history/requests.js";
import { createAdviser } from "../../table/hint/advice.js";
import { fill, h, set } from "../../ui/dom.js";
import { loadWords } from "../../ui/load.js";
import { say } from "../../ui/words.js";
import { isSlip } from "./study.js";

/** @param {import("../../table/page.js").Table} table @param {import("../../history/address.js").Address} address */
export async function offerBetterMove(table, { code, seat, step }) {
  const [{ decisions }] = await Promise.all([fetchReview(code, table.signal), loadWords("hint")]);
  const slip = decisions.find((each) => each.step === step && each.seat === seat && isSlip(each));
  if (!slip) return;
  const advise = createAdviser(table);
  const onclick = () => {
    advise({ moves: slip.best, reasons: slip.reasons });
    table.board.focus();
    button.hidden = true;
  };
  const button = h("button", { id: "better", class: "button better-move", onclick });
  table.slots.banner.append(button);
  table.onView(({ history }) => set(fill(button, say("review.show_better")), { hidden: history.length !== step }));
}
