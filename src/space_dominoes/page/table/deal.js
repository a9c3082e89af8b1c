// The tick on each finished round, and the alarm when a deal fails its check.
import { report } from "../core/failure.js";
import { amend, catchUp, dealsAt } from "../fair/ledger.js";
import { finishedRound } from "../net/api.js";

/** @param {import("./page.js").Table} table */
export function mount({ id, live, signal, slots, onView }) {
  const place = slots.result.appendChild(document.createElement("span"));
  let alarmed = false;

  async function raiseAlarm() {
    const deal = dealsAt(id).find(({ verdict, told }) => verdict?.state === "failed" && !told);
    if (!deal || alarmed || signal.aborted) return;
    const { explainDeal } = await import("../fair/tick.js");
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
    catchUp(view, finishedRound).then(raiseAlarm).catch(recover);
    if (view.result) import("../fair/tick.js").then(({ drawTick }) => drawTick(place, view)).catch(recover);
    else place.replaceChildren();
  });
}
