// The strategy guide. Every figure comes from the measurements that `space-dominoes strategy` makes.
import { fill, h } from "../../ui/dom.js";
import { choice } from "../../ui/forms.js";
import { loadData } from "../../ui/load.js";
import { say } from "../../ui/words.js";
import { CHAPTERS, TABLES } from "./chapters.js";

export const words = ["guide", "board"];
export const styles = ["board/board.css", "board/figures.css", "screens/guide/guide.css"];

/** @param {HTMLElement} root */
export async function show(root) {
  /** @type {import("./chapters.js").Guide} */
  const guide = await loadData("guide");
  const chapters = h("div", { class: "stack" });
  let players = TABLES[0];

  function drawChapters() {
    const drawn = Object.entries(CHAPTERS).map(([name, content]) =>
      h(
        "section",
        { class: "panel stack", "data-chapter": name },
        h("h2", {}, say(`guide.${name}`)),
        ...content(guide, players),
        name === "drawing" && h("p", {}, h("a", { class: "button", href: "#/drawing" }, say("guide.lesson"))),
      ),
    );
    fill(chapters, drawn);
  }

  function draw() {
    const sizes = choice(
      say("guide.players"),
      TABLES.map((size) => [size, `${size}`]),
      players,
      (size) => {
        players = size;
        drawChapters();
      },
    );
    const method = h("p", { class: "muted small" }, say("guide.method"), " ", h("code", {}, guide.command));
    const opening = [h("h1", {}, say("guide.title")), h("p", { class: "muted" }, say("guide.about"))];
    fill(root, h("div", { class: "prose stack" }, opening, h("div", { class: "table-size" }, sizes), chapters, method));
    drawChapters();
  }

  draw();
  return draw;
}
