// Sharing a round. There is one link, which lets a friend play the same deal or go straight to the review.
import { siblingsOf } from "../../device/siblings.js";
import { routeTo } from "../../history/address.js";
import { shareLink } from "../../table/share/share.js";
import { actionButton, nameForm } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { options } from "../../ui/options.js";
import { say } from "../../ui/words.js";
import { playAgain } from "./replay.js";

/** @typedef {import("../../history/address.js").Address} Address */

/**
 * A player who never gave a name is asked for one, so that the friend sees who sent the deal.
 * @param {Address} address
 */
async function share(address) {
  const { code, players, seat } = address;
  /** @param {Address["players"]} named */
  const send = (named) => shareLink(routeTo({ ...address, players: named }, "deal"), say("review.share"));
  const player = players[seat];
  const nameless = "name" in player && (!player.name || Object.hasOwn(options.made_up, player.name));
  if (!nameless || !siblingsOf(code)) return send(players);
  const form = nameForm(say("deal.make_link"), async (name) => {
    dialog.close();
    await send(players.with(seat, { name: name.trim() }));
  });
  form.classList.remove("panel");
  const dialog = openDialog(say("review.share"), h("p", {}, say("deal.whose")), form);
}

/**
 * @param {() => Address} address
 * @param {import("../../history/requests.js").Round} round
 */
export function drawSharing(address, round) {
  const deal = () => ({ ...address(), against: undefined });
  /** A round that came by a link is a friend's deal, however the link was made. */
  function play() {
    if (siblingsOf(address().code)) return playAgain({ ...deal(), step: 0 }, round, "deal");
    location.hash = routeTo(deal(), "deal");
  }
  return [actionButton(say("review.share"), () => share(deal())), actionButton(say("review.play_deal"), play)];
}
