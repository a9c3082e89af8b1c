// Choosing who plays and for how long.
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { choice, field, select } from "../core/forms.js";
import { loadStyles, loadWords } from "../core/load.js";
import { saveSettings, settings } from "../core/settings.js";
import { say } from "../core/words.js";
import { lastChoices, start } from "./start.js";

const LEVELS = ["random", "novice", "tips", "skilled", "expert", "master"];
const LONGEST_NAME = 40;

/** @param {number[]} values @returns {[number, string][]} */
const numbers = (values) => values.map((value) => [value, `${value}`]);

/** @param {string | undefined} value @param {string} placeholder @param {(name: string) => void} onInput */
function nameInput(value, placeholder, onInput) {
  const input = h("input", { value, placeholder, maxlength: LONGEST_NAME, autocomplete: "off" });
  input.oninput = () => onInput(input.value);
  return input;
}

/** @param {import("./start.js").Choices} choices @param {number} nth */
function seatFields({ others, names }, nth) {
  const seat = nth + 2;
  /** @type {[string, string][]} */
  const bots = LEVELS.map((level) => [level, `${say(`level.${level}`)} · ${say(`level.${level}.about`)}`]);
  const name = field(
    say("setup.seat_name", { seat }),
    nameInput(names[nth], say("setup.player", { seat }), (text) => (names[nth] = text)),
  );
  const who = select([...bots, ["me", say("setup.person")]], others[nth], (value) => {
    others[nth] = value;
    name.hidden = value !== "me";
  });
  name.hidden = others[nth] !== "me";
  return h("div", { class: "stack" }, field(say("setup.seat", { seat }), who), name);
}

/** @param {import("./start.js").Choices} choices */
function lengthField(choices) {
  if (choices.players > 2) {
    /** @type {[number | null, string][]} */
    const options = [...numbers([1, 2, 3, 4, 5, 6, 8, 10, 15, 20]), [null, say("setup.open")]];
    return field(
      say("setup.rounds"),
      select(options, choices.rounds, (rounds) => (choices.rounds = rounds)),
    );
  }
  const input = h("input", { type: "number", min: 1, max: 1000, required: true, value: choices.target });
  input.oninput = () => input.checkValidity() && (choices.target = input.valueAsNumber);
  return field(say("setup.target"), input);
}

/** @param {Partial<import("./start.js").Choices>} [preset] Replaces some of the last choices. */
export async function openSetup(preset) {
  await Promise.all([loadWords("home", "setup"), loadStyles("home/home.css")]);
  const choices = { ...lastChoices.read(), ...preset };
  const rest = h("div", { class: "stack" });
  const deal = h("button", { class: "button primary big" }, say("setup.deal"));
  const limit = select(numbers([8, 9, 10, 11, 12, 13, 14]), choices.handLimit, (cards) => (choices.handLimit = cards));

  /** @param {number} players */
  function seat(players) {
    choices.players = players;
    const seats = Array.from({ length: players - 1 }, (_, nth) => seatFields(choices, nth));
    fill(rest, seats, h("div", { class: "pair" }, lengthField(choices), field(say("setup.hand_limit"), limit)));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    lastChoices.write(choices);
    start(choices, deal);
  }

  seat(choices.players);
  openDialog(
    say("home.custom"),
    h(
      "form",
      { class: "stack setup", onsubmit },
      choice(say("setup.players"), numbers([2, 3, 4, 5]), choices.players, seat),
      field(
        say("setup.your_name"),
        nameInput(settings().name, say("home.astronaut"), (name) => saveSettings({ name })),
      ),
      rest,
      deal,
    ),
  );
}
