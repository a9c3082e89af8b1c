// `#/friends` opens a table for friends; `#/friends/ID/CODE` takes over a seat at one.
import { fill, h } from "../core/dom.js";
import { report } from "../core/failure.js";
import { field, select } from "../core/forms.js";
import { say } from "../core/words.js";
import { failedWith, request, tablePath } from "../net/api.js";
import { openTable } from "../net/create.js";
import { tokenFor } from "../net/saved.js";
import { claimForm } from "./codes.js";
import { nameForm } from "./controls.js";
import { withOpenSeats } from "./seating.js";

export const words = ["friends", "server"];
export const styles = ["friends/friends.css"];

const OPTIONS = {
  target: [50, 25, 100, 200],
  rounds: [null, 1, 3, 5, 10],
  turn_seconds: [null, 20, 45, 90, 180],
  hand_limit: [14, 13, 12, 11, 10, 9, 8],
};

async function shareDevice() {
  const { openSetup } = await import("../home/setup.js");
  await openSetup({ others: Array(4).fill("me") });
}

function hostForm() {
  /** @type {Record<string, number | null>} */
  const terms = {};
  const fields = Object.entries(OPTIONS).map(([term, values]) => {
    /** @type {[number | null, string][]} */
    const options = values.map((count) => [
      count,
      say(count ? `terms.${term}.value` : `terms.${term}.none`, { count }),
    ]);
    return field(
      say(`terms.${term}`),
      select(options, values[0], (value) => (terms[term] = value)),
    );
  });
  const more = h(
    "details",
    {},
    h("summary", {}, say("terms.title")),
    h("div", { class: "stack" }, fields, h("p", { class: "muted small" }, say("terms.about"))),
  );
  const open = async (/** @type {string} */ name) => {
    const { id } = await openTable({ name, seats: withOpenSeats(["me"]), ...terms });
    location.replace(`#/t/${id}`);
  };
  return [
    h("h1", {}, say("friends.title")),
    h("p", { class: "muted" }, say("friends.about")),
    nameForm(say("friends.open"), open, more),
    h("button", { class: "button quiet", onclick: () => shareDevice().catch(report) }, say("friends.one_device")),
  ];
}

/** @param {string} id */
async function holdsSeat(id) {
  try {
    return (await request("GET", tablePath(id), { token: tokenFor(id) })).seat !== null;
  } catch (error) {
    if (failedWith(error, "bad_token")) return false;
    throw error;
  }
}

/** A second seat's token would push out the first's. @param {string} id @param {string} code */
async function joinForm(id, code) {
  const table = `#/t/${id}`;
  const seated = [
    h("p", {}, say("code.seated")),
    h("a", { class: "button primary", href: table }, say("code.to_table")),
  ];
  const form = (await holdsSeat(id)) ? seated : claimForm(id, code, () => location.replace(table));
  return [h("h1", {}, say("code.page")), h("div", { class: "panel stack" }, form)];
}

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, { path: [id, code = ""] }) {
  fill(root, h("div", { class: "prose stack center friends-form" }, id ? await joinForm(id, code) : hostForm()));
}
