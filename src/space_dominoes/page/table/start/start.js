// Starts a game on this device.
import { ownName, saveSettings } from "../../device/settings.js";
import { savedTables } from "../../device/tables.js";
import { report } from "../../ui/failure.js";
import { ON_SITE } from "../../ui/site.js";
import { say } from "../../ui/words.js";
import { startTable } from "../live/create.js";

/**
 * @typedef {object} Choices
 * @property {number} players
 * @property {string[]} others The seats after the first: a bot's level, or "me" for a person on this device.
 * @property {string[]} names Of the same seats.
 * @property {Record<number, import("../../ui/terms.js").Terms>} terms By the number of players.
 */

/** @param {import("../../ui/terms.js").Terms} two @param {import("../../ui/terms.js").Terms} more */
const bySize = (two, more) => ({ 2: two, 3: more, 4: more, 5: more });

/** @type {Choices} */
export const USUAL = {
  players: 2,
  others: ["novice", "hasty", "blocker", "hoarder"],
  names: [],
  terms: bySize({}, { rounds: 5 }),
};

/**
 * @param {string} level
 * @returns {Choices}
 */
export const duelWith = (level) => ({ ...USUAL, others: [level] });

/**
 * The body for `POST /api/tables`.
 * @param {Choices} choices
 * @param {string} [name]
 */
export function tableFor({ players, others, names, terms }, name = ownName()) {
  const seated = others.slice(0, players - 1);
  const guests = seated.flatMap((who, nth) =>
    who === "me" ? [names[nth]?.trim() || say("setup.player", { seat: nth + 2 })] : [],
  );
  return {
    seats: ["me", ...seated.map((who) => (who === "me" ? who : `bot:${who}`))],
    names: [name || say("home.astronaut"), ...guests],
    ...terms[players],
  };
}

/** @param {ReturnType<typeof tableFor>} table */
async function openGame(table) {
  const dealt = ON_SITE && (await (await import("../../device/dealt.js")).takeDealt(table));
  return dealt || startTable(table);
}

/**
 * True once the table is open. Only then is the name remembered, because the host may refuse it.
 * @param {Choices} choices
 * @param {HTMLButtonElement} button Does nothing more meanwhile.
 * @param {string} [name]
 */
export async function start(choices, button, name = ownName()) {
  if (button.ariaDisabled) return false;
  button.ariaDisabled = "true";
  const table = tableFor(choices, name);
  try {
    const atStake = savedTables().some(({ stake }) => stake);
    if (!atStake || (await (await import("../../history/removal.js")).mayStart(table))) {
      const id = await openGame(table);
      saveSettings({ welcomed: true, name });
      location.hash = `#/t/${id}`;
      return true;
    }
  } catch (error) {
    report(error);
  }
  button.ariaDisabled = null;
  return false;
}
