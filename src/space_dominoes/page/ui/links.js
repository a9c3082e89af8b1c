// Reads every kind of link, as it arrives from a chat: with tracking fields or punctuation after it, escaped once
// too often, in other letters, or cut short. `arena/invite.py` does the same for `space-dominoes connect`.

/** A round's link that has this before its code ends with the field `END`, so a cut anywhere between them shows. */
export const MARK = "v2";
export const END = "end";

const ID_LETTERS = 26;
const TOKEN_LETTERS = 43;
const SEAT_CODE_LETTERS = 8;
/** A match, a round, a commitment, a contribution and a dealer. */
const DEAL_PARTS = 5;
const ROUND_SCREENS = ["deal", "retry", "try"];
/** What closes a sentence, a bracket or a quotation, as a browser has it in an address. */
const CLOSING = /(?:[.,;:!?'"*_~|)\]}>/\\]|%(?:20|22|27|29|3E|5D|60|0A|0D|C2%BB|E2%80%(?:8B|99|9D|A6)))+$/i;

/**
 * @typedef {object} Link
 * @property {string} name The route.
 * @property {string[]} path The parts after it.
 * @property {boolean} cut
 */

/** Undoes one level of escaping, for ASCII only. @param {string} text */
const unescaped = (text) => text.replace(/%([2-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** An id has no 0, 1, i, l or o. @param {string} [id] */
const isCutId = (id = "") => /^[2-9a-hjkmnp-z]+$/.test(id) && id.length < ID_LETTERS;

/** @param {string} [code] */
const isCutCode = (code = "") => code.replace("-", "").length < SEAT_CODE_LETTERS;

/** Whether each route's path is only the start of one. @type {Record<string, (path: string[]) => boolean>} */
const IS_CUT = {
  t: ([id]) => !id || isCutId(id),
  friends: ([id, code, ...deal]) =>
    isCutId(id) || (code !== undefined && isCutCode(code)) || (deal.length > 0 && deal.length < DEAL_PARTS),
  tournament: ([id, screen, secret = ""]) =>
    isCutId(id) ||
    (screen === "as" && secret.length < TOKEN_LETTERS) ||
    (screen === "claim" && secret !== "" && isCutCode(secret)),
  club: ([id, screen, last]) =>
    isCutId(id) ||
    (screen === "claim" ? isCutCode(last) : screen === "game" ? !last || isCutId(last) : isCutId(screen)),
  daily: ([day = ""]) => /^\d{1,4}$|^\d{4}-\d{0,2}$|^\d{4}-\d\d-\d?$/.test(day),
};

/**
 * A round's fields. They hold people's names, so only what cannot be part of one is taken away.
 * @param {string} text
 */
function readFields(text) {
  let [fields] = text.split(/[?#]/);
  if (!fields.includes("=")) [fields] = unescaped(fields).split(/[?#]/);
  fields = fields.replaceAll("&amp;", "&").replace(/%25(?=[0-9a-f]{2})/gi, "%");
  const known = fields.split("&").filter((field) => /^(?:name|bot|seat|step|table|against)=/.test(field));
  const ended = new RegExp(`(?:^|&)${END}(?![a-z=])`, "i").test(fields);
  return { fields: ended ? known.join("&") : known.join("&").replace(CLOSING, ""), ended };
}

/**
 * `[SCREEN/][MARK/]CODE/FIELDS`. The code is the one part of any link whose letters keep their case.
 * @param {string} text
 * @returns {Link}
 */
function readRound(text) {
  const [, screen, mark, code, rest] = /** @type {string[]} */ (
    text.match(new RegExp(`^(?:(${ROUND_SCREENS.join("|")})(?:/|$))?(?:(${MARK})(?:/|$))?([0-9a-z]*)/?(.*)`, "is"))
  );
  const { fields, ended } = readFields(rest);
  const cut = mark ? !ended : code ? !/^\d/.test(code) : Boolean(screen);
  const ending = mark ? [fields, END].filter(Boolean).join("&") : fields;
  return { name: "review", path: [screen?.toLowerCase(), mark && MARK, code, code && ending].filter(Boolean), cut };
}

/**
 * @param {string} hash Such as "#/t/ID".
 * @returns {Link}
 */
export function readLink(hash) {
  // Our own links never escape these before their fields.
  const text = (/^#?!?(?:%2f|\/\w+%2f)/i.test(hash) ? unescaped(hash) : hash).replace(/^#?!?\/*/, "");
  const round = text.match(/^review\/(?!table\b)(.*)/is);
  if (round) return readRound(round[1]);
  const [plain] = unescaped(text)
    .toLowerCase()
    .split(/[^a-z0-9/-]/);
  const [name = "", ...path] = plain.split("/").filter(Boolean);
  // A seat's code is shown in capitals.
  const codeAt = name === "friends" ? 1 : name === "tournament" && path[1] === "claim" ? 2 : -1;
  if (path[codeAt]) path[codeAt] = path[codeAt].toUpperCase();
  return { name, path, cut: Object.hasOwn(IS_CUT, name) && IS_CUT[name](path) };
}
