// The scorekeeper for the physical deck. Once this has loaded, it asks nothing of any server.
import { fill, h } from "../core/dom.js";
import { icon } from "../widgets/icons.js";
import { announce } from "../core/notices.js";
import { settle } from "../core/presses.js";
import { language, say } from "../core/words.js";
import { enterRound } from "./entry.js";
import { readPad, saveSheet } from "./pad.js";
import { standing } from "./scoring.js";
import { setupForm } from "./setup.js";
import { drawSheet, headline, showScore } from "./sheet.js";

/** @typedef {import("./scoring.js").Sheet} Sheet */

export const words = ["scorekeeper"];
export const styles = ["scorekeeper/scorekeeper.css"];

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

function offlineCopy() {
  const link = h(
    "a",
    { class: "button quiet", href: "scorekeeper.html", download: "space-dominoes-scorekeeper.html" },
    icon("download"),
    say("score.take"),
  );
  return h("div", { class: "center" }, link, h("p", { class: "muted small" }, say("score.take_why")));
}

/** @param {HTMLElement} root @param {{signal?: AbortSignal, standalone?: boolean}} visit */
export function show(root, { signal, standalone }) {
  /** @param {Sheet} sheet */
  function save(sheet) {
    saveSheet(sheet);
    draw();
    settle(root);
    scrollTo(0, 0);
    /** @type {HTMLElement} */ (root.querySelector(".primary")).focus();
    announce(`${headline(sheet, standing(sheet))}. ${scoreline(sheet)}`);
  }

  function draw() {
    const [sheet, ...earlier] = readPad().sheets;
    const welcome = () => [
      h("p", { class: "center muted" }, say("score.about")),
      h("div", { class: "panel" }, setupForm({}, save)),
    ];
    const title = h("h1", { class: "center" }, say("score.title"));
    const parts = [
      title,
      sheet ? drawSheet(sheet, save) : welcome(),
      earlier.length > 0 && earlierMatches(earlier, save),
    ];
    fill(root, h("div", { class: "prose stack score-pad" }, ...parts, !standalone && offlineCopy()));
    document.title = `${say("score.title")} · ${say("app.name")}`;
  }

  draw();
  addEventListener("storage", ({ key }) => key?.endsWith("scorekeeper") && draw(), { signal });
  const { sheets, draft } = readPad();
  if (draft) enterRound(sheets[0], draft, save);
  return draw;
}
