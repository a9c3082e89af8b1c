// The view that the server sends, as `docs/http.md` describes it. Types only: no browser loads this file.

/**
 * @typedef {object} Seat
 * @property {"person" | "program" | "bot" | "open"} kind
 * @property {string | null} name
 * @property {string | null} level
 * @property {string | null} stand_in
 * @property {boolean} mine
 * @property {boolean} ready
 * @property {boolean} away
 * @property {boolean} replaceable
 *
 * @typedef {{secret: string, commitment: string, contributions: string[]}} Proof
 *
 * @typedef {object} Reveal
 * @property {string[][]} hands
 * @property {number[]} dots
 * @property {{payer: number, payee: number, points: number}[]} payments
 * @property {string[]} deck
 * @property {Proof | null} proof
 *
 * @typedef {{version: number, code: string, name: string | null, by: string | null}} Notice
 *
 * @typedef {object} View In a lobby, `dealer`, `starter` and `ends` are null too.
 * @property {string} id
 * @property {number} version
 * @property {"lobby" | "playing" | "round_over" | "match_over"} phase
 * @property {number} match
 * @property {number} round
 * @property {number | null} rounds
 * @property {number | null} target
 * @property {number | null} turn_seconds
 * @property {number} hand_limit
 * @property {boolean} set_up
 * @property {number} players
 * @property {(string | null)[]} names
 * @property {Seat[]} seats
 * @property {number | null} host
 * @property {number | null} seat
 * @property {number} dealer
 * @property {string} starter
 * @property {string[]} hand
 * @property {string[]} drawn
 * @property {[number, string][]} history
 * @property {boolean[]} took
 * @property {any} ends
 * @property {number[]} hand_sizes
 * @property {number} stock_size
 * @property {number | null} turn
 * @property {boolean} linked
 * @property {string[]} legal
 * @property {Record<string, string[]>} fits
 * @property {Record<string, {code: string, params: Record<string, unknown>}>} misfits
 * @property {string[]} goes_on
 * @property {{code: string, params: Record<string, unknown>} | null} no_draw
 * @property {number[]} scores_before
 * @property {number[]} scores
 * @property {{how: "out" | "blocked", winners: number[], points: number[]} | null} result
 * @property {Reveal | null} reveal
 * @property {number[] | null} winners
 * @property {string | null} commitment
 * @property {boolean} can_host
 * @property {boolean} can_undo
 * @property {boolean} can_hint
 * @property {{for: "move" | "deal", seconds: number} | null} clock
 * @property {Notice[]} notices
 * @property {{id: string, seat: number, reaction: string}[]} reactions
 */
export {};
