// Answers for one version of the site from the cache. `./site` copies this to the site's root, with `FILES` filled in.
// The page does the downloading (`files.js`), so a version is installed only when it is already whole.

/**
 * Each path's hash.
 * @type {Record<string, string>}
 */
const FILES = {};

const worker = /** @type {any} */ (globalThis);
const ROOT = new URL(".", location.href);
const cacheName = `space-dominoes ${ROOT.pathname}`;
/** @param {string} hash */
const keyOf = (hash) => `${ROOT}kept/${encodeURIComponent(hash)}`;
const KEYS = new Set(Object.values(FILES).map(keyOf));

/** @param {string} url */
const pathOf = (url) => url.split(/[?#]/)[0].replace(ROOT.href, "");
/** @param {{url: string}} visit */
const isThePage = ({ url }) => ["", "index.html"].includes(pathOf(url));

async function isWhole() {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return [...KEYS].every((key) => kept.has(key));
}

async function install() {
  if (!(await isWhole())) throw new Error("This version has not been downloaded yet");
}

async function takeOver() {
  await worker.clients.claim();
  const cache = await caches.open(cacheName);
  for (const request of await cache.keys()) if (!KEYS.has(request.url)) await cache.delete(request);
}

/** A page never runs on files of two versions, so an update waits until only the page that asks is open. */
async function updateIfAlone() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter(isThePage).length === 1;
  if (alone) await worker.skipWaiting();
  return alone;
}

/**
 * @param {Request} request
 * @param {string} hash
 */
async function answer(request, hash) {
  const kept = await caches.match(keyOf(hash), { cacheName });
  if (!kept) return fetch(request);
  return isThePage(request) ? new Response(kept.body, { headers: { "Content-Type": "text/html" } }) : kept;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onmessage = (/** @type {any} */ event) => {
  const outcome = event.data === "update" ? updateIfAlone() : isWhole();
  event.waitUntil(outcome.then((yes) => event.ports[0].postMessage(yes)));
};
worker.onfetch = (/** @type {{request: Request, respondWith(answer: Promise<Response>): void}} */ event) => {
  const { request } = event;
  // Some hosts add their own scripts to every HTML file, so the page is kept from a copy that is plain text.
  const hash = FILES[isThePage(request) ? "index.txt" : pathOf(request.url)];
  if (hash && request.method === "GET" && !request.url.includes("?latest")) event.respondWith(answer(request, hash));
};
