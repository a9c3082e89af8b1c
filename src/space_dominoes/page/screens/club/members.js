// The dialogs about one member, and about the club and this device's place in it.
import { dropMembership } from "../../device/clubs.js";
import { askClub, whenAwake } from "../../hosts/clubs.js";
import { failedWith } from "../../hosts/transport.js";
import { clubRoute } from "../../table/club/games.js";
import { drawFace } from "../../table/club/list.js";
import { getsNotices, turnOffNotices, turnOnNotices } from "../../table/club/notices.js";
import { linkPanel, loadShare, shareLink } from "../../table/share/share.js";
import { actionButton, attempt } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { report } from "../../ui/failure.js";
import { field } from "../../ui/forms.js";
import { say } from "../../ui/words.js";
import { openTournament } from "./challenge.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("../../generated/view.js").PairRecord} PairRecord
 * @typedef {[key: string, action: () => unknown, confirmed?: boolean]} Option
 */

/** @param {PairRecord} record */
export const sayRecord = ({ won, tied, lost }) =>
  `${won}–${lost}${tied ? ` (${say("club.tied", { count: tied })})` : ""}`;

/**
 * @param {Room} room
 * @param {string} command
 * @param {object} [body]
 */
async function send(room, command, body = {}) {
  await whenAwake(() => askClub(room.club.id, `/${command}`, { body }));
  await room.refresh();
}

/**
 * A dialog of buttons, each of which closes it. One that is `confirmed` first asks its `KEY.sure`.
 * @param {string} title
 * @param {import("../../ui/dom.js").Child} content
 * @param {(Option | false)[]} options
 */
function openOptions(title, content, options) {
  const buttons = options.map((option) => {
    if (!option) return null;
    const [key, action, confirmed] = option;
    return actionButton(say(key), async () => {
      dialog.close();
      if (!confirmed || (await confirmDialog(say(key), say(`${key}.sure`, { name: title }), say(key)))) await action();
    });
  });
  const dialog = openDialog(title, content, h("div", { class: "friend-options" }, buttons));
}

/**
 * @param {Room} room
 * @param {number} member
 * @param {string} key
 */
async function showCode({ club }, member, key) {
  const issue = () => askClub(club.id, "/codes", { body: { member } });
  const [{ code, seconds }] = await Promise.all([whenAwake(issue), loadShare()]);
  const name = club.members.find((each) => each.member === member)?.name;
  const how = say(`${key}.how`, { name, minutes: Math.round(seconds / 60), days: Math.round(seconds / 86_400) });
  openDialog(
    say(key),
    h("p", {}, how),
    h("p", { class: "seat-code" }, code),
    linkPanel(clubRoute(club.id, "claim", code)),
  );
}

/** @param {Room} room */
async function changeLink(room) {
  await send(room, "link");
  await shareLink(clubRoute(room.club.id, room.club.invitation), say("club.invite"));
}

/**
 * @param {Room} room
 * @param {number} number
 */
export function openMember(room, number) {
  const { id, members, member: me, founder: amFounder } = room.club;
  const member = members.find((each) => each.member === number);
  if (!member) return;
  const { name, played, won, rating, founder } = member;
  const facts = [
    played ? `${rating} · ${say("club.won", { won, count: played })}` : say("club.unrated"),
    founder && say("club.founder"),
  ];
  const records = h("ul", { class: "club-rows", "aria-label": say("club.records") });

  /** @param {PairRecord} record */
  function drawRecord(record) {
    const other = members.find((each) => each.member === record.member);
    return h(
      "li",
      {},
      h(
        "div",
        {},
        drawFace(other?.face),
        h("span", { class: "member-name" }, say("club.against", { name: other?.name })),
        h("b", {}, sayRecord(record)),
      ),
    );
  }

  askClub(id, `/members/${number}`).then(({ against }) => fill(records, against.map(drawRecord)), report);
  const manages = amFounder && number !== me;
  openOptions(name, h("div", {}, h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")), records), [
    manages && ["club.recover", () => showCode(room, number, "club.recover"), true],
    manages && [
      founder ? "club.demote" : "club.promote",
      () => send(room, "role", { member: number, founder: !founder }),
      true,
    ],
    manages && ["club.remove", () => send(room, "remove", { member: number }), true],
  ]);
}

/** @param {Room} room */
function rename(room) {
  const input = h("input", { value: room.club.title, required: true, maxlength: 80 });
  const onsubmit = attempt(async () => {
    await send(room, "title", { title: input.value });
    dialog.close();
  });
  const save = h("button", { class: "button primary" }, say("club.save"));
  const dialog = openDialog(
    say("club.rename"),
    h("form", { class: "stack", onsubmit }, field(say("club.name"), input), save),
  );
}

/** @param {Room} room */
async function leave({ club: { id } }) {
  // If an answer was lost, the repeat is no member's.
  await whenAwake(() => askClub(id, "/leave", { body: {} })).catch(
    (error) => failedWith(error, "not_a_member") || Promise.reject(error),
  );
  dropMembership(id);
  location.hash = "#/";
}

/** @param {Room} room */
export function openSettings(room) {
  const { id, member, founder, devices, members } = room.club;
  const onlyKey = founder && devices === 1 && members.filter((each) => each.founder).length === 1;
  openOptions(say("club.settings"), onlyKey && h("p", { class: "muted small" }, say("club.only_founder")), [
    members.length > 1 && ["friends.tournament", () => openTournament(room.club)],
    getsNotices(id) ? ["club.notices.stop", () => turnOffNotices(id)] : ["club.notices.start", () => turnOnNotices(id)],
    ["club.device", () => showCode(room, member, "club.device")],
    devices > 1 && ["club.only_here", () => send(room, "only-this-device"), true],
    founder && ["club.rename", () => rename(room)],
    founder && ["club.change_link", () => changeLink(room), true],
    ["club.leave", () => leave(room), true],
  ]);
}
