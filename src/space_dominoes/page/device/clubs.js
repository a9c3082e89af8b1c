// The clubs that this device is in, and what each last told it.
import { memberships } from "./entries.js";
import { SITE_PATH, store } from "./store.js";

/**
 * @typedef {object} Membership
 * @property {string} id
 * @property {string} token
 * @property {string} [title]
 * @property {boolean} [refused] The server no longer knows the token. It is kept, as a backup may yet be restored.
 * @property {boolean} [notices] The person has asked for them, or has said no.
 * @property {string} [endpoint] Where the server last agreed to send them.
 * @property {string[]} [seen] The finished games whose results need no more showing.
 *
 * @typedef {import("../generated/view.js").BriefClubView} BriefClubView
 */

/** So that Home has something to show while the server wakes. */
const views = store("club-views", /** @type {Record<string, BriefClubView | undefined>} */ ({}));

/** @param {string} id */
export const membershipOf = (id) => memberships.read().find((each) => each.id === id);

/**
 * @param {string} id
 * @param {string} token
 */
export const addMembership = (id, token) =>
  memberships.update((all) => [...all.filter((each) => each.id !== id), { id, token }]);

/**
 * @param {string} id
 * @param {Partial<Membership>} changes
 */
export const changeMembership = (id, changes) =>
  memberships.update((all) => all.map((each) => (each.id === id ? { ...each, ...changes } : each)));

/** @param {string} id */
export function dropMembership(id) {
  memberships.update((all) => all.filter((each) => each.id !== id));
  keepView(id, undefined);
}

/**
 * @param {string} id
 * @param {BriefClubView | undefined} view
 */
export function keepView(id, view) {
  views.update((all) => ({ ...all, [id]: view }));
  const counts = keptViews().map((club) => [club.id, club.tables.filter((game) => game.your_turn).length]);
  showBadge(Object.fromEntries(counts)).catch(() => {});
}

/** @param {string} id */
export const keptView = (id) => views.read()[id];

export const keptViews = () => memberships.read().flatMap(({ id }) => keptView(id) ?? []);

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchKept(listener, signal) {
  for (const entry of [memberships, views]) entry.watch(listener, signal);
}

/**
 * Puts the games that wait on the app's icon. The counts are kept where `hosts/push/worker.js` can change one.
 * @param {Record<string, number>} counts By club.
 */
export async function showBadge(counts) {
  if (!isSecureContext) return;
  const cache = await caches.open(`space-dominoes waiting ${SITE_PATH}`);
  await cache.put(`${SITE_PATH}waiting`, new Response(JSON.stringify(counts)));
  await navigator.setAppBadge?.(Object.values(counts).reduce((sum, count) => sum + count, 0));
}
