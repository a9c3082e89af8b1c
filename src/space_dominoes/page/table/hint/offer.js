// The first time that a hint says to draw though a card fits, it offers the lesson that explains why.
import { saveSettings } from "../../device/settings.js";
import { fill, h } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { loadStyles } from "../../ui/load.js";
import { say } from "../../ui/words.js";

/** @param {import("../page.js").Table} table */
export async function offerLesson({ id, slots, board, view, onView }) {
  await loadStyles("table/hint/offer.css");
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
