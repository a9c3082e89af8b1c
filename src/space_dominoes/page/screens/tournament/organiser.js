// What only the organiser can do. None of it can be undone, so each asks first.
import { savedTournament } from "../../device/tournaments.js";
import { linkPanel } from "../../table/share/share.js";
import { actionButton, attempt } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { say } from "../../ui/words.js";
import { askTournament, routeOf } from "./live.js";

/**
 * @typedef {import("./live.js").LiveTournament} LiveTournament
 * @typedef {import("../../generated/view.js").Removed} Entrant
 */

/**
 * @param {LiveTournament} live
 * @param {"start" | "close" | "finish" | "remove"} command
 * @param {Record<string, unknown>} params
 * @param {object} [body]
 */
async function confirmed(live, command, params, body) {
  const [title, text, yes] = ["", ".sure", ".yes"].map((part) => say(`tournament.${command}${part}`, params));
  if (await confirmDialog(title, text, yes)) await live.send(command, savedTournament(live.id).organiser, body);
}

/**
 * @param {LiveTournament} live
 * @param {import("../../generated/view.js").TournamentView} view
 */
export function organiserControls(live, { id, phase, stage, closed, present }) {
  const next = { stage: stage + 1 };
  const start = () => confirmed(live, "start", { ...next, count: live.view?.present });
  const close = () => confirmed(live, "close", { stage }, { stage });
  const finish = () => confirmed(live, "finish", {});
  const waiting = phase === "signup" || phase === "between";
  const tooFew = waiting && present < 2;
  const startButton = actionButton(say("tournament.start", next), start, tooFew ? "" : "primary");
  startButton.disabled = tooFew;
  return [
    waiting && startButton,
    phase === "playing" && !closed && actionButton(say("tournament.close", { stage }), close),
    stage > 0 && phase !== "over" && actionButton(say("tournament.finish"), finish, tooFew ? "primary" : ""),
    h("a", { class: "button", href: routeOf(id, "screen") }, icon("screen"), say("tournament.projector")),
    tooFew && h("p", { class: "muted small center" }, say("tournament.too_few")),
  ];
}

/**
 * @param {LiveTournament} live
 * @param {Entrant} entrant
 */
async function giveBack({ id }, { entrant, name }) {
  const token = savedTournament(id).organiser;
  const { code, seconds } = await askTournament(id, "codes", { body: { entrant }, token });
  openDialog(
    say("tournament.give_back.title", { name }),
    h("p", {}, say("tournament.give_back.how", { name, minutes: Math.round(seconds / 60) })),
    h("p", { class: "seat-code" }, code),
    linkPanel(routeOf(id, "claim", code)),
  );
}

/**
 * Opens all that can be done about one entrant.
 * @param {LiveTournament} live
 * @param {Entrant} row
 */
export function entrantButton(live, row) {
  const { entrant, name } = row;

  function open() {
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const option = (label, action) =>
      actionButton(label, () => {
        dialog.close();
        return action();
      });
    const dialog = openDialog(
      name,
      option(say("tournament.give_back"), () => giveBack(live, row)),
      option(say("tournament.remove", { name }), () => confirmed(live, "remove", { name }, { entrant })),
    );
  }

  return iconButton("pencil", say("tournament.manage", { name }), attempt(open));
}

/**
 * Lets the organiser bring back somebody who was removed.
 * @param {LiveTournament} live
 */
export async function showRemoved(live) {
  /** @type {import("../../generated/view.js").TournamentView} */
  const { removed } = await askTournament(live.id, "?brief=true", { token: savedTournament(live.id).organiser });
  const buttons = removed.map((row) => actionButton(row.name, () => giveBack(live, row)));
  const about = say(removed.length ? "tournament.removed.about" : "tournament.removed.nobody");
  openDialog(say("tournament.removed"), h("p", {}, about), buttons);
}
