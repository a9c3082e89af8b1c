import { say } from "../core/words.js";

/**
 * What each seat is called. A bot has its level's name, with a number if it has a twin at the table.
 * @param {(string | null)[]} names @param {(string | null)[]} levels
 */
export const nameSeats = (names, levels) =>
  levels.map((level, seat) => {
    if (!level) return names[seat] ?? "…";
    const twins = levels.flatMap((other, at) => (other === level ? [at] : []));
    return say(`level.${level}`) + (twins.length > 1 ? ` ${twins.indexOf(seat) + 1}` : "");
  });

/** @param {import("../generated/view.js").View} view */
export const namesOf = ({ names, seats }) =>
  nameSeats(
    names,
    seats.map(({ level }) => level),
  );
