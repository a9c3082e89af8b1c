// All that a table gains from having other people at it.
import { fill, h } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { language, say } from "../../ui/words.js";
import { loadFriends } from "./load.js";
import { createLobby } from "./lobby.js";
import { openPeople } from "./people.js";
import { openReactions, showReaction } from "./reactions.js";
import { showWaiting } from "./waiting.js";

/**
 * @typedef {import("../page.js").Table} Table
 * @typedef {import("../../generated/view.js").View} View
 */

/** @param {Table} table */
function showLobby({ live, slots, onView }) {
  /** @type {ReturnType<typeof createLobby> | undefined} */
  let lobby;
  let spoken = "";
  onView((view) => {
    if (view.phase !== "lobby") return void fill(slots.lobby);
    if (!lobby || spoken !== language()) fill(slots.lobby, (lobby = createLobby(live)).element);
    spoken = language();
    lobby.draw(view);
  });
}

/** @param {Table} table */
function showTools({ live, slots, onView }) {
  const tools = slots.tools.appendChild(h("div", { class: "slot" }));
  let drawn = "";
  onView(({ phase, seat, club }) => {
    const [playing, seated] = [phase !== "lobby" && !club?.forfeit, seat !== null];
    const wanted = `${[playing, seated, language()]}`;
    if (drawn === wanted) return;
    drawn = wanted;
    const react = iconButton("smile", say("reaction.title"), () => openReactions(live));
    fill(tools, playing && [seated && react, iconButton("people", say("people.title"), () => openPeople(live))]);
  });
}

/** @param {import("../../generated/view.js").Notice} notice @param {View} view */
function isNews({ code, name, by }, { names, seat, can_host: canHost }) {
  if (code === "joined") return canHost;
  const ownDoing = !by && name === names[seat ?? -1] && names.indexOf(name) === names.lastIndexOf(name);
  return code === "last_round" || code === "timed_out" || (code !== "undone" && !ownDoing);
}

/** Tells each notice and reaction once, and none from before this page arrived. @param {Table} table */
function tellNews({ live }) {
  let told = /** @type {View} */ (live.view);
  live.on("view", (/** @type {View} */ view) => {
    const news = view.notices.filter((notice) => notice.version > told.version && isNews(notice, view));
    if (news.length)
      toast(news.map(({ code, name, by }) => say(`notice.${code}`, { name, by: by ?? name })).join(". "));
    for (const reaction of view.reactions)
      if (!told.reactions.some(({ id }) => id === reaction.id)) showReaction(view, reaction);
    told = view;
  });
}

/** @param {Table} table */
export async function mount(table) {
  await loadFriends();
  if (table.signal.aborted) return;
  const { club } = table.view();
  if (!club) showLobby(table);
  showTools(table);
  if (club?.pace !== "days") showWaiting(table);
  tellNews(table);
}
