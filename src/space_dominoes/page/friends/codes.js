// Moving a seat to another device with a one-time code.
import { h } from "../core/dom.js";
import { keepTyped, typedIn } from "../core/drafts.js";
import { say } from "../core/words.js";
import { askTable } from "../net/api.js";
import { saveTable } from "../net/saved.js";
import { attempt } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { field } from "../widgets/forms.js";
import { linkPanel } from "../widgets/share.js";
import { loadFriends } from "./load.js";

/** @typedef {import("../net/live.js").LiveTable} LiveTable */

/** @param {LiveTable} live @param {number} seat */
export async function issueCode(live, seat) {
  const [{ code, seconds }] = await Promise.all([live.post("codes", { seat }), loadFriends()]);
  const name = live.view?.names[seat];
  const since = Number(live.view?.version);
  const dialog = openDialog(
    say("code.title", { name }),
    h("p", {}, say("code.how", { minutes: Math.round(seconds / 60) })),
    h("p", { class: "seat-code" }, code),
    linkPanel(`#/friends/${live.id}/${code}`),
  );
  const used = (/** @type {import("../generated/view.js").Notice} */ notice) =>
    notice.code === "seat_moved" && notice.name === name && notice.version > since;
  const stop = live.on("view", (view) => view.notices.some(used) && dialog.close());
  dialog.addEventListener("close", stop);
}

/** @param {string} id @param {string} code @param {() => void} onSeated */
export function claimForm(id, code, onSeated) {
  const input = h("input", {
    class: "seat-code",
    value: code || typedIn(`code/${id}`),
    oninput: () => keepTyped(`code/${id}`, input.value),
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const onsubmit = attempt(async () => {
    const { seat, token } = await askTable(id, "claim", { body: { code: input.value } });
    saveTable(id, { tokens: { [seat]: token } });
    onSeated();
  });
  return h(
    "form",
    { class: "stack", onsubmit },
    field(say("code.label"), input),
    h("p", { class: "muted small" }, say("code.where")),
    h("button", { class: "button primary" }, say("code.claim")),
  );
}

/** @param {LiveTable} live */
export function askForCode(live) {
  const form = claimForm(live.id, "", () => {
    dialog.close();
    live.reseat();
  });
  const dialog = openDialog(say("code.have"), form);
}
