// Taking a seat, so that a request whose answer was lost can be sent again and acts once.
import { randomHex } from "../core/random.js";
import { store } from "../core/store.js";
import { forgetReceipts } from "../fair/ledger.js";
import { isPassing } from "../transport/transport.js";
import { askTable } from "./api.js";
import { saveTable, tokenFor } from "./saved.js";

/** @typedef {"join" | "claim"} Way */

/** The keys of requests that have had no answer, by what they ask for. They outlast a reload. */
const unanswered = store("keys", /** @type {Record<string, {key: string, body: object}>} */ ({}));

/** @param {string} wish @param {object} body @param {(body: object) => Promise<any>} send */
export async function sendOnce(wish, body, send) {
  const key = unanswered.read()[wish]?.key ?? randomHex();
  unanswered.update((all) => ({ ...all, [wish]: { key, body } }));
  const forget = () => unanswered.update((all) => (delete all[wish], all));
  try {
    const answer = await send({ ...body, key });
    forget();
    return answer;
  } catch (error) {
    if (!isPassing(error)) forget();
    throw error;
  }
}

/** @param {string} id @param {Way} way @param {object} body */
export async function takeSeat(id, way, body) {
  const { seat, token } = await sendOnce(`${way}/${id}`, body, (body) => askTable(id, way, { body }));
  forgetReceipts(id);
  saveTable(id, { tokens: { [seat]: token }, company: true, left: false });
}

/** A seat may be ours already, though we never heard so. @param {string} id */
export async function retakeSeat(id) {
  for (const way of /** @type {Way[]} */ (["join", "claim"])) {
    const asked = unanswered.read()[`${way}/${id}`];
    if (asked && !tokenFor(id)) await takeSeat(id, way, asked.body);
  }
}
