// The hint button at a table of bots: the best turn as a draft to step through, and why.
import { settings } from "../../device/settings.js";
import { askTable } from "../../hosts/tables.js";
import { failedWith } from "../../hosts/transport.js";
import { fill, h, set } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { icon } from "../../ui/icons.js";
import { loadWords } from "../../ui/load.js";
import { say } from "../../ui/words.js";
import { createAdviser } from "./advice.js";

/** A new installation compiles its engine for the first hint, which can outlast several requests. */
const TRIES = 10;

/** @param {import("../page.js").Table} table */
async function fetchHint({ id, live, signal }) {
  for (let tries = 1; ; tries++) {
    try {
      return await askTable(id, "hint", { token: live.token });
    } catch (error) {
      if (tries === TRIES || signal.aborted || !failedWith(error, "offline")) throw error;
    }
  }
}

/** @param {import("../page.js").Table} table */
export async function mount(table) {
  await loadWords("hint");
  const button = h("button", { class: "button hint", onclick: ask });
  const advise = createAdviser(table);
  let thinking = false;

  const played = () => table.view().history.map(([, move]) => move);
  const canAsk = () => table.view().can_hint && table.view().legal.length > 0 && !thinking;

  function drawButton() {
    set(button, { hidden: Boolean(table.view().result), "aria-disabled": !canAsk() });
    fill(button, icon("bulb"), h("span", {}, say(thinking ? "hint.thinking" : "hint.ask")));
  }

  async function ask() {
    if (!canAsk()) return;
    const from = played();
    thinking = true;
    drawButton();
    try {
      const [hint] = await Promise.all([fetchHint(table), loadWords("coach")]);
      // A turn that is on its way is on the board, but not yet in the view.
      const unmoved = hint.version === table.view().version && table.board.element.querySelector(".hand.active");
      if (unmoved) await show(hint);
    } catch (error) {
      await loadWords("coach").catch(() => {});
      if (`${from}` === `${played()}`) report(error);
    }
    thinking = false;
    drawButton();
  }

  /** @param {import("./advice.js").Advice} hint */
  async function show(hint) {
    table.live.noteHelp();
    advise(hint);
    const { players, legal } = table.view();
    const drawsByChoice = hint.moves[0] === "draw" && legal.length > 1;
    if (drawsByChoice && players === 2 && !settings().knowsDrawing)
      await (await import("./offer.js")).offerLesson(table);
  }

  table.slots.actions.append(button);
  table.onView(drawButton);
}
