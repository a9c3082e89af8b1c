// The hosts of the game that this page can reach, and which of them is asked for what.
import { ON_SITE } from "../ui/site.js";
import { server } from "./server.js";

/** @typedef {import("./transport.js").Host} Host */

/**
 * A host that is found, and its code loaded, only when it is first used.
 * @param {() => Promise<Host>} find
 * @returns {Host}
 */
const onDemand = (find) => ({
  send: async (call) => (await find()).send(call),
  connect(path, greeting, listener) {
    /** @type {import("./transport.js").Line | undefined} */
    let line;
    let closed = false;
    find().then((host) => closed || (line = host.connect(path, greeting, listener)), listener.onLost);
    return {
      send: (frame) => line?.send(frame) ?? false,
      close() {
        closed = true;
        line?.close();
      },
    };
  },
});

const inBrowser = () => import("./browser/host.js");

/** Where a site has no server, the browser's own host can at least say that it knows no such table. */
async function siteServer() {
  const { findServer } = await import("./browser/server.js");
  return (await findServer())?.here === false ? inBrowser() : server;
}

const WITHDRAWN = { code: "site_withdrawn" };

/**
 * A static site that had this address before may have left tables in this browser. The server would say that there
 * is no such table, and they would be given up.
 * @type {Host}
 */
const withdrawn = {
  send: async () => ({ status: 501, text: JSON.stringify(WITHDRAWN) }),
  connect(_path, _greeting, { onFrame }) {
    const timer = setTimeout(onFrame, 0, WITHDRAWN);
    return { send: () => false, close: () => clearTimeout(timer) };
  },
};

/**
 * A saved table names its host by these keys.
 * @type {Record<string, Host>}
 */
export const HOSTS = ON_SITE
  ? { server: onDemand(siteServer), browser: onDemand(inBrowser) }
  : { server, browser: withdrawn };

/** For all that needs no other device: bots, a shared device, reviews and puzzles. */
export const ownHost = () => (ON_SITE ? "browser" : "server");

/** For tables that other devices join, and any table that this device knows only by its link. */
export const SHARED_HOST = "server";
