// A link that another device can open: its QR code, its text, and opening this computer to the network.
import { SHARED_HOST } from "../../hosts/hosts.js";
import { request } from "../../hosts/transport.js";
import { actionButton } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { folded } from "../../ui/forms.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { toast } from "../../ui/notices.js";
import { ON_SITE } from "../../ui/site.js";
import { say, sayError } from "../../ui/words.js";

/** @typedef {{url: string | null, qr: string | null, can_open_lan: boolean, others?: string[]}} Link */

export const loadShare = () => Promise.all([loadWords("share", "server"), loadStyles("table/share/share.css")]);

/**
 * Over plain HTTP there is no clipboard API, and the old command is the only way.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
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
    draw(await request("POST", "api/_page/lan", { host: SHARED_HOST, body: { route } }));
    panel.querySelector("button")?.focus();
  }

  /** A computer can be on several networks, and the phones may be on another. @param {string} address */
  const tryAddress = (address) =>
    actionButton(address, async () =>
      draw(await request("POST", "api/_page/lan", { host: SHARED_HOST, body: { route, address } })),
    );

  /** @param {Link} link */
  function draw({ url, qr, can_open_lan: canOpen, others = [] }) {
    const more = others.length > 0 && folded(say("share.others"), others.map(tryAddress));
    if (url) fill(panel, showLink(url, qr), more);
    else if (canOpen)
      fill(panel, h("p", {}, say("share.closed")), actionButton(say("share.open"), openNetwork, "primary"));
    else fill(panel, h("p", {}, say("share.no_address")));
  }

  function load() {
    request("POST", "api/_page/links", { host: SHARED_HOST, body: { route } }).then(draw, (error) => {
      // A link to anything but a table needs no server: the static site opens it by itself.
      const url = ON_SITE && !/^#\/(t|friends|club)\//.test(route) && new URL(route, location.href).href;
      if (url) return draw({ url, qr: null, can_open_lan: false });
      fill(panel, h("p", { class: "bad" }, sayError(error)), actionButton(say("app.retry"), load));
    });
  }

  load();
  return panel;
}

/** @param {string} route @param {string} title */
export async function shareLink(route, title) {
  await loadShare();
  return openDialog(title, linkPanel(route));
}

/** @param {string} text @param {string} title */
export async function shareText(text, title) {
  await loadShare();
  const box = h("textarea", { readonly: true, rows: text.split("\n").length + 1, "aria-label": title }, text);
  const send = () => navigator.share({ text }).catch(() => {});
  const buttons = [
    actionButton(say("share.copy"), () => copy(box)),
    "share" in navigator && actionButton(say("share.send"), send, "primary"),
  ];
  return openDialog(title, box, h("p", { class: "row end" }, buttons));
}
