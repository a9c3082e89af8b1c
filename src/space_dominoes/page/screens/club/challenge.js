// Choosing who plays: a game, or a tournament with the club's names.
import { askClub, whenAwake } from "../../hosts/clubs.js";
import { ApiError } from "../../hosts/transport.js";
import { refreshClub } from "../../table/club/follow.js";
import { challenge } from "../../table/club/games.js";
import { drawFace } from "../../table/club/list.js";
import { sendOnce } from "../../table/live/seats.js";
import { attempt } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { field, folded, select } from "../../ui/forms.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { termFields } from "../../ui/terms.js";
import { say } from "../../ui/words.js";
import { planForm } from "../tournament/create.js";

/** @typedef {import("../../generated/view.js").ClubView} ClubView */

const MOST_OTHERS = 4;
const DAYS = [1, 2, 3, 5, 7, 14];
/** As the server has them. */
const [USUAL_DAYS, USUAL_ROUNDS] = [3, 3];

/**
 * @param {import("../../generated/view.js").MemberView[]} members
 * @param {Set<number>} chosen It changes as boxes are ticked.
 * @param {() => void} [onChange]
 */
function memberPicker(members, chosen, onChange) {
  const byName = [...members].sort((a, b) => a.name.localeCompare(b.name));
  const boxes = byName.map(({ member, name, face }) => {
    const box = h("input", { type: "checkbox", checked: chosen.has(member) });
    box.onchange = () => {
      chosen[box.checked ? "add" : "delete"](member);
      onChange?.();
    };
    return h("label", {}, box, drawFace(face), h("bdi", {}, name));
  });
  return h(
    "fieldset",
    { class: "field" },
    h("legend", {}, say("club.who")),
    h("div", { class: "member-picker" }, boxes),
  );
}

/**
 * With nobody chosen, the challenge is open to whoever comes.
 * @param {ClubView} club
 * @param {number[]} members
 */
export function openChallenge(club, members) {
  const chosen = new Set(members);
  const [note, fields] = [h("p", { class: "muted small", role: "status" }), h("div", { class: "stack" })];
  /** By whether more than two play. @type {import("../../ui/terms.js").Terms[]} */
  const terms = [{}, { rounds: USUAL_ROUNDS }];
  let [days, extra] = [USUAL_DAYS, 0];
  const open = () => extra || Number(!chosen.size);
  const size = () => Number(chosen.size + open() > 1);

  function draw() {
    fill(note, open() > 0 && say("club.open.about", { count: open() }));
    fill(
      fields,
      termFields(terms[size()], { players: 2 + size() }, (changed) => (terms[size()] = changed)),
    );
  }

  /** @param {"days" | "live"} pace */
  function paceButton(pace) {
    const onclick = attempt(() => {
      if (chosen.size + open() > MOST_OTHERS) throw new ApiError({ code: "bad_members" }, 422);
      return challenge(club.id, { ...terms[size()], members: [...chosen], open: open(), pace, days });
    });
    const look = pace === "days" ? "button primary" : "button";
    return h(
      "button",
      { class: look, "data-pace": pace, onclick },
      h("b", {}, say(`club.pace.${pace}`)),
      h("small", {}, say(`club.pace.${pace}.short`)),
    );
  }

  /** @type {(counts: number[], key: string) => [number, string][]} */
  const menu = (counts, key) => counts.map((count) => [count, say(count ? key : "club.open.none", { count })]);
  const setOpen = (/** @type {number} */ count) => {
    extra = count;
    draw();
  };
  draw();
  openDialog(
    say("club.new_game"),
    memberPicker(
      club.members.filter(({ member }) => member !== club.member),
      chosen,
      draw,
    ),
    note,
    h("div", { class: "paces" }, paceButton("days"), paceButton("live")),
    folded(
      say("terms.title"),
      field(
        say("club.days"),
        select(menu(DAYS, "club.days.value"), days, (count) => (days = count)),
      ),
      field(say("club.open"), select(menu([0, 1, 2, 3, 4], "club.open.value"), extra, setOpen)),
      fields,
      h("p", { class: "muted small" }, say("club.terms.about")),
    ),
  ).classList.add("club-dialog");
}

/** @param {ClubView} club */
export async function openTournament(club) {
  await Promise.all([loadWords("tournament"), loadStyles("screens/tournament/tournament.css")]);
  const chosen = new Set(club.members.map(({ member }) => member));

  /** @param {object} plan */
  async function create(plan) {
    const body = { ...plan, members: [...chosen] };
    const send = (/** @type {object} */ keyed) => whenAwake(() => askClub(club.id, "/tournaments", { body: keyed }));
    const { id } = await sendOnce(`club-tournament/${JSON.stringify(body)}`, body, send);
    await whenAwake(() => refreshClub(club.id));
    location.hash = `#/tournament/${id}`;
  }

  const form = planForm(create);
  form.classList.remove("panel");
  form.firstElementChild?.after(memberPicker(club.members, chosen));
  openDialog(say("friends.tournament"), form).classList.add("club-dialog", "new-tournament");
}
