// On the static site, deals the game that Play would start next, so that a later visit need not wait for Python.
import { dealtGame, findDealt } from "../../device/dealt.js";
import { ladder } from "../../device/progress.js";
import { contribute, noteReceipt } from "../../fair/ledger.js";
import { nextOpponent } from "../../history/ladder.js";
import { python } from "../../hosts/browser/python.js";
import { openChannel } from "../../hosts/channel.js";
import { offline } from "../../hosts/offline/offline.js";
import { askTable } from "../../hosts/tables.js";
import { request } from "../../hosts/transport.js";
import { loadWords } from "../../ui/load.js";
import { duelWith, tableFor } from "./start.js";

const host = "browser";
let busy = false;

/**
 * Follows the table until its bot has moved, and so leaves its view on the device.
 * @param {string} id
 * @param {string} token
 */
function awaitOwnTurn(id, token) {
  /** @type {ReturnType<typeof openChannel>} */
  let channel;
  return new Promise((resolve, reject) => {
    /** @param {import("../../generated/view.js").View} view */
    const onView = ({ legal, result }) => (legal.length || result) && resolve(null);
    channel = openChannel(id, token, { onView, onRefused: reject, onLost: reject }, host);
  }).finally(() => channel.close());
}

/**
 * A game that this one replaces has no seat, so its log is pruned.
 * @param {object} table
 */
async function deal(table) {
  const { id, token } = await request("POST", "api/tables", { host, body: { ...table, lobby: true } });
  const lobby = await askTable(id, "", { host, token });
  const body = { version: lobby.version, contribution: contribute(lobby) };
  noteReceipt(lobby, await askTable(id, "next", { host, token, body }));
  await awaitOwnTurn(id, token);
  dealtGame.update(() => ({ wish: JSON.stringify(table), id, token }));
}

/** It waits until nothing is being downloaded. After a failure it tries no more, and Play deals as usual. */
export async function dealAhead() {
  if (busy || !python.ready || offline.state !== "ready") return;
  busy = true;
  try {
    await loadWords("home");
    const wanted = () => tableFor(duelWith(nextOpponent()));
    const table = wanted();
    if (!(await findDealt(table))) await deal(table);
    busy = false;
    if (JSON.stringify(table) !== JSON.stringify(wanted())) dealAhead();
  } catch {
    // Nobody asked for this game.
  }
}

ladder.watch(dealAhead);
for (const source of [offline, python]) source.addEventListener("change", dealAhead);
