// How a player is named and pictured, on every screen.
import { h } from "./dom.js";
import { face } from "./faces.js";
import { icon } from "./icons.js";
import { options } from "./options.js";
import { say, signed } from "./words.js";

/** As far as the eye can tell two names apart. @param {string} name */
const look = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase();

/** A name that the page made up follows the language. @param {string} name */
function translated(name) {
  const [key, seat] = Object.hasOwn(options.made_up, name) ? options.made_up[name] : [];
  return key ? say(key, { seat }) : name;
}

/**
 * What each seat is called: a bot by its level's name, and twins with a number each.
 * @param {(string | null)[]} names @param {(string | null)[]} levels
 */
export function nameSeats(names, levels) {
  const plain = levels.map((level, seat) => (level ? say(`level.${level}`) : translated(names[seat] ?? "…")));
  const taken = plain.map(look);
  return plain.map((name) => {
    if (name === "…" || plain.filter((other) => look(other) === look(name)).length === 1) return name;
    let number = 1;
    while (taken.includes(look(`${name} ${number}`))) number++;
    taken.push(look(`${name} ${number}`));
    return `${name} ${number}`;
  });
}

/** Code points, with the marks and joiners that belong to them. @param {string} name */
const lettersOf = (name) => name.match(/\p{RI}{2}|.(?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d.)*/gsu) ?? [];

/** How many letters a name shares with the one that begins most like it. @param {string[]} names @param {number} seat */
function sharedStart(names, seat) {
  const own = [...lettersOf(look(names[seat])), ""];
  const others = names.filter((_, at) => at !== seat).map((name) => lettersOf(look(name)));
  return Math.max(0, ...others.map((other) => own.findIndex((letter, at) => letter !== other[at])));
}

/** A name that, short of room, keeps the letters that tell it from the others: "Alex…ra". @param {string[]} names @param {number} seat */
export function nameTag(names, seat) {
  const [letters, shared] = [lettersOf(names[seat]), sharedStart(names, seat)];
  const cuts = shared > 1 ? [0, shared, shared + 2] : [0];
  const parts = cuts.map((from, nth) => h("span", {}, letters.slice(from, cuts[nth + 1]).join("")));
  return h("bdi", { class: "name-tag" }, parts);
}

/** @param {import("../generated/view.js").View} view */
export const namesOf = ({ names, seats }) =>
  nameSeats(
    names,
    seats.map(({ level }) => level),
  );

/** A tally can fall below zero, so it has a sign. @param {import("../generated/view.js").View} view @param {number} seat */
export const scoreOf = ({ scores, players, tournament }, seat) =>
  players === 2 && !tournament ? `${scores[seat]}` : signed(scores[seat]);

/** @param {import("../generated/view.js").View} view @param {number} seat */
export function avatar({ seats }, seat) {
  const { level, kind, face: chosen } = seats[seat];
  return h(
    "span",
    { class: `avatar seat-${seat}` },
    level
      ? face(level)
      : chosen
        ? h("i", { "aria-hidden": true }, chosen)
        : icon(kind === "person" ? "person" : "robot"),
  );
}

/** Every level, as a menu's options. @returns {[string, string][]} */
export const levelOptions = () =>
  options.levels.map((level) => [level, `${say(`level.${level}`)} · ${say(`level.${level}.about`)}`]);
