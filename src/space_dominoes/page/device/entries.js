// The small things that a device keeps. Each is described where it is used.
import { store } from "./store.js";

/** The hands that were rearranged, latest first. */
export const handOrders = store("hands", /** @type {{whose: string, cards: string[]}[]} */ ([]));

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
