// The first time that a hint says to draw though a card fits, it offers the lesson that explains why.
import { fill, h } from "../core/dom.js";
import { loadStyles } from "../core/load.js";
import { saveSettings } from "../core/settings.js";
import { say } from "../core/words.js";
import { iconButton } from "../widgets/icons.js";

/** @param {import("../table/page.js").Table} table */
export async function offerLesson({ id, slots, board, view, onView }) {
  await loadStyles("hint/offer.css");
  const [offer, moves] = [h("div", { class: "lesson-offer" }), view().history.length];
  const decline = () => {
    saveSettings({ knowsDrawing: true });
    offer.remove();
    board.focus();
  };
  slots.banner.querySelector(".lesson-offer")?.remove();
  slots.banner.append(offer);
  onView(({ history }) => {
    if (history.length !== moves) offer.remove();
    fill(
      offer,
      h("a", { href: `#/drawing/${id}` }, say("hint.lesson")),
      iconButton("close", say("hint.no_lesson"), decline),
    );
  });
}
