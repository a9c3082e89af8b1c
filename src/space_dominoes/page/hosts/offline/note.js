// Home's header on the static site: whether the game works offline yet, the offer to install it, and updates.
import { actionButton, refill } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { toast } from "../../ui/notices.js";
import { say } from "../../ui/words.js";
import { python } from "../browser/python.js";
import { applyUpdate, checkAgain, offline } from "./offline.js";

/** Only iPhones and iPads have this flag. They never offer to install, so we say how. */
const inMobileSafari = () => /** @type {any} */ (navigator).standalone === false && navigator.maxTouchPoints > 0;

/** A chat's or a social network's own browser. It cannot install the game, and may forget what it stores. */
function inAnotherApp() {
  const { userAgent, standalone } = /** @type {any} */ (navigator);
  const iosWebView = /iPhone|iPad/.test(userAgent) && !/Safari\//.test(userAgent) && !standalone;
  return iosWebView || /; wv\)|FBAN|FBAV|Instagram|Snapchat|\bLine\//.test(userAgent);
}

function explainInstalling() {
  const steps = ["share", "add", "open"].map((step) => h("li", {}, say(`local.install.${step}`)));
  openDialog(
    say("local.install.title"),
    h("ol", { class: "stack" }, steps),
    h("p", { class: "muted small" }, say("local.install.apart")),
  );
}

async function install() {
  const { installer } = offline;
  if (!installer) return explainInstalling();
  offline.installer = undefined; // an offer can be taken up only once
  await installer.prompt();
  offline.dispatchEvent(new Event("change"));
}

function offerUpdate() {
  const update = async () => (await applyUpdate()) || toast(say("local.update.other_tabs"));
  openDialog(
    say("local.update.title"),
    h("p", {}, say("local.update.ready")),
    actionButton(say("local.update"), update, "primary"),
  );
}

function status() {
  const { state, download } = offline;
  const percent = download ? Math.floor((100 * download.done) / download.total) : 0;
  const trouble = state === "saving" && download?.trouble !== "outdated" && download?.trouble;
  return { key: `local.offline.${trouble || state}`, percent };
}

function explainStatus() {
  const { key } = status();
  openDialog(
    say("local.offline.title"),
    h("p", {}, say(`${key}.about`)),
    h("a", { class: "small", href: "licences.txt", target: "_blank" }, say("local.licences")),
  );
}

/**
 * @param {HTMLElement} home
 * @param {HTMLElement} tools
 * @param {AbortSignal} signal
 */
export async function showOffline(home, tools, signal) {
  await Promise.all([loadWords("local"), loadStyles("hosts/browser/local.css")]);
  if (signal.aborted) return;
  const label = h("button", { class: "button quiet offline-state", onclick: explainStatus });
  const offer = h("span", { class: "offline-offer" });
  const warning = h("p", { class: "panel cannot-run", role: "alert" });
  const advice = h("p", { class: "panel in-another-app small" });

  function draw() {
    const { key, percent } = status();
    label.hidden = !python.usable || offline.state === "waiting";
    label.classList.toggle("ready", offline.state === "ready");
    if (!label.hidden) label.textContent = say(key, { percent });
    const installable = python.usable && !inAnotherApp() && (offline.installer || inMobileSafari());
    refill(
      offer,
      offline.update
        ? actionButton(say("local.update"), offerUpdate)
        : installable && actionButton(say("local.install"), install),
    );
    const device = /iPhone|iPad/.test(navigator.userAgent) ? "ios" : "android";
    if (inAnotherApp()) home.prepend(fill(advice, say(`local.in_app.${device}`)));
    if (!python.usable) loadWords("server").then(() => home.prepend(fill(warning, say("error.cannot_run"))));
  }

  tools.append(label, offer);
  draw();
  checkAgain();
  for (const source of [offline, python]) source.addEventListener("change", draw, { signal });
  const language = new MutationObserver(draw);
  language.observe(document.documentElement, { attributeFilter: ["lang"] });
  signal.addEventListener("abort", () => language.disconnect());
}
