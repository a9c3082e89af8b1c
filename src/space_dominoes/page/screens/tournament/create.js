// The organiser's form.
import { ownTournaments, saveTournament } from "../../device/tournaments.js";
import { keepTyped, typedIn } from "../../device/typed.js";
import { SHARED_HOST } from "../../hosts/hosts.js";
import { withPassword } from "../../hosts/password.js";
import { request } from "../../hosts/transport.js";
import { sendOnce } from "../../table/live/seats.js";
import { attempt } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { choice, field, select } from "../../ui/forms.js";
import { ON_SITE } from "../../ui/site.js";
import { say } from "../../ui/words.js";
import { routeOf } from "./live.js";

const USUAL = { title: "", players: 2, stages: 3, deals: 2, turn_seconds: 60, stage_minutes: null };
const upTo = (/** @type {number} */ most) => Array.from({ length: most }, (_, nth) => nth + 1);
const MENUS = {
  stages: upTo(20),
  deals: upTo(12),
  turn_seconds: [15, 30, 60, 120, 300],
  stage_minutes: [null, 10, 15, 20, 30, 45, 60, 90],
};

/** @param {object} plan */
async function create(plan) {
  const send = (/** @type {object} */ keyed) =>
    withPassword((given) => request("POST", "api/tournaments", { host: SHARED_HOST, body: { ...keyed, ...given } }));
  const { id, token } = await sendOnce(`tournament/${JSON.stringify(plan)}`, plan, send);
  saveTournament(id, { organiser: token });
  location.replace(routeOf(id));
}

/** @param {(plan: object) => Promise<void>} send */
export function planForm(send) {
  const plan = { ...USUAL, ...typedIn("tournament") };
  /** @param {string} name @returns {(value: unknown) => void} */
  const change = (name) => (value) => keepTyped("tournament", Object.assign(plan, { [name]: value }));
  const title = h("input", {
    value: plan.title,
    required: true,
    maxlength: 80,
    placeholder: say("tournament.example"),
  });
  title.oninput = () => change("title")(title.value);
  const menus = Object.entries(MENUS).map(([name, counts]) => {
    const text = (/** @type {number | null} */ count) =>
      count === null ? say("tournament.no_limit") : say(`tournament.plan.${name}.value`, { count });
    const options = counts.map((count) => /** @type {[number | null, string]} */ ([count, text(count)]));
    return field(say(`tournament.plan.${name}`), select(options, plan[name], change(name)));
  });
  const sizes = [2, 3, 4, 5].map((count) => /** @type {[number, string]} */ ([count, `${count}`]));
  return h(
    "form",
    { class: "panel stack", onsubmit: attempt(() => send(plan).then(() => keepTyped("tournament"))) },
    field(say("tournament.plan.title"), title),
    choice(say("tournament.plan.players"), sizes, plan.players, change("players")),
    h("div", { class: "plan" }, menus),
    h("button", { class: "button primary big" }, say("tournament.create")),
  );
}

/** @param {HTMLElement} root */
export async function showCreate(root) {
  if (ON_SITE && !(await (await import("../../hosts/browser/server.js")).findServer())?.here)
    return location.replace("#/friends");
  const earlier = ownTournaments().map(({ id, title }) => h("a", { class: "button", href: routeOf(id) }, title));
  fill(
    root,
    h(
      "div",
      { class: "prose stack center new-tournament" },
      h("h1", {}, say("tournament.title")),
      h("p", { class: "muted" }, say("tournament.about")),
      planForm(create),
      earlier.length > 0 && [h("h2", {}, say("tournament.yours")), ...earlier],
    ),
  );
}
