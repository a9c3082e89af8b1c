// The ways into a club: founding it, its link, and a code for another device.
import { addMembership, dropMembership, membershipOf } from "../../device/clubs.js";
import { askToKeep } from "../../device/store.js";
import { keepTyped, typedIn } from "../../device/typed.js";
import { askClub, whenAwake } from "../../hosts/clubs.js";
import { SHARED_HOST } from "../../hosts/hosts.js";
import { withPassword } from "../../hosts/password.js";
import { ApiError, failedWith, request } from "../../hosts/transport.js";
import { clubRoute } from "../../table/club/games.js";
import { clubRows } from "../../table/club/list.js";
import { sendOnce } from "../../table/live/seats.js";
import { actionButton, attempt, nameForm } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { fill, h, set } from "../../ui/dom.js";
import { choice, field, folded } from "../../ui/forms.js";
import { readLink } from "../../ui/links.js";
import { options } from "../../ui/options.js";
import { ON_SITE } from "../../ui/site.js";
import { say, sayError } from "../../ui/words.js";

/** @param {import("../../ui/dom.js").Child[]} children */
const column = (...children) => h("div", { class: "prose stack center club-form" }, ...children);

/**
 * @param {string} id
 * @param {string} token
 */
function enter(id, token) {
  addMembership(id, token);
  askToKeep();
  if (location.hash === clubRoute(id)) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.replace(clubRoute(id));
}

/**
 * Asks for a name and a face.
 * @param {string} label
 * @param {(who: {name: string, face: string}) => Promise<unknown>} send
 */
function memberForm(label, send) {
  let face = typedIn("face") ?? options.faces[Math.floor(Math.random() * options.faces.length)];
  /** @type {[string, string][]} */
  const faces = options.faces.map((each) => [each, each]);
  const picker = choice(say("club.your_face"), faces, face, (chosen) => keepTyped("face", (face = chosen)));
  return nameForm(label, (name) => send({ name, face }), set(picker, { class: "field face-picker" }));
}

/** The installed app on an iPhone opens no links, so one can be pasted. */
function linkForm() {
  const input = h("input", { required: true, autocomplete: "off", autocapitalize: "none", inputmode: "url" });
  const onsubmit = attempt(() => {
    const { name, path } = readLink(input.value.slice(input.value.indexOf("#")).trim());
    if (name !== "club" || !path.length) throw new ApiError({ code: "no_such_club" }, 404);
    location.hash = clubRoute(path[0], ...path.slice(1));
  });
  const form = h(
    "form",
    { class: "stack", onsubmit },
    field(say("club.link.paste"), input),
    h("button", { class: "button" }, say("club.link.open")),
  );
  return folded(say("club.link.have"), form);
}

/** @param {HTMLElement} root */
export async function showFounding(root) {
  const server = ON_SITE && (await (await import("../../hosts/browser/server.js")).findServer());
  const heading = [h("h1", {}, say("club.title")), h("p", { class: "muted" }, say("club.about"))];
  if (server && !server.here) {
    const elsewhere =
      server.address &&
      h(
        "a",
        { class: "button primary", href: `${server.address}#/club` },
        say("club.elsewhere", { address: new URL(server.address).host }),
      );
    return void fill(root, column(heading, elsewhere || h("p", { class: "panel" }, say("club.no_server"))));
  }
  const title = h("input", { value: typedIn("club"), required: true, maxlength: 80, placeholder: say("club.example") });
  title.oninput = () => keepTyped("club", title.value);

  /** @param {object} who */
  async function found(who) {
    const body = { title: title.value, ...who };
    const send = (/** @type {object} */ keyed) =>
      withPassword((given) =>
        whenAwake(() => request("POST", "api/clubs", { host: SHARED_HOST, body: { ...keyed, ...given } })),
      );
    const { id, token } = await sendOnce(`club/${JSON.stringify(body)}`, body, send);
    keepTyped("club");
    enter(id, token);
  }

  const form = memberForm(say("club.found"), found);
  form.prepend(field(say("club.name"), title));
  const own = clubRows();
  fill(
    root,
    column(heading, own.length > 0 && h("div", { class: "unfinished club-games" }, h("ul", {}, own)), form, linkForm()),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {string} invitation
 * @param {() => void} sayWaking
 */
export async function showJoining(root, id, invitation, sayWaking) {
  function forget() {
    dropMembership(id);
    location.hash = "#/";
  }
  const former = membershipOf(id) && [
    h("p", { role: "status" }, say("club.refused.about")),
    actionButton(say("club.forget"), forget, "quiet"),
  ];
  const haveCode = folded(say("club.code.have"), codeForm(id, ""));
  let title;
  try {
    ({ title } = await whenAwake(() => askClub(id, `?invitation=${invitation}`, { token: null }), sayWaking));
  } catch (error) {
    if (!failedWith(error, "link_changed", "no_such_club")) throw error;
    return void fill(
      root,
      column(h("h1", {}, say("club.title")), h("p", { role: "alert" }, sayError(error)), former, haveCode),
    );
  }

  /** @param {object} who */
  async function join(who) {
    const send = (/** @type {object} */ body) => whenAwake(() => askClub(id, "/join", { body }));
    enter(id, (await sendOnce(`club/${id}`, { ...who, invitation }, send)).token);
  }

  fill(
    root,
    column(
      h("h1", {}, title),
      former ?? h("p", { class: "muted" }, say("club.invited")),
      memberForm(say("club.join"), join),
      haveCode,
    ),
  );
}

/**
 * A code works once, so it waits for a press: a chat app may open its link just to draw a preview.
 * @param {string} id
 * @param {string} code
 */
function codeForm(id, code) {
  const input = h("input", {
    class: "seat-code",
    value: code.toUpperCase(),
    required: true,
    autocomplete: "off",
    spellcheck: "false",
  });
  const onsubmit = attempt(async () => {
    const send = (/** @type {object} */ body) => whenAwake(() => askClub(id, "/claim", { body }));
    const { token, devices } = await sendOnce(`club-code/${id}`, { code: input.value }, send);
    addMembership(id, token);
    // Somebody who expects their lost place back must learn of it if another device has it too.
    const [title, text] = [say("club.shared"), say("club.shared.about", { count: devices - 1 })];
    const mine = h("button", { class: "button primary" }, say("club.shared.mine"));
    if (devices > 1 && (await confirmDialog(title, text, say("club.only_here"), mine)))
      await whenAwake(() => askClub(id, "/only-this-device", { body: {} }));
    enter(id, token);
  });
  return h(
    "form",
    { class: "panel stack", onsubmit },
    field(say("club.code"), input),
    h("p", { class: "muted small" }, say("club.code.where")),
    h("button", { class: "button primary" }, say("club.code.use")),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {string} code
 * @param {unknown} isMember A second member's token would push out the first's.
 */
export function showClaim(root, id, code, isMember) {
  const already = [
    h("p", {}, say("club.code.member")),
    h("a", { class: "button primary", href: clubRoute(id) }, say("club.back")),
  ];
  fill(root, column(h("h1", {}, say("club.code.title")), isMember ? already : codeForm(id, code)));
}
