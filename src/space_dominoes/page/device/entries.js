// The small things that a device keeps. Each is described where it is used.
import { store } from "./store.js";

const HANDS_KEPT = 20;
/** Latest first. */
const hands = store("hands", /** @type {import("../board/board.js").Kept[]} */ ([]));

/** How each hand in play is arranged, and its draft. */
export const keptHands = {
  /** @param {string} whose */
  read: (whose) => hands.read().find((each) => each.whose === whose),
  /** @param {import("../board/board.js").Kept} kept */
  write: (kept) =>
    hands.update((all) => [kept, ...all.filter(({ whose }) => whose !== kept.whose)].slice(0, HANDS_KEPT)),
};

/** How many moves into each lesson the learner is. */
export const lessonPlaces = store("lessons", /** @type {Record<string, number>} */ ({}));

/** The password of the server at this address. */
export const serverPassword = store("password", "");

/** The puzzles whose solution was shown on that day. */
export const shownSolutions = store("solutions", { day: "", puzzles: /** @type {string[]} */ ([]) });

/** The last choices for a game on this device. */
export const lastChoices = store("choices", /** @type {any} */ (null), [
  ({ target, rounds, handLimit, ...rest }) => {
    const more = { rounds, hand_limit: handLimit };
    return { ...rest, terms: { 2: { target, hand_limit: handLimit }, 3: more, 4: more, 5: more } };
  },
]);

/** What this browser was promised and saw, deal by deal. */
export const checkedDeals = store("deals", /** @type {import("../fair/verdict.js").Deal[]} */ ([]));

/** This browser's contributions to the shuffles follow from it. */
export const shuffleSecret = store("secret", "");

/** The keys of requests that have had no answer, by what they ask for. They outlast a reload. */
export const unanswered = store("keys", /** @type {Record<string, {key: string, body: object}>} */ ({}));

/** What the static site last learnt of its server. */
export const knownServers = store(
  "server",
  /** @type {Record<string, import("../hosts/browser/server.js").Server | undefined>} */ ({}),
);

/** The clubs that this device is in. */
export const memberships = store("clubs", /** @type {import("./clubs.js").Membership[]} */ ([]));
