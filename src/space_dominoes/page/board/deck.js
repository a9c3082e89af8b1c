/** A card's name is the lower of its two readings. @param {string} digits */
export const cardName = (digits) => [digits, [...digits].reverse().join("")].sort()[0];

const READINGS = Array.from({ length: 64 }, (_, n) => n.toString(4).padStart(3, "0"));

/** The 40 cards, by number. */
export const DECK = READINGS.filter((digits) => digits === cardName(digits));
