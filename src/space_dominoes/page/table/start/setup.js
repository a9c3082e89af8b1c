// Choosing who plays and for how long.
import { lastChoices } from "../../device/entries.js";
import { ownName } from "../../device/settings.js";
import { keepTyped, typedIn } from "../../device/typed.js";
import { anotherOpponent } from "../../history/ladder.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { choice, field, folded, select } from "../../ui/forms.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { levelOptions } from "../../ui/players.js";
import { termFields } from "../../ui/terms.js";
import { say } from "../../ui/words.js";
import { start, USUAL } from "./start.js";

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
  const name = field(
    say("setup.seat_name", { seat }),
    nameInput(names[nth], say("setup.player", { seat }), (text) => (names[nth] = text)),
  );
  const who = select([...levelOptions(), ["me", say("setup.person")]], others[nth], (value) => {
    others[nth] = value;
    name.hidden = value !== "me";
  });
  name.hidden = others[nth] !== "me";
  return h("div", { class: "stack" }, field(say("setup.seat", { seat }), who), name);
}

/** @param {Partial<import("./start.js").Choices>} [preset] Replaces some of the last choices. */
export async function openSetup(preset) {
  await Promise.all([loadWords("home", "setup", "terms"), loadStyles("table/start/setup.css")]);
  /** @type {import("./start.js").Choices} */
  const choices = { ...structuredClone(typedIn("setup") ?? lastChoices.read() ?? USUAL), ...preset };
  let name = typedIn("name") ?? ownName();
  const keep = () => keepTyped("setup", choices);

  /** @param {string} typed */
  function typeName(typed) {
    name = typed;
    keepTyped("name", typed);
  }

  const rest = h("div", { class: "stack" });
  const deal = h("button", { class: "button primary big" }, say("setup.deal"));

  /** @param {number} players */
  function seat(players) {
    for (let nth = choices.players - 1; nth < players - 1; nth++) {
      const before = choices.others.slice(0, nth);
      if (choices.others[nth] !== "me" && before.includes(choices.others[nth]))
        choices.others[nth] = anotherOpponent(before);
    }
    choices.players = players;
    const seats = Array.from({ length: players - 1 }, (_, nth) => seatFields(choices, nth));
    const [target, rounds, ...more] = termFields(choices.terms[players], { players }, (terms) => {
      // A match to a target would be cut short by the rounds that three or more play by default.
      const aims = players > 2 && terms.target && !choices.terms[players].target;
      choices.terms[players] = terms;
      if (aims) setRoundsAside();
    });

    function setRoundsAside() {
      const menu = /** @type {HTMLSelectElement} */ (rounds.querySelector("select"));
      menu.selectedIndex = 0;
      menu.dispatchEvent(new Event("change"));
    }

    const open = players > 2;
    fill(rest, seats, open && rounds, target, folded(say("terms.title"), !open && rounds, more));
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (!(await start(choices, deal, name.trim()))) return;
    lastChoices.update(() => choices);
    keepTyped("setup");
    keepTyped("name");
  }

  seat(choices.players);
  openDialog(
    say("home.custom"),
    h(
      "form",
      { class: "stack setup", onsubmit, oninput: keep, onchange: keep },
      choice(say("setup.players"), numbers([2, 3, 4, 5]), choices.players, seat),
      field(say("setup.your_name"), nameInput(name, say("home.astronaut"), typeName)),
      rest,
      deal,
    ),
  );
}
