// This browser's subscription to notices. Its worker has a scope of its own, so it needs no offline copy.
const WORKER = new URL("worker.js", import.meta.url).href;

export const canPush = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** An iPhone or iPad takes notices only in the installed app. */
export const mustInstall = () => /** @type {any} */ (navigator).standalone === false && navigator.maxTouchPoints > 0;

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  while (!registration.active) {
    const starting = registration.installing ?? registration.waiting;
    if (!starting) throw new Error("The worker for notices did not start");
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** @param {ArrayBuffer | null} key */
const asText = (key) =>
  btoa(String.fromCharCode(...new Uint8Array(key ?? [])))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/**
 * @param {string} key The server's.
 * @param {string} [dead] An endpoint that the server has found to be no more.
 */
export async function subscribe(key, dead) {
  const { pushManager } = await activeWorker();
  const old = await pushManager.getSubscription();
  if (old && (old.endpoint === dead || asText(old.options.applicationServerKey) !== key)) await old.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
}

/**
 * Takes down the notice of a game that is now on screen.
 * @param {string} table
 */
export async function clearNotice(table) {
  if (!canPush() || Notification.permission !== "granted") return;
  const registration = await navigator.serviceWorker.getRegistration(WORKER);
  for (const notice of (await registration?.getNotifications({ tag: table })) ?? []) notice.close();
}

/**
 * Calls back when a notice arrives.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onNotice(listener, signal) {
  const notices = new BroadcastChannel(WORKER);
  notices.onmessage = listener;
  signal.addEventListener("abort", () => notices.close());
}
