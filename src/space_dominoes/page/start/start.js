// Starts a game on this device, and remembers the choices for next time.
import { report } from "../core/failure.js";
import { saveSettings, settings } from "../core/settings.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";
import { startTable } from "../net/create.js";

/**
 * @typedef {object} Choices
 * @property {number} players
 * @property {string[]} others The seats after the first: a bot's level, or "me" for a person on this device.
 * @property {string[]} names Of the same seats.
 * @property {Record<number, import("../widgets/terms.js").Terms>} terms By the number of players.
 */

/** @param {import("../widgets/terms.js").Terms} two @param {import("../widgets/terms.js").Terms} more */
const bySize = (two, more) => ({ 2: two, 3: more, 4: more, 5: more });

/** @type {Choices} */
export const USUAL = {
  players: 2,
  others: ["novice", "hasty", "blocker", "hoarder"],
  names: [],
  terms: bySize({}, { rounds: 5 }),
};
export const lastChoices = store("choices", USUAL, [
  ({ target, rounds, handLimit, ...rest }) => ({
    ...rest,
    terms: bySize({ target, hand_limit: handLimit }, { rounds, hand_limit: handLimit }),
  }),
]);

/** @param {Choices} choices @param {HTMLButtonElement} button Does nothing more until the table is open. */
export async function start({ players, others, names, terms }, button) {
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  const seated = others.slice(0, players - 1);
  const guests = seated.flatMap((who, nth) =>
    who === "me" ? [names[nth]?.trim() || say("setup.player", { seat: nth + 2 })] : [],
  );
  try {
    const id = await startTable({
      seats: ["me", ...seated.map((who) => (who === "me" ? who : `bot:${who}`))],
      names: [settings().name.trim() || say("home.astronaut"), ...guests],
      ...terms[players],
    });
    saveSettings({ welcomed: true });
    location.hash = `#/t/${id}`;
  } catch (error) {
    button.ariaDisabled = null;
    await report(error);
  }
}
