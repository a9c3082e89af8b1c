// Answers for one version of the site from the cache. `./site` copies this to the site's root, with `FILES` filled in.
// The page does the downloading (`files.js`), so a version is installed only when it is already whole.

/** Each path's hash. @type {Record<string, string>} */
const FILES = {};

const worker = /** @type {any} */ (globalThis);
const ROOT = new URL(".", location.href);
const cacheName = `space-dominoes ${ROOT.pathname}`;
const openCache = () => caches.open(cacheName);
/** @param {string} hash */
const keyOf = (hash) => `${ROOT}kept/${encodeURIComponent(hash)}`;
const KEYS = new Set(Object.values(FILES).map(keyOf));

async function checkWhole() {
  const kept = new Set((await (await openCache()).keys()).map(({ url }) => url));
  if ([...KEYS].some((key) => !kept.has(key))) throw new Error("This version has not been downloaded yet");
}

async function takeOver() {
  await worker.clients.claim();
  const cache = await openCache();
  for (const request of await cache.keys()) if (!KEYS.has(request.url)) await cache.delete(request);
}

/** A page never runs on files of two versions, so an update waits until only the page that asks is open. */
async function updateIfAlone() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter((/** @type {{url: string}} */ { url }) => url.startsWith(ROOT.href)).length === 1;
  if (alone) await worker.skipWaiting();
  return alone;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(checkWhole());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(updateIfAlone().then((alone) => event.ports[0].postMessage(alone)));

worker.onfetch = (/** @type {{request: Request, respondWith(answer: Promise<Response>): void}} */ event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  const hash = address.startsWith(ROOT.href) && FILES[address.slice(ROOT.href.length) || "index.html"];
  if (!hash || request.integrity || request.method !== "GET") return;
  event.respondWith(caches.match(keyOf(hash), { cacheName }).then((kept) => kept ?? fetch(request)));
};
