// How a player is named and pictured, on every screen.
import { h } from "../core/dom.js";
import { options } from "../core/options.js";
import { say, signed } from "../core/words.js";
import { icon } from "./icons.js";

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

/** A tally can fall below zero, so it has a sign. @param {import("../generated/view.js").View} view @param {number} seat */
export const scoreOf = ({ scores, players }, seat) => (players === 2 ? `${scores[seat]}` : signed(scores[seat]));

/** @param {import("../generated/view.js").View} view @param {number} seat */
export const avatar = ({ seats }, seat) =>
  h("span", { class: `avatar seat-${seat}` }, icon(seats[seat].kind === "person" ? "person" : "robot"));

/** Every level, as a menu's options. @returns {[string, string][]} */
export const levelOptions = () =>
  options.levels.map((level) => [level, `${say(`level.${level}`)} · ${say(`level.${level}.about`)}`]);
