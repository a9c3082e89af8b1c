// Taking an entry back on another device, with the organiser's code.
import { savedTournament, saveTournament } from "../../device/tournaments.js";
import { sendOnce } from "../../table/live/seats.js";
import { attempt } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { field } from "../../ui/forms.js";
import { say } from "../../ui/words.js";
import { askTournament, routeOf } from "./live.js";

/**
 * The code works once, so it waits for a press: a chat app may open the link just to draw its preview.
 * @param {HTMLElement} root
 * @param {string} id
 */
export function showClaim(root, id, code = "") {
  // A second entry's token would push out the first's.
  if (savedTournament(id).token) return location.replace(routeOf(id));
  const input = h("input", {
    class: "seat-code",
    value: code,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const onsubmit = attempt(async () => {
    const send = (/** @type {object} */ body) => askTournament(id, "claim", { body });
    const { token } = await sendOnce(`claim-entry/${id}`, { code: input.value }, send);
    saveTournament(id, { token, removed: false });
    location.replace(routeOf(id));
  });
  const form = h(
    "form",
    { class: "panel stack", onsubmit },
    field(say("tournament.claim.code"), input),
    h("p", { class: "muted small" }, say("tournament.claim.about")),
    h("button", { class: "button primary" }, say("tournament.claim.yes")),
  );
  fill(root, h("div", { class: "prose stack center new-tournament" }, h("h1", {}, say("tournament.claim")), form));
}
