// What only the organiser can do. None of it can be undone, so each asks first.
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { savedTournament } from "../net/tournaments.js";
import { actionButton, attempt } from "../widgets/controls.js";
import { confirmDialog } from "../widgets/dialog.js";
import { icon, iconButton } from "../widgets/icons.js";
import { routeOf } from "./live.js";

/** @typedef {import("./live.js").LiveTournament} LiveTournament */

/** @param {LiveTournament} live @param {"start" | "close" | "remove"} command @param {Record<string, unknown>} params @param {object} [body] */
async function confirmed(live, command, params, body) {
  const [title, text, yes] = ["", ".sure", ".yes"].map((part) => say(`tournament.${command}${part}`, params));
  if (await confirmDialog(title, text, yes)) await live.send(command, savedTournament(live.id).organiser, body);
}

/** @param {LiveTournament} live */
const present = ({ view }) => view?.standings.filter(({ left }) => !left).length ?? 0;

/** @param {LiveTournament} live @param {import("../generated/view.js").TournamentView} view */
export function organiserControls(live, { id, phase, stage, closed }) {
  const next = { stage: stage + 1 };
  const start = () => confirmed(live, "start", { ...next, count: present(live) });
  const close = () => confirmed(live, "close", { stage }, { stage });
  const waiting = phase === "signup" || phase === "between";
  const startButton = actionButton(say("tournament.start", next), start, "primary");
  startButton.disabled = present(live) < 2;
  return [
    waiting && startButton,
    phase === "playing" && !closed && actionButton(say("tournament.close", { stage }), close),
    h("a", { class: "button", href: routeOf(id, "screen") }, icon("screen"), say("tournament.projector")),
  ];
}

/** @param {LiveTournament} live @param {import("../generated/view.js").StandingView} row */
export const removeButton = (live, { entrant, name }) =>
  iconButton(
    "close",
    say("tournament.remove", { name }),
    attempt(() => confirmed(live, "remove", { name }, { entrant })),
  );
