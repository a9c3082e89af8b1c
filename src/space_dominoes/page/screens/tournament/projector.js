// The whole room at a glance, for a wall: how to join, who sits where, the standings and the time left.
import { linkPanel } from "../../table/share/share.js";
import { refill } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { say } from "../../ui/words.js";
import { countdown, lineWarning, pairings, sayStage, sayWinners, standings, stayAwake } from "./lists.js";
import { routeOf } from "./live.js";

const PAGE_MS = 8000;

/** Nobody can scroll a wall. @param {HTMLElement} list */
function turnPage(list) {
  const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
  list.scrollTo({ top: atEnd ? 0 : list.scrollTop + list.clientHeight * 0.85, behavior: "smooth" });
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {import("./live.js").LiveTournament} live */
export function showProjector(root, signal, live) {
  const [title, stage, invite] = [h("a", { href: routeOf(live.id) }), h("p", { class: "muted" }), h("h2")];
  const lists = [0, 1].map(() => h("section", { class: "panel", tabindex: 0 }));
  const address = h("p", { class: "address" });
  const corner = h("div", { class: "corner" }, invite, linkPanel(routeOf(live.id)), address);
  const heading = h("div", {}, h("h1", {}, title), stage, lineWarning(live, signal));
  fill(root, h("div", { class: "projector" }, h("header", {}, heading, countdown(live, signal)), corner, lists));
  live.watch((view) => {
    const won = view.phase === "over";
    refill(title, view.title);
    refill(stage, won ? h("b", { class: "champion" }, sayWinners(view)) : sayStage(view));
    refill(invite, say(view.commitment ? "tournament.scan" : "tournament.scan_results"));
    refill(lists[0], view.phase === "playing" && pairings({ ...view, entrant: null }));
    refill(lists[1], standings({ ...view, entrant: null }));
  }, signal);
  // Nobody can scroll a field on a wall either, so the link is written out as text.
  const writeAddress = () => refill(address, corner.querySelector("input")?.value);
  new MutationObserver(writeAddress).observe(corner, { childList: true, subtree: true });
  const turning = setInterval(() => lists.forEach(turnPage), PAGE_MS);
  signal.addEventListener("abort", () => clearInterval(turning));
  stayAwake(signal);
}
