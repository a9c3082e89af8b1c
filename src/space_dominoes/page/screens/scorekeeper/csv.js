// A match as a spreadsheet: one row for each player in each round.
import { say } from "../../ui/words.js";
import { standing } from "./scoring.js";

const COLUMNS = ["round", "ending", "player", "won", "dots", "points", "total"];
/** Excel needs this mark to read UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";
/** Where a cell can begin, in spreadsheets that split on semicolons too, and then reads as a formula or a number. */
const NOT_TEXT = /(^|;)(?=[\s"]*[-=+@＝＋－＠\d.(#$])/gu;

/** @param {string | number} value */
const cell = (value) =>
  typeof value === "number" ? value : `"${value.replace(NOT_TEXT, "$1'").replaceAll('"', '""')}"`;

/** @param {import("./scoring.js").Sheet} sheet @param {string} separator */
export function toCsv(sheet, separator) {
  const rows = standing(sheet).lines.flatMap(({ winners, gains, scores }, index) => {
    const { out, dots } = sheet.entries[index];
    const ending = say(out === null ? "score.csv.blocked" : "score.csv.out");
    return sheet.names.map((name, seat) => [
      index + 1,
      ending,
      name,
      Number(winners.includes(seat)),
      dots[seat],
      gains[seat],
      scores[seat],
    ]);
  });
  const heading = COLUMNS.map((column) => say(`score.csv.${column}`));
  return BYTE_ORDER_MARK + [heading, ...rows].map((row) => `${row.map(cell).join(separator)}\r\n`).join("");
}
