// The hosts of the game that this page can reach, and which of them is asked for what.
import { server } from "./server.js";

/** A saved table names its host by these keys. @type {Record<string, import("./transport.js").Host>} */
export const HOSTS = { server };

/** For all that needs no other device: bots, a shared device, reviews and puzzles. */
export const ownHost = () => "server";

/** For tables that other devices join, and any table that this device knows only by its link. */
export const SHARED_HOST = "server";
