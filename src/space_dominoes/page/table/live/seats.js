// Taking a seat, so that a request whose answer was lost can be sent again and acts once.
import { unanswered } from "../../device/entries.js";
import { saveTable, tokenFor } from "../../device/tables.js";
import { forgetReceipts } from "../../fair/ledger.js";
import { askTable } from "../../hosts/tables.js";
import { isTemporary } from "../../hosts/transport.js";
import { randomHex } from "../../ui/random.js";

/** @typedef {"join" | "claim"} Way */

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
    if (!isTemporary(error)) forget();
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
