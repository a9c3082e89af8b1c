// Opens a game record: a file that is chosen or dropped on the page, or text that is pasted.
import { cardPicture } from "../../board/card.js";
import { keepSiblings } from "../../device/siblings.js";
import { playersIn, routeTo } from "../../history/address.js";
import { readRecord } from "../../history/requests.js";
import { ApiError } from "../../hosts/transport.js";
import { fill, h } from "../../ui/dom.js";
import { field } from "../../ui/forms.js";
import { filePicker } from "../../ui/picker.js";
import { say, sayError } from "../../ui/words.js";

const LARGEST_RECORD = 8_000_000;

/** @param {any} error */
function sayFault(error) {
  const line = error.params?.line;
  return line ? say("record.at_line", { line, cause: sayError(error) }) : sayError(error);
}

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export function showOpen(root, { signal }) {
  const fault = h("p", { class: "bad", role: "alert" });
  const text = h("textarea", { rows: 8, required: true, spellcheck: "false", autocapitalize: "off" });

  /** @param {Blob} record */
  async function open(record) {
    fill(fault);
    try {
      if (record.size > LARGEST_RECORD) throw new ApiError({ code: "record_too_large" }, 413);
      const replay = await readRecord(record);
      const codes = replay.rounds.map(({ code }) => code);
      const players = playersIn(replay);
      const seat = Math.max(
        0,
        players.findIndex((player) => "name" in player),
      );
      keepSiblings({ codes, back: "#/open" });
      if (!signal.aborted) location.hash = routeTo({ code: codes[0], players, seat });
    } catch (error) {
      fill(fault, sayFault(error));
    }
  }

  /** @param {DragEvent} event */
  function drop(event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    open(new Blob([text.value]));
  }

  function draw() {
    const pasting = h(
      "form",
      { class: "stack", onsubmit },
      field(say("open.text"), text),
      h("button", { class: "button" }, say("open.read")),
    );
    const cards = ["013", "132", "321"].map((card) => cardPicture(card, { upright: true }));
    fill(
      root,
      h(
        "div",
        { class: "prose stack" },
        h("h1", {}, say("open.title")),
        h("p", { class: "muted" }, say("open.about")),
        h(
          "div",
          { class: "panel stack center drop" },
          h("div", { class: "card-fan", "aria-hidden": true }, cards),
          h("p", {}, filePicker("button primary", open, say("open.choose"))),
          h("p", { class: "muted small" }, say("open.drop")),
          fault,
        ),
        h("details", { open: text.value !== "" }, h("summary", {}, say("open.paste")), pasting),
      ),
    );
  }

  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  draw();
  return draw;
}
