// A game that was dealt beforehand. It is none of this device's tables until a player asks for just that game.
import { checkedDeals } from "./entries.js";
import { isLogged } from "./log.js";
import { store } from "./store.js";
import { saveTable } from "./tables.js";

/** `wish` is the body of `POST /api/tables` that opened it, as JSON. */
export const dealtGame = store("dealt", /** @type {{wish?: string, id?: string, token?: string}} */ ({}));

/**
 * The game that waits, if it is the one wished for, and the device still has its log and what checks its deal.
 * @param {object} table
 */
export async function findDealt(table) {
  const { wish, id, token } = dealtGame.read();
  if (wish !== JSON.stringify(table) || !id || !token) return undefined;
  const whole = checkedDeals.read().some((deal) => deal.id === id) && (await isLogged(id).catch(() => false));
  return whole && dealtGame.read().id === id ? { id, token } : undefined;
}

/**
 * Sits down at that game, and gives its table's id.
 * @param {object} table
 */
export async function takeDealt(table) {
  const found = await findDealt(table);
  if (!found) return undefined;
  saveTable(found.id, { host: "browser", tokens: { 0: found.token } });
  dealtGame.update((game) => (game.id === found.id ? {} : game));
  return found.id;
}
