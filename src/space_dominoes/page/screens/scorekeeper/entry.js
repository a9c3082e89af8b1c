// The dialog in which a round's end is entered or corrected.
import { spell } from "../../board/card.js";
import { DECK } from "../../board/deck.js";
import { keepTyped, typedIn } from "../../device/typed.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { choice } from "../../ui/forms.js";
import { nameTag } from "../../ui/players.js";
import { say, sayList } from "../../ui/words.js";
import { outcome } from "./outcome.js";
import { entriesOf, entriesSince, readPad, withEntry, withNextEntry, withoutEntry } from "./pad.js";
import { countDots, LARGEST_HAND, pickCards } from "./picker.js";

/**
 * @typedef {object} Draft A round as it is being entered.
 * @property {number | null} [out] Not there until someone says how the round ended.
 * @property {string[]} dots As typed.
 * @property {string[][]} cards
 *
 * @typedef {(sheet: Sheet, change?: (sheet: Sheet) => Partial<Sheet>) => Promise<void>} Save
 * @typedef {import("./scoring.js").Entry} Entry
 * @typedef {import("./scoring.js").Sheet} Sheet
 */

const DECK_DOTS = countDots(DECK);
const LIGHTEST_FIRST = [...DECK].sort((a, b) => countDots([a]) - countDots([b]));
const MOST_DOTS = countDots(LIGHTEST_FIRST.slice(-LARGEST_HAND));

/**
 * Whether the deck has light enough cards for these hands, each of which holds at least one.
 * @param {number[]} dots
 */
const canHold = (dots) =>
  [...dots].sort((a, b) => a - b).every((held, nth) => held >= countDots([LIGHTEST_FIRST[nth]]));

/** Where a half-entered round is kept. @param {Sheet} sheet @param {Entry["id"]} id */
export const draftName = (sheet, id) => `score/${sheet.id}/${id ?? "next"}`;

/** @param {string[]} names @param {Entry} [entry] @returns {Draft} */
function draftOf(names, entry) {
  if (!entry) return { dots: names.map(() => ""), cards: names.map(() => []) };
  const { out, dots, cards } = structuredClone(entry);
  return { out, cards, dots: dots.map((each, seat) => (seat === out ? "" : `${each}`)) };
}

/** The entry that a draft stands for, or what is wrong with it. @param {string[]} names @param {Draft} draft */
function read(names, { out, dots: typed, cards }) {
  if (out === undefined) return say("score.say_ending");
  const texts = typed.map((text, seat) => (seat === out ? "0" : text.normalize("NFKC").trim()));
  const wrong = texts.findIndex((text) => !/^\d+$/.test(text) || Number(text) > MOST_DOTS);
  if (wrong >= 0) return say("score.bad_dots", { name: names[wrong], most: MOST_DOTS });
  const dots = texts.map(Number);
  if (dots.reduce((sum, each) => sum + each) > DECK_DOTS) return say("score.too_many_dots", { most: DECK_DOTS });
  if (!canHold(dots.filter((_, seat) => seat !== out))) return say("score.too_few_dots");
  const hands = cards.map((held, seat) => (seat === out ? [] : held));
  const twice = hands.flat().find((card, nth, all) => all.indexOf(card) !== nth);
  const holders = names.filter((_, seat) => hands[seat].includes(`${twice}`));
  return twice ? say("score.card_twice", { card: spell(twice), names: sayList(holders) }) : { out, dots, cards: hands };
}

/** @param {string[]} names @param {number} seat @param {Draft} draft @param {() => void} onChange */
function handRow(names, seat, draft, onChange) {
  const name = names[seat];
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
      draft.cards[seat],
      elsewhere.filter((card) => !draft.cards[seat].includes(card)),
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
  return h("div", { class: "score-hand" }, h("label", {}, nameTag(names, seat), input), button);
}

/**
 * Adds a round. If another tab has added one meanwhile, the same figures count once, and others only if confirmed.
 * @param {Sheet} sheet As it was when the round was begun.
 * @param {Entry} entry
 * @param {Save} save
 */
async function addRound(sheet, entry, save) {
  await save(sheet, withNextEntry(entry, entriesOf(sheet)));
  const now = readPad().sheets.find(({ id }) => id === sheet.id) ?? sheet;
  const isSame = (/** @type {Entry} */ { out, dots }) => out === entry.out && `${dots}` === `${entry.dots}`;
  if (entriesSince(now, entriesOf(sheet)).some(isSame)) return;
  const numbers = { number: sheet.entries.length + 1, next: now.entries.length + 1 };
  if (
    await confirmDialog(
      say("score.round", numbers),
      say("score.saved_elsewhere", numbers),
      say("score.add_as", numbers),
    )
  )
    await save(sheet, withEntry(entry));
}

/**
 * @param {Sheet} sheet
 * @param {Entry["id"]} id The round to correct; with none, the next.
 * @param {Save} save
 * @param {{resumed?: boolean}} [how] The dialog was open before a reload.
 */
export function enterRound(sheet, id, save, { resumed = false } = {}) {
  const [{ names }, entries, kept] = [sheet, entriesOf(sheet), draftName(sheet, id)];
  const old = entries.find((entry) => entry.id === id);
  // A correction that was never saved must not pass for the round as it stands.
  if (old && !resumed) keepTyped(kept);
  /** @type {Draft} */
  const draft = typedIn(kept) ?? draftOf(names, old);
  const title = say("score.round", { number: (old ? entries.indexOf(old) : entries.length) + 1 });
  const rows = names.map((_, seat) => handRow(names, seat, draft, update));
  const preview = h("div", { "aria-live": "polite" });

  function update() {
    keepTyped(kept, draft);
    draw();
  }

  function draw() {
    rows.forEach((row, seat) => (row.hidden = seat === draft.out));
    const entry = read(names, draft);
    fill(preview, typeof entry !== "string" && outcome(names, entry));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const entry = read(names, draft);
    if (typeof entry === "string") return void fill(preview, h("p", { class: "bad", role: "alert" }, entry));
    dialog.close();
    if (id === undefined) addRound(sheet, { ...entry, id: Math.random().toString(36).slice(2) }, save);
    else save(sheet, withEntry({ ...entry, id }));
  }

  async function remove() {
    if (!(await confirmDialog(title, say("score.delete_sure"), say("score.delete")))) return;
    dialog.close();
    await save(sheet, withoutEntry(id));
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
      old && h("button", { class: "button quiet", type: "button", onclick: remove }, say("score.delete")),
      h("button", { class: "button primary" }, say("score.save")),
    ),
  );
  const dialog = openDialog(title, form);
  // This tab's history says that the dialog is open, so that a reload opens it again.
  const { href } = location;
  history.replaceState({ sheet: sheet.id, entering: { id } }, "");
  dialog.addEventListener("close", () => {
    // Leaving the page closes it too, and cancels nothing.
    if (location.href !== href) return;
    keepTyped(kept);
    history.replaceState({ sheet: history.state?.sheet }, "");
  });
  draw();
}
