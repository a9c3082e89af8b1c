// Tables with a set-up deal: the daily deal, "try again from here" and "play this deal".
import { ownName } from "../device/settings.js";
import { savedTable, saveTable } from "../device/tables.js";
import { loadStyles, loadWords } from "../ui/load.js";
import { say } from "../ui/words.js";
import { startTable } from "./live/create.js";

/**
 * One round against bots.
 * @param {string[]} seats
 * @param {import("../history/requests.js").Round["setup"]} setup
 * @param {string} [name]
 * @returns {Promise<string>} The table's id.
 */
export async function startPractice(
  seats,
  { deck, dealer, moves, ...rules },
  name = ownName() || say("home.astronaut"),
) {
  return startTable({ name, seats, ...rules, rounds: 1, setup: { deck, dealer, moves } });
}

/**
 * Shows the real table, leaving its ending to the caller.
 * @param {HTMLElement} root @param {import("../ui/visit.js").Visit} visit @param {import("./page.js").Options} options
 */
export async function showPractice(root, visit, options) {
  const { showTable, styles, words } = await import("./page.js");
  await Promise.all([loadWords(...words), loadStyles(...styles)]);
  if (visit.signal.aborted) return;
  // The table's plain address, which the rules lead back to, then leads here.
  if (savedTable(options.id)) saveTable(options.id, { route: location.hash });
  root.className = "page table-page";
  return showTable(root, visit, { ownEnding: true, ...options });
}
