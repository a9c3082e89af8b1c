// The service worker that shows a club's notices, counts them on the app's icon, and opens their games.

const pushWorker = /** @type {any} */ (globalThis);
const PAGE = new URL("../../../", location.href);

/** @typedef {{title: string, body: string, route: string, club: string, table: string, waiting: number}} PushNotice */

/** @returns {Promise<any[]>} */
async function openPages() {
  const windows = await pushWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter((/** @type {{url: string}} */ { url }) => new URL(".", url).href === PAGE.href);
}

/**
 * `device/clubs.js` keeps the other clubs' counts.
 * @param {PushNotice} notice
 */
async function countOnIcon({ club, waiting }) {
  const [cache, key] = [await caches.open(`space-dominoes waiting ${PAGE.pathname}`), `${PAGE}waiting`];
  /** @type {Record<string, number>} */
  const counts = { ...(await (await cache.match(key))?.json()), [club]: waiting };
  await cache.put(key, new Response(JSON.stringify(counts)));
  await navigator.setAppBadge?.(Object.values(counts).reduce((sum, count) => sum + count, 0));
}

/**
 * Safari ends the subscription of a worker that shows nothing, so even a page in use gets a silent one.
 * @param {PushNotice} notice
 */
async function showNotice(notice) {
  const { title, body, route, table } = notice;
  const silent = (await openPages()).some(({ focused }) => focused);
  const looks = { body, silent, icon: `${PAGE}static/ui/icon.svg` };
  await pushWorker.registration.showNotification(title, { ...looks, tag: table, renotify: !silent, data: route });
  new BroadcastChannel(location.href).postMessage(table);
  await countOnIcon(notice);
}

/**
 * A page that is open may be in the middle of another game, so it is used only if it shows this one.
 * @param {Notification} notice
 */
async function openGame(notice) {
  notice.close();
  const showing = (await openPages()).find(({ url }) => url.endsWith(`#/t/${notice.tag}`));
  await (showing ? showing.focus() : pushWorker.clients.openWindow(new URL(notice.data, PAGE).href));
}

pushWorker.oninstall = () => pushWorker.skipWaiting();
pushWorker.onpush = (/** @type {any} */ event) => event.waitUntil(showNotice(event.data.json()));
pushWorker.onnotificationclick = (/** @type {any} */ event) => event.waitUntil(openGame(event.notification));
