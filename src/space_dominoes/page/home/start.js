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
 * @property {number} target
 * @property {number | null} rounds
 * @property {number} handLimit
 */

/** @type {Choices} */
export const USUAL = { players: 2, others: Array(4).fill("novice"), names: [], target: 50, rounds: 5, handLimit: 14 };
export const lastChoices = store("choices", USUAL);

/** @param {Choices} choices @param {HTMLButtonElement} button Does nothing more until the table is open. */
export async function start({ players, others, names, target, rounds, handLimit }, button) {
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
      hand_limit: handLimit,
      ...(players === 2 ? { target } : { rounds }),
    });
    saveSettings({ welcomed: true });
    location.hash = `#/t/${id}`;
  } catch (error) {
    button.ariaDisabled = null;
    await report(error);
  }
}
