// Moving a seat to another device with a one-time code.
import { keepTyped, typedIn } from "../../device/typed.js";
import { packDeal } from "../../fair/ledger.js";
import { attempt } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { field } from "../../ui/forms.js";
import { namesOf } from "../../ui/players.js";
import { say } from "../../ui/words.js";
import { takeSeat } from "../live/seats.js";
import { linkPanel } from "../share/share.js";
import { loadFriends } from "./load.js";

/** @typedef {import("../live/table.js").LiveTable} LiveTable */

/** @param {LiveTable} live @param {number} seat */
export async function issueCode(live, seat) {
  const [{ code, seconds }] = await Promise.all([live.post("codes", { seat }), loadFriends()]);
  const view = /** @type {import("../../generated/view.js").View} */ (live.view);
  const [name, since, own] = [view.names[seat], view.version, view.seats[seat].mine];
  const dialog = openDialog(
    own ? say("net.move_seat") : say("code.title", { name: namesOf(view)[seat] }),
    h("p", {}, say(own ? "code.own" : "code.how", { minutes: Math.round(seconds / 60) })),
    // One's own seat moves in mid-round, and only a link can carry what the check of that deal needs.
    !own && [h("p", { class: "muted small" }, say("code.later")), h("p", { class: "seat-code" }, code)],
    linkPanel(["#/friends", live.id, code, ...(own ? packDeal(view) : [])].join("/")),
  );
  const used = (/** @type {import("../../generated/view.js").Notice} */ notice) =>
    ["seat_moved", "seat_promised", "code_revoked"].includes(notice.code) &&
    notice.name === name &&
    notice.version > since;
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
    await takeSeat(id, "claim", { code: input.value });
    keepTyped(`code/${id}`);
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
  const form = claimForm(live.id, "", () => dialog.close());
  const dialog = openDialog(say("code.have"), form);
}
