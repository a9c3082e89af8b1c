// The scorekeeper for the physical deck. Once this has loaded, it asks nothing of any server.
import { scorepad } from "../../device/scorepad.js";
import { keepTyped } from "../../device/typed.js";
import { fill, h } from "../../ui/dom.js";
import { keepingNote } from "../../ui/keeping.js";
import { announce } from "../../ui/notices.js";
import { settle } from "../../ui/presses.js";
import { language, say } from "../../ui/words.js";
import { draftName, enterRound } from "./entry.js";
import { changeSheet, entriesOf, readPad } from "./pad.js";
import { standing } from "./scoring.js";
import { setupForm } from "./setup.js";
import { drawSheet, headline, showScore } from "./sheet.js";

/** @typedef {import("./scoring.js").Sheet} Sheet */

export const words = ["scorekeeper"];
export const styles = ["screens/scorekeeper/scorekeeper.css"];

/** @param {Sheet} sheet */
const scoreline = (sheet) =>
  standing(sheet)
    .scores.map((score, seat) => `${sheet.names[seat]} ${showScore(sheet, score)}`)
    .join(" · ");

/** @param {Sheet[]} sheets @param {(sheet: Sheet) => void} open */
function earlierMatches(sheets, open) {
  const date = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const buttons = sheets.map((sheet) =>
    h(
      "button",
      { class: "panel score-earlier", onclick: () => open(sheet) },
      scoreline(sheet),
      h("small", { class: "muted" }, date.format(sheet.id)),
    ),
  );
  return [h("h2", {}, say("score.earlier")), ...buttons];
}

/** @param {HTMLElement} root @param {{signal?: AbortSignal}} visit */
export async function show(root, { signal }) {
  await scorepad.load();
  if (signal?.aborted) return;
  /** Each tab stays on its own match, whatever another opens. @type {number | undefined} */
  let open = history.state?.sheet;
  let drawn = "";
  const keeping = keepingNote();
  const openSheet = () => readPad().sheets.find(({ id }) => id === open) ?? readPad().sheets.at(0);

  /** @type {import("./entry.js").Save} */
  async function save(changed, change) {
    await changeSheet(changed, change);
    if (signal?.aborted) return;
    open = changed.id;
    history.replaceState({ sheet: open }, "");
    draw();
    settle(root);
    scrollTo(0, 0);
    /** @type {HTMLElement} */ (root.querySelector(".primary")).focus();
    const sheet = openSheet() ?? changed;
    announce(`${headline(sheet, standing(sheet))}. ${scoreline(sheet)}`);
  }

  function draw() {
    const sheet = openSheet();
    const earlier = readPad().sheets.filter(({ id }) => id !== sheet?.id);
    open = sheet?.id;
    drawn = JSON.stringify(readPad());
    keeping.textContent = say("app.not_kept");
    const welcome = () => [
      h("p", { class: "center muted" }, say("score.about")),
      h("div", { class: "panel" }, setupForm({}, save)),
    ];
    const title = h("h1", { class: "center" }, say("score.title"));
    const parts = [
      title,
      sheet ? drawSheet(sheet, save) : welcome(),
      earlier.length > 0 && earlierMatches(earlier, save),
      sheet && keeping,
    ];
    fill(root, h("div", { class: "prose stack score-pad" }, ...parts));
    document.title = `${say("score.title")} · ${say("app.name")}`;
  }

  draw();
  scorepad.watch(() => drawn === JSON.stringify(readPad()) || draw(), signal);
  const [{ sheets, draft }, sheet] = [readPad(), openSheet()];
  if (draft && sheets.length) {
    const id = entriesOf(sheets[0]).at(draft.index)?.id;
    keepTyped(draftName(sheets[0], id), draft);
    changeSheet(sheets[0]);
    enterRound(sheets[0], id, save, { resumed: true });
  } else if (sheet && history.state?.entering && history.state.sheet === sheet.id) {
    enterRound(sheet, history.state.entering.id, save, { resumed: true });
  }
  return draw;
}
