// The open match: its totals, its last round, and every round with a way to correct it.
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { icon, iconButton } from "../../ui/icons.js";
import { nameTag } from "../../ui/players.js";
import { say, sayList, signed } from "../../ui/words.js";
import { toCsv } from "./csv.js";
import { enterRound } from "./entry.js";
import { outcome } from "./outcome.js";
import { deleteSheet, entriesOf } from "./pad.js";
import { standing, targetOf } from "./scoring.js";
import { setupForm } from "./setup.js";

/**
 * @typedef {import("./scoring.js").Sheet} Sheet
 * @typedef {import("./scoring.js").Standing} Standing
 */

/** @param {Sheet} sheet @param {number} score */
export const showScore = (sheet, score) => (sheet.names.length === 2 ? `${score}` : signed(score));

/** @param {Sheet} sheet @param {Standing} standing */
export function headline(sheet, { over, leaders, lines }) {
  const [{ names, rounds }, target] = [sheet, targetOf(sheet)];
  if (over)
    return say("score.match_won", { names: sayList(leaders.map((seat) => names[seat])), count: leaders.length });
  const goal = target && say("score.first_to", { target });
  if (goal && (names.length === 2 || !rounds)) return goal;
  const round = say(rounds ? "score.round_of" : "score.round", { number: lines.length + 1, rounds });
  return goal ? `${round} · ${goal}` : round;
}

/** @param {Sheet} sheet @param {Standing} standing */
function totals(sheet, { scores, dealer, over, leaders }) {
  const target = targetOf(sheet);
  const tiles = sheet.names.map((name, seat) => {
    const leads = leaders.includes(seat) && leaders.length < scores.length;
    return h(
      "li",
      { class: leads && "leads" },
      nameTag(sheet.names, seat),
      h("b", {}, showScore(sheet, scores[seat])),
      target && h("i", { style: { "--done": Math.min(Math.max(scores[seat] / target, 0), 1) } }),
      h("small", {}, over ? leads && icon("star") : seat === dealer && say("score.deals")),
    );
  });
  return h("ul", { class: "score-totals" }, tiles);
}

/** @param {Sheet} sheet @param {Standing} standing @param {(index: number) => void} enter */
function roundsTable({ names, entries }, { lines }, enter) {
  const rows = entries.map((_, index) => {
    const line = lines.at(index);
    const label = say("score.correct", { number: index + 1 });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, index + 1),
      line?.gains.map((gain, seat) => h("td", { class: line.winners.includes(seat) && "won" }, signed(gain))) ??
        h("td", { class: "muted small", colspan: names.length }, say("score.not_counted")),
      h(
        "td",
        {},
        iconButton("pencil", label, () => enter(index)),
      ),
    );
  });
  const heading = (/** @type {string} */ key) => h("th", {}, h("span", { class: "sr-only" }, say(key)));
  return h(
    "table",
    { class: "score-rounds" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heading("score.csv.round"),
        names.map((name, seat) => h("th", { title: name }, nameTag(names, seat))),
        heading("score.corrections"),
      ),
    ),
    h("tbody", {}, rows),
  );
}

/** @param {Sheet} sheet @param {import("./entry.js").Save} save */
export function drawSheet(sheet, save) {
  const { names, entries, target, tallyTarget, rounds, stopped } = sheet;
  const now = standing(sheet);
  const played = now.lines.length;
  const enter = (/** @type {number} */ index) => enterRound(sheet, entriesOf(sheet).at(index)?.id, save);
  /** @type {(key: string, onclick: () => void, kind?: string) => HTMLElement} */
  const button = (key, onclick, kind = "") =>
    h("button", { class: `button ${kind}`, onclick }, say(key, { number: played + 1 }));

  /** @param {string} title @param {Partial<Sheet>} from */
  function setUp(title, from) {
    const form = setupForm(from, (changed, change) => {
      dialog.close();
      return save(changed, change);
    });
    const dialog = openDialog(say(title), form);
  }

  async function remove() {
    const sure = await confirmDialog(
      say("score.delete_match"),
      say("score.delete_match_sure"),
      say("score.delete_match"),
    );
    if (sure) deleteSheet(sheet);
  }

  const begin = () => setUp("score.new_match", { names, target, tallyTarget, rounds });
  const exportCsv = (/** @type {string} */ separator) => () =>
    download(`space-dominoes-${new Date(sheet.id).toLocaleDateString("sv")}.csv`, toCsv(sheet, separator), "text/csv");
  return [
    h("h2", { class: `center ${now.over ? "score-winner" : "muted"}` }, headline(sheet, now)),
    totals(sheet, now),
    now.over
      ? button("score.new_match", begin, "primary big")
      : button("score.enter", () => enter(played), "primary big"),
    played > 0 &&
      h(
        "section",
        { class: "panel" },
        h("h3", { class: "muted small" }, say("score.round", { number: played })),
        outcome(names, entries[played - 1]),
      ),
    played > 0 && roundsTable(sheet, now, enter),
    h(
      "div",
      { class: "score-actions" },
      stopped && button("score.resume", () => save(sheet, () => ({ stopped: false }))),
      names.length > 2 && played > 0 && !now.over && button("score.stop", () => save(sheet, () => ({ stopped: true }))),
      played > 0 && [button("score.export", exportCsv(",")), button("score.export_semicolons", exportCsv(";"))],
      button("score.settings", () => setUp("score.settings", sheet)),
      !now.over && button("score.new_match", begin),
      button("score.delete_match", remove),
    ),
  ];
}
