"""The net that reads a hand from its holder's moves."""

from math import log
from statistics import fmean

import numpy as np

from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.engine.beliefs import CHANCES_SIZE, estimate_chances, likelihood
from space_dominoes.engine.conversion import mask_of, position_of, position_seen, reading_of
from space_dominoes.engine.masks import READINGS
from space_dominoes.engine.state import STATE_SIZE
from space_dominoes.records.code import rounds_along
from space_dominoes.search.tells import new_watcher, read_tells, trail_of
from space_dominoes.search.weights import tells_net
from tests.support.rounds import random_play


def told(position, view):
    read_tells(new_watcher(tells_net()), position, trail_of(view), view.seat)
    return position


def test_it_reads_only_what_is_public_and_keeps_what_a_pass_has_proved():
    proved = 0
    for round in (round for seed in range(30) for round in random_play(Round.deal(2, seed), seed)[:-1]):
        view = round.view(round.turn)
        before, after = position_seen(view), told(position_seen(view), view)
        assert np.array_equal(after[STATE_SIZE:], told(position_of(round), view)[STATE_SIZE:])
        for seat in range(round.players):
            for name in map(reading_of, view.unseen):
                assert (likelihood(after, seat, name) == 0) == (likelihood(before, seat, name) == 0)
                proved += likelihood(before, seat, name) == 0
    assert proved > 20


def test_it_finds_the_true_cards_likelier_than_the_rules_of_thumb_do():
    def log_chance(position, round):
        chances, other = np.zeros(CHANCES_SIZE, np.float32), 1 - round.turn
        estimate_chances(position, round.turn, mask_of(round.view(round.turn).unseen), chances)
        return fmean(log(chances[other * READINGS + reading_of(card)]) for card in round.hands[other])

    gains = []
    for seed in range(30):
        for round in list(rounds_along(play_round(Round.deal(2, seed), [bots.load("expert")] * 2)))[:-1]:
            view = round.view(round.turn)
            gains.append(
                log_chance(told(position_seen(view), view), round) - log_chance(position_seen(view), round)
            )
    assert fmean(gains) > 0.005
