// "Your turn" on this device: the offer, and keeping each club told where to send it.
import { changeMembership, membershipOf } from "../../device/clubs.js";
import { askClub, whenAwake } from "../../hosts/clubs.js";
import { canPush, mustInstall, subscribe } from "../../hosts/push/push.js";
import { ApiError } from "../../hosts/transport.js";
import { actionButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { loadWords } from "../../ui/load.js";
import { toast } from "../../ui/notices.js";
import { language, say } from "../../ui/words.js";

/** The clubs and languages for which this page has looked at its subscription. */
const renewed = new Set();

const isAllowed = () => canPush() && Notification.permission === "granted";

/** @param {string} id */
export const getsNotices = (id) => Boolean(membershipOf(id)?.notices) && isAllowed();

/**
 * @param {string} id
 * @param {string} [dead]
 */
async function sendSubscription(id, dead) {
  const { key } = await askClub(id, "/push");
  const subscription = await subscribe(key, dead).catch(() => Promise.reject(new ApiError({ code: "no_notices" }, 0)));
  await askClub(id, "/push", { body: { subscription, language: language() } });
  changeMembership(id, { notices: true, endpoint: subscription.endpoint });
}

/**
 * A browser may change its endpoint at any time, and a person their language.
 * @param {import("../../generated/view.js").BriefClubView} view
 */
export function renewNotices({ id, push_endpoint: known, push_language: spoken }) {
  const asked = `${id} ${language()} ${spoken}`;
  if (!getsNotices(id) || renewed.has(asked)) return;
  renewed.add(asked);
  sendSubscription(id, known ? undefined : membershipOf(id)?.endpoint).catch(() => {});
}

async function explainInstalling() {
  await loadWords("local");
  const steps = ["share", "add", "open"].map((step) => h("li", {}, say(`local.install.${step}`)));
  openDialog(
    say("local.install.title"),
    h("p", {}, say("club.notices.iphone")),
    h("ol", { class: "stack" }, steps),
    h("p", { class: "muted small" }, say("club.notices.iphone.kept")),
  );
}

/** @param {string} id */
export async function turnOnNotices(id) {
  if (mustInstall()) return explainInstalling();
  if (!canPush()) return toast(say("error.no_notices"), "bad");
  if ((await Notification.requestPermission()) !== "granted") return toast(say("club.notices.blocked"), "bad");
  await whenAwake(() => sendSubscription(id));
  toast(say("club.notices.on"));
}

/** @param {string} id */
export async function turnOffNotices(id) {
  await whenAwake(() => askClub(id, "/push", { body: { subscription: null } }));
  changeMembership(id, { notices: false, endpoint: undefined });
}

/**
 * Until the person has said yes or no, where they could say yes.
 * @param {string} id
 */
export function noticesOffer(id) {
  if (membershipOf(id)?.notices !== undefined || !(canPush() || mustInstall())) return null;
  return h(
    "div",
    { class: "notices-offer" },
    h("p", {}, say(mustInstall() ? "club.notices.offer.iphone" : "club.notices.offer")),
    actionButton(say(mustInstall() ? "club.notices.how" : "club.notices.yes"), () => turnOnNotices(id)),
    iconButton("close", say("club.notices.no"), () => changeMembership(id, { notices: false })),
  );
}
