// Opening a table, and adding this browser's randomness to its deals.
import { savedTable, saveTable, saveView } from "../../device/tables.js";
import { contribute, noteReceipt } from "../../fair/ledger.js";
import { ownHost, SHARED_HOST } from "../../hosts/hosts.js";
import { withPassword } from "../../hosts/password.js";
import { askTable } from "../../hosts/tables.js";
import { request } from "../../hosts/transport.js";
import { sendOnce } from "./seats.js";

/**
 * @typedef {import("../../generated/view.js").View} View
 * @typedef {{seats: (string | number)[]} & Record<string, unknown>} NewTable
 */

/** A table that waits in its lobby. @param {NewTable} body As for `POST /api/tables`. @returns {Promise<View>} */
export async function openTable(body) {
  const host = body.seats.includes("open") ? SHARED_HOST : ownHost();
  const open = (/** @type {object} */ keyed) =>
    withPassword((given) => request("POST", "api/tables", { host, body: { ...keyed, ...given, lobby: true } }));
  const {
    id,
    seat,
    token,
    seats = [seat],
    tokens = [token],
  } = await sendOnce(`open/${JSON.stringify(body)}`, body, open);
  saveTable(id, {
    host,
    tokens: Object.fromEntries(seats.map((/** @type {number} */ at, /** @type {number} */ nth) => [at, tokens[nth]])),
  });
  const view = await askTable(id, "", { token });
  saveView(view);
  return view;
}

/**
 * A table that is dealt at once. Unless it is set up, it passes through a lobby, to see the commitment first.
 * @param {NewTable} body
 */
export async function startTable(body) {
  const view = await openTable(body);
  if (view.phase === "lobby") await sendReady(view);
  return view.id;
}

/**
 * Says that this device's seats are ready for the deal that `view` commits to.
 * @param {View} view @param {(command: string, body: object, token: string) => Promise<View>} [send]
 */
export async function sendReady(
  view,
  send = (rest, body, token) => askTable(view.id, rest, { body, token }),
  command = view.phase === "match_over" ? "rematch" : "next",
) {
  const body = { version: view.version, contribution: contribute(view) };
  const first = !view.seats.some(({ mine, ready }) => mine && ready);
  for (const token of Object.values(savedTable(view.id)?.tokens ?? {})) {
    const answer = await send(command, body, token);
    if (first) noteReceipt(view, answer);
  }
}
