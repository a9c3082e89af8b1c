// Written by scripts/page_types.py from Python's views. Types only: no browser loads this file.

/**
 * @typedef {object} Clock
 * @property {"deal" | "move"} for
 * @property {number} seconds
 */

/**
 * @typedef {object} Forfeited
 * @property {"claimed" | "declined" | "resigned"} how
 * @property {number[]} seats
 */

/**
 * @typedef {object} ClubTerms
 * @property {string | null} contribution
 * @property {number} days
 * @property {number | null} deadline
 * @property {Forfeited | null} forfeit
 * @property {string | null} id
 * @property {number[]} overdue
 * @property {"days" | "live"} pace
 */

/**
 * @typedef {object} Reason
 * @property {string} code
 * @property {Record<string, unknown>} params
 */

/**
 * @typedef {object} Notice
 * @property {number} version
 * @property {string} code
 * @property {string | null} name
 * @property {string | null} by
 */

/**
 * @typedef {object} Reaction
 * @property {string} id
 * @property {string} reaction
 * @property {number} seat
 */

/**
 * @typedef {object} Outcome
 * @property {"blocked" | "out"} how
 * @property {number[]} points
 * @property {number[]} winners
 */

/**
 * @typedef {object} Payment
 * @property {number} payee
 * @property {number} payer
 * @property {number} points
 */

/**
 * @typedef {object} Proof
 * @property {string} commitment
 * @property {string[]} contributions
 * @property {string} secret
 */

/**
 * @typedef {object} Reveal
 * @property {string[]} deck
 * @property {number[]} dots
 * @property {string[][]} hands
 * @property {Payment[]} payments
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Seat
 * @property {boolean} away
 * @property {boolean} bot_helped
 * @property {boolean} dismissed
 * @property {string | null} face
 * @property {boolean} gone
 * @property {"bot" | "open" | "person" | "program"} kind
 * @property {boolean} left
 * @property {string | null} level
 * @property {number | null} member
 * @property {boolean} mine
 * @property {string | null} name
 * @property {boolean} ready
 * @property {boolean} replaceable
 * @property {string | null} stand_in
 */

/**
 * @typedef {object} View
 * @property {number | null} awaited_seat
 * @property {(string | null)[]} bot_played
 * @property {boolean} can_hint
 * @property {boolean} can_host
 * @property {boolean} can_undo
 * @property {Clock | null} clock
 * @property {ClubTerms | null} club
 * @property {string | null} commitment
 * @property {number} dealer
 * @property {boolean} draw_by_choice
 * @property {string[]} drawn
 * @property {[[number, number], [number, number]]} ends
 * @property {Record<string, string[]>} fits
 * @property {string[]} goes_on
 * @property {string[]} hand
 * @property {number} hand_limit
 * @property {number[]} hand_sizes
 * @property {[number, string][]} history
 * @property {number | null} host
 * @property {string} id
 * @property {string[]} legal
 * @property {(string | null)[]} levels
 * @property {boolean} linked
 * @property {number} match
 * @property {Record<string, Reason>} misfits
 * @property {(string | null)[]} names
 * @property {Reason | null} no_draw
 * @property {Notice[]} notices
 * @property {"lobby" | "match_over" | "playing" | "round_over"} phase
 * @property {number} players
 * @property {Reaction[]} reactions
 * @property {number} redeals
 * @property {Outcome | null} result
 * @property {Reveal | null} reveal
 * @property {number} round
 * @property {number | null} rounds
 * @property {number[]} scores
 * @property {number[]} scores_before
 * @property {boolean} sealed
 * @property {number | null} seat
 * @property {Seat[]} seats
 * @property {boolean} set_up
 * @property {string} starter
 * @property {number} stock_size
 * @property {number | null} target
 * @property {Record<string, number | boolean | null>} terms
 * @property {boolean[]} took
 * @property {string | null} tournament
 * @property {number | null} turn
 * @property {number | null} turn_seconds
 * @property {number} version
 * @property {number[] | null} winners
 */

/**
 * @typedef {object} Pairing
 * @property {(number | null)[]} entrants
 * @property {string} id
 * @property {string[]} names
 * @property {number} number
 */

/**
 * @typedef {object} Removed
 * @property {number} entrant
 * @property {string} name
 */

/**
 * @typedef {object} StandingView
 * @property {number} bot_deals
 * @property {number[]} by_stage
 * @property {number} deals
 * @property {number} entrant
 * @property {boolean} left
 * @property {number} missed_deals
 * @property {string} name
 * @property {number} rank
 * @property {boolean} ready
 * @property {number} score
 */

/**
 * @typedef {object} OwnTable
 * @property {string} id
 * @property {string} token
 */

/**
 * @typedef {object} TournamentView
 * @property {boolean} closed
 * @property {string | null} commitment
 * @property {string | null} contribution
 * @property {number} deals
 * @property {number | null} entrant
 * @property {number[]} finished
 * @property {string} id
 * @property {number} listed
 * @property {boolean} organiser
 * @property {Pairing[]} pairings
 * @property {"between" | "over" | "playing" | "signup"} phase
 * @property {number} players
 * @property {number} present
 * @property {number} released
 * @property {Removed[]} removed
 * @property {number | null} seconds_left
 * @property {number} stage
 * @property {number | null} stage_minutes
 * @property {number} stages
 * @property {StandingView[]} standings
 * @property {OwnTable} [table]
 * @property {number} tables_playing
 * @property {string} title
 * @property {number} turn_seconds
 * @property {number} version
 */

/**
 * @typedef {object} PlayedTable
 * @property {number[]} absent
 * @property {boolean[]} by_bot
 * @property {number} dealer
 * @property {(number | null)[]} entrants
 * @property {string} id
 * @property {string[]} names
 * @property {number} number
 * @property {number[]} points
 * @property {number[]} scores
 */

/**
 * @typedef {object} DealView
 * @property {number} deal
 * @property {number} dealer
 * @property {string[]} deck
 * @property {Proof} proof
 * @property {number} stage
 * @property {PlayedTable[]} tables
 */

/**
 * @typedef {object} GameView
 * @property {number} days
 * @property {number | null} deadline
 * @property {(string | null)[]} faces
 * @property {string} id
 * @property {(string | null)[]} levels
 * @property {(number | null)[]} members
 * @property {(string | null)[]} names
 * @property {boolean} needs_nudge
 * @property {boolean} overdue
 * @property {"days" | "live"} pace
 * @property {"lobby" | "match_over" | "playing" | "round_over"} phase
 * @property {number} round
 * @property {number[]} scores
 * @property {Record<string, unknown>} terms
 * @property {string} [token]
 * @property {number[]} waiting_for
 * @property {boolean} your_turn
 */

/**
 * @typedef {object} ResultView
 * @property {number} at
 * @property {"claimed" | "declined" | "played" | "resigned"} ending
 * @property {(string | null)[]} faces
 * @property {string} id
 * @property {(string | null)[]} levels
 * @property {(number | null)[]} members
 * @property {(string | null)[]} names
 * @property {number[]} ranks
 * @property {boolean} rated
 * @property {number} rounds
 * @property {number[]} scores
 * @property {string} [token]
 */

/**
 * @typedef {object} TournamentLink
 * @property {string} id
 * @property {string | null} organiser_token
 * @property {string} title
 * @property {string | null} token
 */

/**
 * @typedef {object} BriefClubView
 * @property {GameView[]} challenges
 * @property {boolean} daily_played
 * @property {string} id
 * @property {number} member
 * @property {ResultView[]} own_results
 * @property {string | null} push_endpoint
 * @property {string | null} push_language
 * @property {GameView[]} tables
 * @property {string} title
 * @property {TournamentLink[]} tournaments
 */

/**
 * @typedef {object} PairRecord
 * @property {number} lost
 * @property {number} member
 * @property {number} tied
 * @property {number} won
 */

/**
 * @typedef {object} DailyRow
 * @property {string | null} code
 * @property {number} member
 * @property {number | null} points
 */

/**
 * @typedef {object} MemberView
 * @property {string} face
 * @property {boolean} founder
 * @property {number} member
 * @property {string} name
 * @property {number} played
 * @property {number} rating
 * @property {number} won
 */

/**
 * @typedef {object} ClubView
 * @property {PairRecord[]} against
 * @property {GameView[]} challenges
 * @property {DailyRow[]} daily
 * @property {boolean} daily_played
 * @property {number} devices
 * @property {boolean} founder
 * @property {string} id
 * @property {string} invitation
 * @property {number} member
 * @property {MemberView[]} members
 * @property {ResultView[]} own_results
 * @property {string | null} push_endpoint
 * @property {string | null} push_language
 * @property {ResultView[]} results
 * @property {GameView[]} tables
 * @property {string} title
 * @property {TournamentLink[]} tournaments
 */

export {};
