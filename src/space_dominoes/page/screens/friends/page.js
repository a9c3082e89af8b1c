// `#/friends` opens a table for friends; `#/friends/ID/CODE` takes over a seat at one.
import { tokenFor } from "../../device/tables.js";
import { keepTyped, typedIn } from "../../device/typed.js";
import { unpackDeal } from "../../fair/ledger.js";
import { askTable } from "../../hosts/tables.js";
import { failedWith } from "../../hosts/transport.js";
import { claimForm } from "../../table/friends/codes.js";
import { withOpenSeats } from "../../table/friends/seating.js";
import { openTable } from "../../table/live/create.js";
import { nameForm } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { folded } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { ON_SITE } from "../../ui/site.js";
import { termFields } from "../../ui/terms.js";
import { say } from "../../ui/words.js";

export const words = ["friends", "terms", "server"];
export const styles = ["table/friends/friends.css"];

async function shareDevice() {
  const { openSetup } = await import("../../table/start/setup.js");
  await openSetup({ others: Array(4).fill("me") });
}

function hostForm() {
  let terms = typedIn("terms") ?? {};
  const more = folded(
    say("terms.title"),
    termFields(terms, { friends: true }, (chosen) => keepTyped("terms", (terms = chosen))),
  );
  more.open = Object.keys(terms).length > 0;
  const open = async (/** @type {string} */ name) => {
    const { id } = await openTable({ name, seats: withOpenSeats(["me"]), ...terms });
    keepTyped("terms");
    location.replace(`#/t/${id}`);
  };
  return [
    h("h1", {}, say("friends.title")),
    h("p", { class: "muted" }, say("friends.about")),
    nameForm(say("friends.open"), open, more),
    h(
      "div",
      { class: "other-ways" },
      h("a", { class: "button", href: "#/club" }, icon("people"), say("friends.club")),
      h("button", { class: "button", onclick: () => shareDevice().catch(report) }, say("friends.one_device")),
      h("a", { class: "button", href: "#/tournament" }, icon("trophy"), say("friends.tournament")),
    ),
  ];
}

/** A static site can open a table only if it is our server that serves it. */
async function offer() {
  const server = ON_SITE ? await (await import("../../hosts/browser/server.js")).findServer() : { here: true };
  return server?.here ? hostForm() : (await import("./elsewhere.js")).waysToPlay(server?.address, shareDevice);
}

/** @param {string} id */
async function holdsSeat(id) {
  try {
    const view = await askTable(id, "", { token: tokenFor(id) });
    return (view.seat ?? view.awaited_seat) !== null;
  } catch (error) {
    if (failedWith(error, "bad_token")) return false;
    throw error;
  }
}

/** A second seat's token would push out the first's. @param {string} id @param {string[]} rest */
async function joinForm(id, [code = "", ...deal]) {
  const table = `#/t/${id}`;
  const seated = [
    h("p", {}, say("code.seated")),
    h("a", { class: "button primary", href: table }, say("code.to_table")),
  ];
  const onSeated = () => {
    unpackDeal(id, deal);
    location.replace(table);
  };
  const form = (await holdsSeat(id)) ? seated : claimForm(id, code, onSeated);
  return [h("h1", {}, say("code.page")), h("div", { class: "panel stack" }, form)];
}

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, { path: [id, ...rest] }) {
  fill(root, h("div", { class: "prose stack center friends-form" }, id ? await joinForm(id, rest) : await offer()));
}
