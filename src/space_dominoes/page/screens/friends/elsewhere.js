// "With friends" on a static site that has no server of its own.
import { actionButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { loadWords } from "../../ui/load.js";
import { say } from "../../ui/words.js";

/** @param {string | null | undefined} address The site's server, if any. @param {() => Promise<void>} shareDevice */
export async function waysToPlay(address, shareDevice) {
  await loadWords("local");
  /** @param {string} key @param {import("../../ui/dom.js").Child[]} content */
  const way = (key, ...content) => h("section", { class: "panel stack" }, h("h2", {}, say(key)), ...content);
  const device = way(
    "local.friends.device",
    h("p", { class: "muted" }, say("local.friends.device.about")),
    actionButton(say("local.friends.device.start"), shareDevice, address ? "" : "primary"),
  );
  const phones = address
    ? [
        h("p", { class: "muted" }, say("local.friends.server", { address: new URL(address).host })),
        h("a", { class: "button primary", href: `${address}#/friends` }, say("local.friends.go")),
      ]
    : [h("p", { class: "muted" }, say("local.friends.phones.about")), h("code", {}, "./play serve --lan")];
  const ways = [device, way("local.friends.phones", ...phones)];
  return [h("h1", {}, say("local.friends.title")), ...(address ? ways.reverse() : ways)];
}
