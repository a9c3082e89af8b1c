// The lesson's deal: seven cards that fall into three short runs, and a stock that begins with both missing links.

export const OPPONENT = "tips";

export const SETUP = {
  deck: `132 011 013 122 020 232 002 303 033 113 333 202 133 021 123 102 003 000 001 010
    012 022 023 030 031 032 101 103 111 112 121 131 203 212 213 222 223 233 313 323`.split(/\s+/),
  dealer: 1,
  moves: [],
};

export const MOVES = "draw draw R=231 R=310 R=102 R=020 R=200 R=003 R=033 R=333 R=331".split(" ");

/** The longest turn before each draw, which is shown as outlines. */
export const RUNS = ["R=231 R=310 R-020", "R=231 R=310 R=102 R=020 R=200 R-033"].map((run) => run.split(" "));

/** One for each move, until the run begins. Their words are `drawing.NAME`. */
export const STEPS = ["why", "bridge", "run"];
