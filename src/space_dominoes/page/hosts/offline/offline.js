// Keeps the whole site in this browser, and brings each new version whole.
import { Download, latestFiles, pause } from "../browser/files.js";
import { python, tables } from "../browser/python.js";
import { letGoIfWithdrawn } from "./withdrawal.js";

/** The first moves come first on a slow connection. */
const HEAD_START_MS = 2500;
const START_AGAIN_MS = 1000;
const RETRY_MS = 3000;
const LONGEST_RETRY_MS = 20_000;
const LOOK_AGAIN_MS = 60 * 60 * 1000;
const WORKER = new URL("service-worker.js", document.baseURI).href;

/** Its "change" event says when to look again. */
export const offline = Object.assign(new EventTarget(), {
  /** @type {"waiting" | "saving" | "stalled" | "ready" | "failed" | "unavailable"} */
  state: "waiting",
  /** @type {Download | undefined} */
  download: undefined,
  /**
   * A new version that is whole.
   * @type {ServiceWorker | null}
   */
  update: null,
  /**
   * The browser's offer to install the app.
   * @type {{prompt(): Promise<unknown>} | undefined}
   */
  installer: undefined,
});

/** Ends the pause before the next look at the site. */
let lookNow = () => {};

/** @param {Partial<typeof offline>} [news] */
function tell(news) {
  Object.assign(offline, news).dispatchEvent(new Event("change"));
}

/**
 * While this version is whole, what happens to the next is no concern of the player's.
 * @param {typeof offline.state} state
 */
function tellUnlessReady(state) {
  if (offline.state !== "ready") tell({ state });
}

/**
 * @param {ServiceWorker | null | undefined} worker
 * @param {"whole" | "update"} question
 * @returns {Promise<boolean>}
 */
async function ask(worker, question) {
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** Another site may have a service worker for a path above ours. */
async function ownRegistration() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.active?.scriptURL === WORKER ? registration : undefined;
}

/** @param {ServiceWorker | null} worker */
async function installation(worker) {
  if (worker?.state !== "installing") return;
  await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  if (`${worker.state}` === "redundant") throw new Error("The site changed during the download");
}

/**
 * Says whether the copy is whole. Any site under the same origin can delete it.
 * @param {ServiceWorkerRegistration} [registration]
 */
async function checkCopy(registration) {
  const update = (await ask(registration?.waiting, "whole")) ? (registration?.waiting ?? null) : null;
  const whole = Boolean(update) || (await ask(registration?.active, "whole"));
  if (whole)
    tell({ state: "ready", update: navigator.serviceWorker.controller && registration?.active ? update : null });
  else if (offline.state === "ready") tell({ state: "saving", download: undefined, update: null });
  return whole;
}

/** Mends the copy if it has lost files. */
export async function checkAgain() {
  if (offline.state === "ready" && !(await checkCopy(await ownRegistration()))) lookNow();
}

/** Downloads what the latest version lacks, and then has its service worker installed. */
async function keepLatest() {
  const download = new Download(await latestFiles());
  download.addEventListener("change", () => tell());
  tell({ download });
  tellUnlessReady("saving");
  if (!(await download.run())) throw new Error("The site changed during the download");
  if (!download.kept) return tellUnlessReady("failed");
  const registration = await navigator.serviceWorker.register(WORKER, { updateViaCache: "none" });
  await installation(registration.installing);
  await registration.update();
  await installation(registration.installing);
  if (!(await checkCopy(registration))) throw new Error("Files went missing during the download");
}

async function keepUp() {
  for (let failures = 0; ;) {
    try {
      await keepLatest();
      failures = 0;
    } catch (error) {
      tellUnlessReady(error instanceof DOMException && error.name === "SecurityError" ? "unavailable" : "stalled");
      failures++;
    }
    const wait = failures ? Math.min(RETRY_MS * failures, LONGEST_RETRY_MS) : LOOK_AGAIN_MS;
    await Promise.race([pause(wait), new Promise((resume) => (lookNow = () => resume(null)))]);
  }
}

/** Switches to the new version. False if the game is open elsewhere too. */
export async function applyUpdate() {
  const switched = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  const alone = await ask(offline.update, "update");
  if (alone) switched.then(() => location.reload());
  return alone;
}

/** Starts Python behind the page, and after it the rest of the download. */
export async function begin() {
  if (python.usable) tables.start();
  const registration = await ownRegistration().catch(() => null);
  if (registration === null) return tell({ state: "unavailable" });
  if (registration) letGoIfWithdrawn(registration).catch(() => {});
  await checkCopy(registration);
  import("../browser/server.js").catch(() => {}); // while there is a connection to ask over
  while (python.usable && !python.ready) {
    await pause(START_AGAIN_MS);
    if (python.usable) tables.start();
  }
  await pause(HEAD_START_MS);
  addEventListener("online", () => lookNow());
  document.addEventListener("visibilitychange", checkAgain);
  keepUp();
}

// On a later visit nothing competes for the network, so Python need not wait for the page.
if (python.usable && /** @type {any} */ (navigator).serviceWorker?.controller) tables.start();
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  tell({ installer: /** @type {any} */ (event) });
});
addEventListener("appinstalled", () => tell({ installer: undefined }));
