// The engine's baseline: two players, one round at a time, on the same bit masks.
// It draws the same random numbers as the engine, so both play the very same rounds.
// With -DPDEP it finds the chosen move by an instruction that AMD's CPUs before Zen 3 run very slowly.

#include <immintrin.h>
#include <stdint.h>

enum { CARDS = 40, DEALT = 14, HAND_LIMIT = 14, DOUBLES = 32, DRAW = 40, STOP = 41, PASS = 42 };

static uint64_t names, card_mask[64];
static int dots[64], fresh_deck[CARDS];

static void fill_tables(void) {
    for (int reading = 0, count = 0; reading < 64; reading++) {
        int a = reading >> 4, b = reading >> 2 & 3, c = reading & 3;
        card_mask[reading] = 1ULL << reading | 1ULL << (16 * c + 4 * b + a);
        dots[reading] = a + b + c;
        if (a <= c) names |= 1ULL << reading, fresh_deck[count++] = reading;
    }
}

static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static uint64_t random_word(uint64_t *stream) { return scramble(*stream += 0x9E3779B97F4A7C15); }

static int count_dots(uint64_t hand) {
    int sum = 0;
    for (hand &= names; hand; hand &= hand - 1) sum += dots[__builtin_ctzll(hand)];
    return sum;
}

static int nth_bit(uint64_t bits, int n) {
#ifdef PDEP
    return __builtin_ctzll(_pdep_u64(1ULL << n, bits));
#else
    while (n--) bits &= bits - 1;
    return __builtin_ctzll(bits);
#endif
}

// Adds the round's moves to `moves`, and returns the first player's points.
static int play_round(uint64_t *stream, int64_t *moves) {
    int deck[CARDS];
    for (int place = 0; place < CARDS; place++) deck[place] = fresh_deck[place];
    for (int last = CARDS - 1; last > 0; last--) {
        int other = (uint32_t)random_word(stream) * (uint64_t)(last + 1) >> 32, card = deck[last];
        deck[last] = deck[other], deck[other] = card;
    }
    uint64_t hands[2] = {0, 0}, dice = random_word(stream);
    for (int place = 0; place < DEALT; place++) hands[place & 1] |= card_mask[deck[place]];
    int ends[2] = {(deck[DEALT] & 12) | deck[DEALT] >> 4, deck[DEALT] & 15};
    int next = DEALT + 1, turn = 0, linked = 0, passes = 0, made = 0;

    for (; hands[turn] && passes < 2; dice = scramble(dice), made++) {
        uint64_t hand = hands[turn];
        uint64_t actions = (hand >> 16 * (ends[0] & 3) & 0xFFFF) | (hand >> 16 * (ends[1] & 3) & 0xFFFF) << 16 |
                           (hand >> 4 * ends[0] & 15) << DOUBLES | (hand >> 4 * ends[1] & 15) << (DOUBLES + 4);
        if (linked) actions |= 1ULL << STOP;
        else if (next < CARDS && __builtin_popcountll(hand & names) < HAND_LIMIT) actions |= 1ULL << DRAW;
        int action = actions ? nth_bit(actions, (dice >> 32) * __builtin_popcountll(actions) >> 32) : PASS;

        if (action < DRAW) {
            linked = action >= DOUBLES, passes = 0;
            int *end = &ends[action >> (linked ? 2 : 4) & 1];
            int reading = linked ? 4 * *end + (action & 3) : 16 * (*end & 3) + (action & 15);
            *end = reading & 15;
            if (!(hands[turn] ^= card_mask[reading]) || linked) continue;
        }
        if (action == PASS) passes++;
        else if (next < CARDS) hands[turn] |= card_mask[deck[next++]];
        if (action != DRAW) turn ^= 1, linked = 0;
    }
    *moves += made;
    return count_dots(hands[1]) - count_dots(hands[0]);
}

// Fills `totals` with the moves of all the rounds, and the first player's points.
void play_out(uint64_t seed, int rounds, int64_t totals[2]) {
    if (!names) fill_tables();
    totals[0] = totals[1] = 0;
    while (rounds--) totals[1] += play_round(&seed, &totals[0]);
}
