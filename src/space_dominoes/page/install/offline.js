// Keeps the whole site in this browser, and brings each new version whole.
import { Download } from "../local/files.js";
import { python, tables } from "../local/python.js";

/** The first moves come first on a slow connection. */
const HEAD_START_MS = 2500;
const RETRY_MS = 5000;
const LOOK_AGAIN_MS = 60 * 60 * 1000;

/** Its "change" event says when to look again. */
export const offline = Object.assign(new EventTarget(), {
  /** @type {"waiting" | "saving" | "ready" | "failed" | "unavailable"} */
  state: "waiting",
  /** @type {Download | undefined} */
  download: undefined,
  /** A new version that is whole. @type {ServiceWorker | null} */
  update: null,
  /** The browser's offer to install the app. @type {{prompt(): Promise<unknown>} | undefined} */
  installer: undefined,
});

/** @param {Partial<typeof offline>} [news] */
function tell(news) {
  Object.assign(offline, news).dispatchEvent(new Event("change"));
}

/** @param {ServiceWorker | null} worker Resolves once it is installed, or has failed to be. */
const installed = (worker) =>
  new Promise((resolve) => {
    if (worker?.state === "installing") worker.addEventListener("statechange", resolve, { once: true });
    else resolve(null);
  });

/** Downloads what the latest version lacks, and then has its service worker installed. */
async function keepLatest() {
  const files = await (await fetch("files.json", { cache: "no-cache" })).json();
  const download = new Download(files, 1);
  download.addEventListener("change", () => tell());
  tell({ download, state: offline.state === "ready" ? "ready" : "saving" });
  await download.run();
  if (!download.kept) return tell({ state: offline.state === "ready" ? "ready" : "failed" });
  const registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  await installed(registration.installing);
  await registration.update();
  await installed(registration.installing);
  if (!registration.active && !registration.waiting) throw new Error("The site changed during the download");
  tell({ state: "ready", update: navigator.serviceWorker.controller && registration.active && registration.waiting });
}

async function keepUp() {
  const failed = await keepLatest().then(
    () => false,
    () => true,
  );
  const unfinished = failed && (offline.state !== "ready" || offline.download?.stalled);
  await new Promise((resume) => {
    setTimeout(resume, unfinished ? RETRY_MS : LOOK_AGAIN_MS);
    addEventListener("online", resume, { once: true });
  });
  keepUp();
}

/** Switches to the new version. False if the game is open elsewhere too. */
export async function applyUpdate() {
  const { port1, port2 } = new MessageChannel();
  const switched = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  offline.update?.postMessage("update", [port2]);
  const alone = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  if (alone) switched.then(() => location.reload());
  return alone;
}

/** Starts Python behind the page, and after it the rest of the download. */
export async function begin() {
  if (python.usable) tables.start();
  const workers = await Promise.resolve()
    .then(() => navigator.serviceWorker.getRegistration().then((registration) => ({ registration })))
    .catch(() => null);
  if (!workers) return tell({ state: "unavailable" });
  if (workers.registration?.active?.scriptURL === new URL("service-worker.js", document.baseURI).href) {
    tell({ state: "ready", update: workers.registration.waiting });
  }
  import("../local/server.js").catch(() => {}); // while there is a connection to ask over
  while (python.usable && !python.ready) {
    await new Promise((resume) => python.addEventListener("change", resume, { once: true }));
  }
  setTimeout(keepUp, HEAD_START_MS);
}

// On a later visit nothing competes for the network, so Python need not wait for the page.
if (python.usable && /** @type {any} */ (navigator).serviceWorker?.controller) tables.start();
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  tell({ installer: /** @type {any} */ (event) });
});
addEventListener("appinstalled", () => tell({ installer: undefined }));
