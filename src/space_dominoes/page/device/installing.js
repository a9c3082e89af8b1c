// An app that Safari installs starts with empty storage, but with a copy of Safari's cookies. So one carries the clubs.
import { memberships } from "./entries.js";
import { SITE_PATH } from "./store.js";

const NAME = "space-dominoes-clubs";
const KEPT_SECONDS = 7 * 24 * 3600;

/** @param {string} value */
function setCookie(value) {
  const age = value ? KEPT_SECONDS : 0;
  document.cookie = `${NAME}=${value}; Path=${SITE_PATH}; Max-Age=${age}; SameSite=Strict; Secure`;
}

function leaveForApp() {
  const held = memberships.read().filter(({ refused }) => !refused);
  setCookie(held.map(({ id, token }) => `${id}.${token}`).join("_"));
}

function takeFromSafari() {
  const value = document.cookie.match(new RegExp(`(?:^|; )${NAME}=([^;]*)`))?.[1] ?? "";
  const carried = [...value.matchAll(/([0-9a-z]+)\.([0-9a-f]+)/g)].map(([, id, token]) => ({ id, token }));
  const stored = memberships.update((all) => [
    ...all,
    ...carried.filter(({ id }) => !all.some((own) => own.id === id)),
  ]);
  if (stored) setCookie("");
}

/** Only Safari has `standalone`, which is true in the installed app. */
export function carryClubs() {
  if (/** @type {any} */ (navigator).standalone) return takeFromSafari();
  leaveForApp();
  memberships.watch(leaveForApp);
}
