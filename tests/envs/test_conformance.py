"""One test for every environment: the referee's rounds, and no hidden card in any observation."""

import random

import numpy as np
import pyspiel
import pytest

import space_dominoes.envs.openspiel  # noqa: F401
from space_dominoes import DECK, Round, Rules
from space_dominoes.envs import encoding, pettingzoo
from space_dominoes.envs.batch import BatchEnv
from space_dominoes.rules.options import options_of
from space_dominoes.rules.sampling import sample_deck
from tests.support.rounds import VECTORS, dealt, played, random_play, with_hidden_cards_shuffled


class PettingZoo:
    def __init__(self, round):
        self.env = pettingzoo.env(round.players, render_mode="ansi", **options_of(round.rules))
        self.env.reset(options={"deck": round.deck, "dealer": round.dealer})

    def step(self, action):
        self.env.step(action)

    def turn(self):
        return self.env.possible_agents.index(self.env.agent_selection)

    def seen(self, seat):
        seen = self.env.observe(f"player_{seat}")
        text = self.env.render() if seat == self.turn() else None
        return seen["observation"].tolist(), np.flatnonzero(seen["action_mask"]).tolist(), text

    def points(self):
        return list(self.env.rewards.values()) if all(self.env.terminations.values()) else None


class OpenSpiel:
    def __init__(self, round):
        params = {"players": round.players, "dealer": round.dealer, **options_of(round.rules)}
        self.state = pyspiel.load_game("python_space_dominoes", params).new_initial_state()
        self.deck = iter(round.deck)
        self.take_cards()

    def take_cards(self):
        while self.state.is_chance_node():
            self.state.apply_action_with_legality_check(DECK.index(next(self.deck)))

    def step(self, action):
        self.state.apply_action(action)
        self.take_cards()

    def turn(self):
        return self.state.current_player()

    def seen(self, seat):
        state = self.state
        recall = state.information_state_string(seat), state.information_state_tensor(seat)
        return (
            state.observation_tensor(seat),
            state.legal_actions(seat),
            state.observation_string(seat),
            recall,
        )

    def points(self):
        return self.state.returns() if self.state.is_terminal() else None


class Batch:
    def __init__(self, round):
        self.env = BatchEnv(1, round.players, **options_of(round.rules))
        self.last, self.info = self.env.reset(options={"decks": [round.deck], "dealer": round.dealer})
        self.over = [False]

    def step(self, action):
        self.last, _, self.over, _, self.info = self.env.step([action])

    def turn(self):
        return self.info["seat"][0]

    def seen(self, seat):
        if seat != self.turn():
            return None  # it shows only the seat on turn
        return self.last["observation"][0].tolist(), np.flatnonzero(self.last["action_mask"][0]).tolist()

    def points(self):
        return self.info["points"][0].tolist() if self.over[0] else None


each_environment = pytest.mark.parametrize("environment", [PettingZoo, OpenSpiel, Batch])


def assert_shows(game, round, seat):
    if seen := game.seen(seat):
        view = round.view(seat)
        assert seen[0] == encoding.observation(view).tolist()
        assert sorted(encoding.to_move(action, view) for action in seen[1]) == sorted(view.legal_moves())


@each_environment
def test_it_replays_the_referees_rounds(environment):
    for vector in VECTORS:
        round = dealt(vector)
        game = environment(round)
        for number, (move, legal) in enumerate(zip(vector["moves"], vector["legal"], strict=True)):
            assert (game.turn(), game.points()) == (round.turn, None)
            assert game.seen(round.turn)[1] == sorted(map(encoding.to_action, legal.split()))
            assert_shows(game, round, round.turn)
            assert_shows(game, round, number % round.players)
            game.step(encoding.to_action(move))
            round = round.play(move)
        assert game.points() == vector["result"]["points"]
        assert_shows(game, round, round.turn)


@each_environment
def test_it_keeps_a_house_rule(environment):
    for seed in range(4):
        positions = random_play(Round.deal(2 + seed, seed, rules=Rules(10, draw_by_choice=False)), seed)
        game = environment(positions[0])
        for round, (_, move) in zip(positions, positions[-1].history, strict=False):
            assert_shows(game, round, round.turn)
            game.step(encoding.to_action(move))
        assert game.points() == list(positions[-1].result.points)


def replayed(environment, round):
    game = environment(round.from_deck(round.deck, round.players, round.dealer, round.rules))
    for _, move in round.history:
        game.step(encoding.to_action(move))
    return game


def lookalikes(round, seat):
    """Rounds that differ only in what `seat` cannot see: who holds what, and since when."""
    deck = sample_deck(round.view(seat), random.Random(0))
    moves = [move for _, move in round.history]
    yield played(round.from_deck(deck, round.players, round.dealer, round.rules), moves)
    if shuffled := with_hidden_cards_shuffled(round, seat):
        yield shuffled


@each_environment
def test_hidden_cards_never_change_an_observation(environment):
    differing = 0
    for number, vector in enumerate(VECTORS):
        for moves in range(number % 9, len(vector["moves"]), 9):
            round = played(dealt(vector), vector["moves"][:moves])
            game = replayed(environment, round)
            for seat in {round.turn, moves % round.players}:
                for other in lookalikes(round, seat):
                    differing += other.hands != round.hands
                    assert replayed(environment, other).seen(seat) == game.seen(seat)
    assert differing > 300


def test_the_numbers_are_the_documented_ones():
    moves = ["L-300", "L-213", "R-000", "R-133", "L=120", "R=231", "draw", "stop", "pass"]
    assert [encoding.to_action(move) for move in moves] == [0, 7, 16, 31, 32, 37, 40, 41, 42]
    round = dealt(VECTORS[0])
    assert [encoding.to_action(encoding.to_move(action, round)) for action in range(43)] == list(range(43))
    assert (encoding.ACTIONS, encoding.SIZE) == (43, 123)
