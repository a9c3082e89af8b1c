// The dialog in which a round's end is entered or corrected.
import { confirmDialog, openDialog } from "../widgets/dialog.js";
import { fill, h } from "../core/dom.js";
import { choice } from "../widgets/forms.js";
import { say } from "../core/words.js";
import { DECK } from "../board/deck.js";
import { outcome } from "./outcome.js";
import { saveDraft } from "./pad.js";
import { countDots, LARGEST_HAND, pickCards } from "./picker.js";

/**
 * @typedef {import("./pad.js").Draft} Draft
 * @typedef {import("./scoring.js").Entry} Entry
 * @typedef {import("./scoring.js").Sheet} Sheet
 */

const DECK_DOTS = countDots(DECK);
const MOST_DOTS = countDots([...DECK].sort((a, b) => countDots([b]) - countDots([a])).slice(0, LARGEST_HAND));

/** @param {Sheet} sheet @param {number} index @returns {Draft} */
export function draftOf({ names, entries }, index) {
  const entry = entries.at(index);
  if (!entry) return { index, dots: names.map(() => ""), cards: names.map(() => []) };
  return {
    index,
    ...structuredClone(entry),
    dots: entry.dots.map((dots, seat) => (seat === entry.out ? "" : `${dots}`)),
  };
}

/** The entry that a draft stands for, or what is wrong with it. @param {string[]} names @param {Draft} draft */
function read(names, { out, dots: typed, cards }) {
  if (out === undefined) return say("score.say_ending");
  const texts = typed.map((text, seat) => (seat === out ? "0" : text.normalize("NFKC").trim()));
  const wrong = texts.findIndex((text) => !/^\d+$/.test(text) || Number(text) > MOST_DOTS);
  if (wrong >= 0) return say("score.bad_dots", { name: names[wrong], most: MOST_DOTS });
  const dots = texts.map(Number);
  if (dots.reduce((sum, each) => sum + each) > DECK_DOTS) return say("score.too_many_dots", { most: DECK_DOTS });
  return { out, dots, cards: cards.map((held, seat) => (seat === out ? [] : held)) };
}

/** @param {string} name @param {number} seat @param {Draft} draft @param {() => void} onChange */
function handRow(name, seat, draft, onChange) {
  /** @param {string} dots @param {string[]} cards */
  function change(dots, cards) {
    draft.dots[seat] = dots;
    draft.cards[seat] = cards;
    onChange();
  }
  function pick() {
    const elsewhere = draft.cards.filter((_, other) => other !== seat && other !== draft.out).flat();
    pickCards(
      name,
      draft.cards[seat].filter((card) => !elsewhere.includes(card)),
      elsewhere,
      (cards) => {
        input.value = cards.length ? `${countDots(cards)}` : "";
        change(input.value, cards);
      },
    );
  }
  const input = h("input", {
    value: draft.dots[seat],
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": say("score.dots_of", { name }),
    oninput: () => change(input.value, []),
  });
  const button = h(
    "button",
    { class: "button", type: "button", "aria-label": say("score.pick_for", { name }), onclick: pick },
    say("score.pick"),
  );
  return h("div", { class: "score-hand" }, h("label", {}, h("bdi", {}, name), input), button);
}

/** @param {Sheet} sheet @param {Draft} draft @param {(sheet: Sheet) => void} onSave */
export function enterRound(sheet, draft, onSave) {
  const { names, entries } = sheet;
  const title = say("score.round", { number: draft.index + 1 });
  const rows = names.map((name, seat) => handRow(name, seat, draft, update));
  const preview = h("div", { "aria-live": "polite" });

  function update() {
    saveDraft(draft);
    rows.forEach((row, seat) => (row.hidden = seat === draft.out));
    const entry = read(names, draft);
    fill(preview, typeof entry !== "string" && outcome(names, entry));
  }

  /** @param {Entry[]} replacement */
  function finish(...replacement) {
    dialog.close();
    onSave({
      ...sheet,
      entries: [...entries.slice(0, draft.index), ...replacement, ...entries.slice(draft.index + 1)],
    });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const entry = read(names, draft);
    if (typeof entry === "string") fill(preview, h("p", { class: "bad", role: "alert" }, entry));
    else finish(entry);
  }

  async function remove() {
    if (await confirmDialog(title, say("score.delete_sure"), say("score.delete"))) finish();
  }

  /** @type {[number | null | undefined, string][]} */
  const endings = [...names.entries(), [null, say("score.blocked")]];
  const ending = choice(say("score.who_out"), endings, draft.out, (out) => {
    draft.out = out;
    update();
  });
  const form = h(
    "form",
    { class: "stack score-entry", onsubmit },
    ending,
    h("fieldset", { class: "field" }, h("legend", {}, say("score.dots_left")), rows),
    preview,
    h(
      "div",
      { class: "score-foot" },
      draft.index < entries.length &&
        h("button", { class: "button quiet", type: "button", onclick: remove }, say("score.delete")),
      h("button", { class: "button primary" }, say("score.save")),
    ),
  );
  const dialog = openDialog(title, form);
  dialog.addEventListener("close", () => saveDraft(null));
  update();
}
