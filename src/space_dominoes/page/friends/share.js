// A link that another device can open: its QR code, its text, and opening this computer to the network.
import { confirmDialog, openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { loadStyles, loadWords } from "../core/load.js";
import { toast } from "../core/notices.js";
import { say, sayError } from "../core/words.js";
import { request } from "../net/api.js";
import { actionButton } from "./controls.js";

/** @typedef {{url: string | null, qr: string | null, can_open_lan: boolean}} Link */

export const loadFriends = () =>
  Promise.all([loadWords("friends", "net", "server"), loadStyles("friends/friends.css")]);

/** Over plain HTTP there is no clipboard API, and the old command is the only way. @param {HTMLInputElement} box */
function copy(box) {
  box.focus();
  box.setSelectionRange(0, box.value.length);
  toast(say(document.execCommand("copy") ? "share.copied" : "share.copy_by_hand"));
}

/** @param {string} url @param {string | null} qr */
function showLink(url, qr) {
  const box = h("input", { readonly: true, value: url, "aria-label": say("share.link"), onclick: () => box.select() });
  const send = () => navigator.share({ url }).catch(() => {});
  return [
    qr && h("img", { class: "share-qr", src: qr, alt: say("share.qr") }),
    qr && h("p", { class: "muted small" }, say("share.how")),
    h(
      "div",
      { class: "share-link" },
      box,
      actionButton(say("share.copy"), () => copy(box)),
      "share" in navigator && actionButton(say("share.send"), send),
    ),
  ];
}

/** @param {string} route Such as "#/t/ID". */
export function linkPanel(route) {
  const panel = h("div", { class: "share" });

  async function openNetwork() {
    if (!(await confirmDialog(say("share.open_title"), say("share.open_sure"), say("share.open_yes")))) return;
    draw(await request("POST", "/api/_page/lan", { body: { route } }));
    panel.querySelector("button")?.focus();
  }

  /** @param {Link} link */
  function draw({ url, qr, can_open_lan: canOpen }) {
    if (url) fill(panel, showLink(url, qr));
    else if (canOpen)
      fill(panel, h("p", {}, say("share.closed")), actionButton(say("share.open"), openNetwork, "primary"));
    else fill(panel, h("p", {}, say("share.no_address")));
  }

  function load() {
    request("POST", "/api/_page/links", { body: { route } }).then(draw, (error) => {
      fill(panel, h("p", { class: "bad" }, sayError(error)), actionButton(say("app.retry"), load));
    });
  }

  load();
  return panel;
}

/** @param {string} route @param {string} title */
export async function shareLink(route, title) {
  await loadFriends();
  return openDialog(title, linkPanel(route));
}
