// The form that begins a match, or corrects its names and terms.
import { keepTyped, typedIn } from "../../device/typed.js";
import { fill, h } from "../../ui/dom.js";
import { choice, field, select } from "../../ui/forms.js";
import { say } from "../../ui/words.js";

/** @typedef {import("./scoring.js").Sheet} Sheet */

const PLAYERS = [2, 3, 4, 5];
const LONGEST_NAME = 40;
const LONGEST_MATCH = 1000;
const USUAL_TARGET = 50;
const AT_RANDOM = -1;
const DRAFT = "score/new";

const BLANK = /^[\s\p{Default_Ignorable_Code_Point}\u2800]*$/u;

/** Without the characters that would turn the text around a name, and empty if nothing would show. @param {string} name */
function clean(name) {
  const kept = name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "").trim();
  return BLANK.test(kept) ? "" : kept;
}

/** @param {number | null} value @param {object} attributes */
const numberInput = (value, attributes) =>
  h("input", { type: "number", min: 1, max: LONGEST_MATCH, value, ...attributes });

/**
 * @param {Partial<Sheet>} from With `entries`, the match to correct; without, only suggestions.
 * @param {import("./entry.js").Save} save
 */
export function setupForm(from, save) {
  // Only the first match's form stands on the page. The others are dialogs, and closing one cancels it.
  const keeps = !from.names;
  /** @type {Partial<Sheet>} */
  const typed = { ...from, ...(keeps && typedIn(DRAFT)) };
  let players = typed.names?.length ?? PLAYERS[0];
  let dealer = typed.dealer ?? AT_RANDOM;
  const standIn = (/** @type {number} */ seat) => say("score.player", { number: seat + 1 });
  const inputs = [0, 1, 2, 3, 4].map((seat) =>
    h("input", {
      value: typed.names?.[seat],
      placeholder: standIn(seat),
      "aria-label": standIn(seat),
      maxlength: LONGEST_NAME,
      oninput: drawDealer,
    }),
  );
  const names = () => inputs.slice(0, players).map(({ value }, seat) => clean(value) || standIn(seat));
  const target = numberInput(typed.target ?? USUAL_TARGET, { required: true });
  const tallyTarget = numberInput(typed.tallyTarget ?? null, { placeholder: say("score.no_target") });
  const rounds = numberInput(typed.rounds ?? null, { placeholder: say("score.until_stop") });
  const [length, goal, firstDealer] = [h("div"), h("div"), h("div")];
  const problem = h("p", { class: "bad", role: "alert", hidden: true });

  function drawDealer() {
    if (dealer >= players) dealer = AT_RANDOM;
    /** @type {[number, string][]} */
    const options = [[AT_RANDOM, say("score.at_random")], ...names().entries()];
    fill(
      firstDealer,
      field(
        say("score.first_dealer"),
        select(options, dealer, (seat) => (dealer = seat)),
      ),
    );
  }

  /** @param {number} count */
  function seat(count) {
    players = count;
    inputs.forEach((input, index) => (input.hidden = index >= count));
    fill(goal, field(say("score.target"), count === 2 ? target : tallyTarget));
    fill(length, field(say("score.rounds"), rounds)).hidden = count === 2;
    drawDealer();
  }

  function keep() {
    const names = inputs.slice(0, players).map(({ value }) => value);
    if (keeps)
      keepTyped(DRAFT, {
        names,
        dealer,
        target: target.valueAsNumber || undefined,
        tallyTarget: tallyTarget.valueAsNumber || null,
        rounds: rounds.valueAsNumber || null,
      });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const twice = names().find((name, index, all) => all.indexOf(name) !== index);
    if (twice) {
      fill(problem, say("score.same_name", { name: twice })).hidden = false;
      return;
    }
    const chosen = {
      names: names(),
      dealer: dealer === AT_RANDOM ? Math.floor(Math.random() * players) : dealer,
      target: target.valueAsNumber || USUAL_TARGET,
      tallyTarget: tallyTarget.valueAsNumber || null,
      rounds: rounds.valueAsNumber || null,
    };
    // What was left alone here may have been changed in another tab.
    const changed = Object.entries(chosen).filter(([name, value]) => `${value}` !== `${Object(from)[name] ?? null}`);
    keepTyped(DRAFT);
    save({ id: Date.now(), stopped: false, entries: [], ...from, ...chosen }, () => Object.fromEntries(changed));
  }

  seat(players);
  return h(
    "form",
    { class: "stack", onsubmit, oninput: keep, onchange: keep },
    !from.entries &&
      choice(
        say("score.players"),
        PLAYERS.map((count) => [count, `${count}`]),
        players,
        seat,
      ),
    h("fieldset", { class: "field" }, h("legend", {}, say("score.names")), inputs),
    h("div", { class: "score-terms" }, length, goal, firstDealer),
    problem,
    h("button", { class: "button primary" }, say(from.entries ? "score.save" : "score.start")),
  );
}
