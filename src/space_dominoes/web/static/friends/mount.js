// All that a table gains from having other people at it.
import { fill, h, svg } from "../core/dom.js";
import { iconButton } from "../core/icons.js";
import { toast } from "../core/notices.js";
import { language, say } from "../core/words.js";
import { createLobby } from "./lobby.js";
import { openPeople } from "./people.js";
import { openReactions, showReaction } from "./reactions.js";
import { loadFriends } from "./share.js";
import { showWaiting } from "./waiting.js";

/**
 * @typedef {import("../table/page.js").Table} Table
 * @typedef {import("../net/view.js").View} View
 */

const SMILE = "M3 12a9 9 0 1018 0 9 9 0 10-18 0M8 14q4 5 8 0M9 9.5h.1M15 9.5h.1";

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
  onView(({ phase, seat }) => {
    const [playing, seated] = [phase !== "lobby", seat !== null];
    if (drawn === (drawn = `${[playing, seated, language()]}`)) return;
    const react = iconButton("people", say("reaction.title"), () => openReactions(live));
    fill(/** @type {Element} */ (react.firstChild), svg("path", { d: SMILE }));
    fill(tools, playing && [seated && react, iconButton("people", say("people.title"), () => openPeople(live))]);
  });
}

/** Tells each notice and reaction once, and none from before this page arrived. @param {Table} table */
function tellNews({ live }) {
  let told = /** @type {View} */ (live.view);
  live.on("view", (/** @type {View} */ view) => {
    const own = view.names[view.seat ?? -1];
    const news = view.notices.filter(({ version, code, name, by }) => version > told.version && code !== "undone" && (name !== own || by));
    if (news.length) toast(news.map(({ code, name, by }) => say(`notice.${code}`, { name, by: by ?? name })).join(". "));
    for (const reaction of view.reactions) if (!told.reactions.some(({ id }) => id === reaction.id)) showReaction(view, reaction);
    told = view;
  });
}

/** @param {Table} table */
export async function mount(table) {
  await loadFriends();
  if (table.signal.aborted) return;
  showLobby(table);
  showTools(table);
  showWaiting(table);
  tellNews(table);
}
