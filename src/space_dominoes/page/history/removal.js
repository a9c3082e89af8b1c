// Giving up a match, and removing a match or a table. A match of the ladder that has a scored round cannot be left without a loss.
import { changeMatch } from "../device/matches.js";
import { forgetMatchAt, forgetTable } from "../device/pruning.js";
import { forgetSiblings } from "../device/siblings.js";
import { savedTable, savedTables } from "../device/tables.js";
import { askTable } from "../hosts/tables.js";
import { isTemporary } from "../hosts/transport.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { loadWords } from "../ui/load.js";
import { say } from "../ui/words.js";
import { suitLadder } from "./duels.js";

/** @typedef {import("../device/tables.js").SavedTable} SavedTable */

/**
 * Asks first, and then counts the table's match as lost and forgets the table. False if the match goes on.
 * @param {SavedTable} table One with a stake.
 * @param {"new" | "remove"} why
 */
async function giveUp({ id, stake, scores, tokens }, why) {
  await loadWords("games");
  const seat = Number(Object.keys(tokens)[0]);
  const standing = { name: say(`level.${stake?.level}`), own: scores[seat], other: scores[1 - seat] };
  const goOn = why === "new" && h("a", { class: "button primary", href: `#/t/${id}` }, say("games.give_up.continue"));
  const text = `${say("games.give_up.standing", standing)} ${say(`games.give_up.${why}`)}`;
  if (!(await confirmDialog(say("games.give_up"), text, say("games.give_up.yes"), goOn))) return false;
  // Another tab may have finished the match meanwhile.
  const table = savedTable(id);
  if (!table?.stake) return true;
  const rated = table.stake.rated && table.helped !== table.match;
  const duel = { ...table.stake, date: Date.now(), won: false, rated };
  const stored = await changeMatch(duel.id, (old) => old && { ...old, winners: [1 - seat], gaveUp: true }, {
    ladder: [duel],
  });
  if (stored) await forgetTable(id);
  return true;
}

/**
 * The ladder is played one match at a time. False if the person would rather not start this one.
 * @param {{seats: string[]}} table As for `POST /api/tables`.
 */
export async function mayStart({ seats, ...terms }) {
  const forLadder = seats.length === 2 && seats[1] !== "me" && suitLadder(terms);
  for (const table of savedTables()) if (forLadder && table.stake && !(await giveUp(table, "new"))) return false;
  return true;
}

/**
 * Asks first, and then removes the match and all else that the device holds of it. False if it stays.
 * @param {import("../device/matches.js").PastMatch} match
 */
export async function removeMatch({ id, rounds }) {
  const [tableId, number] = id.split("/");
  const table = savedTable(tableId);
  const agreed =
    table?.stake?.id === id
      ? await giveUp(table, "remove")
      : await confirmDialog(say("games.forget"), say("games.forget.text"), say("games.forget.yes"));
  if (!agreed || !(await changeMatch(id, () => undefined))) return false;
  forgetSiblings(rounds.map(({ code }) => code));
  await forgetMatchAt(tableId, Number(number));
  return true;
}

/**
 * Takes a table off Home. Friends are told first, so that nobody waits for this seat, or deals it in.
 * @param {string} id
 */
export async function removeTable(id) {
  const table = savedTable(id);
  if (!table) return;
  if (table.stake) return giveUp(table, "remove");
  const ask = () => confirmDialog(say("ongoing.forget.title"), say("ongoing.forget.text"), say("ongoing.forget.yes"));
  if (!table.over && !(await ask())) return;
  for (const token of table.company === false ? [] : Object.values(table.tokens)) {
    await askTable(id, "leave", { body: {}, token }).catch((error) => isTemporary(error) && Promise.reject(error));
  }
  await forgetTable(id);
}
