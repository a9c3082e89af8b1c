// The tick on each finished round, and the alarm when a deal fails its check.
import { amend, catchUp, dealsAt } from "../fair/ledger.js";
import { finishedRound } from "../hosts/tables.js";
import { report } from "../ui/failure.js";

/** @param {import("./page.js").Table} table */
export function mount({ id, live, signal, slots, onView }) {
  const place = slots.result.appendChild(document.createElement("span"));
  let alarmed = false;

  async function raiseAlarm() {
    const deal = dealsAt(id).find(({ verdict, told }) => verdict?.state === "failed" && !told);
    if (!deal || alarmed || signal.aborted) return;
    const { explainDeal } = await import("../fair/mark.js");
    if (alarmed) return;
    alarmed = true;
    (await explainDeal(deal)).addEventListener("close", () => {
      amend(deal, { told: true });
      alarmed = false;
    });
  }

  /** @param {unknown} error */
  function recover(error) {
    live.reloadOnReturn();
    report(error);
  }

  onView((view) => {
    const judged = catchUp(view, finishedRound);
    judged.then(raiseAlarm).catch(recover);
    if (!view.result) return void place.replaceChildren();
    Promise.all([import("../fair/mark.js"), judged])
      .then(([{ drawMark }]) => drawMark(place, view))
      .catch(recover);
  });
}
