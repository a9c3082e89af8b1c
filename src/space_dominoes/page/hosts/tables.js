// Calls about one table, each to the host that the table belongs to.
import { savedTable } from "../device/tables.js";
import { SHARED_HOST } from "./hosts.js";
import { request, requestText } from "./transport.js";

/** @param {string} id */
export const hostOf = (id) => savedTable(id)?.host ?? SHARED_HOST;

/** @param {string} id @param {string} [rest] */
export const tablePath = (id, rest) => `api/tables/${encodeURIComponent(id)}${rest ? `/${rest}` : ""}`;

/**
 * A POST if it has a body, and otherwise a GET.
 * @param {string} id @param {string} [rest] @param {import("./transport.js").Options} [options]
 */
export const askTable = (id, rest, options) =>
  request(options?.body ? "POST" : "GET", tablePath(id, rest), { host: hostOf(id), ...options });

/**
 * @param {{id: string, match: number, round: number}} which
 * @returns {Promise<import("../generated/view.js").View>}
 */
export const finishedRound = ({ id, match, round }) => askTable(id, `rounds/${round}?match=${match}`);

/** A match's finished rounds, as a record. @param {string} id @param {number} match */
export const recordOf = (id, match) => requestText("GET", tablePath(id, `record?match=${match}`), { host: hostOf(id) });
