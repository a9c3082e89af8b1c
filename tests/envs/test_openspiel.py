import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import pyspiel
import pytest
from open_spiel.python.observation import make_observation

from space_dominoes import DECK, IllegalMoveError, Round, SpaceDominoesError
from space_dominoes.envs import encoding
from space_dominoes.envs.openspiel import ISMCTS
from space_dominoes.rules.sampling import sample_deck
from tests.support.rounds import VECTORS, dealt, played, with_hidden_cards_shuffled


def load(**params):
    return pyspiel.load_game("python_space_dominoes", params)


def states(round):
    """Every state on the way to `round`, chance nodes included."""
    state = load(
        players=round.players, dealer=round.dealer, hand_limit=round.rules.hand_limit
    ).new_initial_state()
    cards, moves = iter(round.deck), [move for _, move in round.history]
    while state.is_chance_node() or moves:
        yield state
        state = state.child(
            DECK.index(next(cards)) if state.is_chance_node() else encoding.to_action(moves.pop(0))
        )
    yield state


def state_of(round):
    return list(states(round))[-1]


def finished(vector):
    return played(dealt(vector), vector["moves"])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_passes_openspiels_own_test(players):
    pyspiel.random_sim_test(load(players=players), num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "duplicate", [lambda state: state.clone(), copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]
)
def test_a_copy_is_equal_and_independent(duplicate):
    for state in list(states(finished(VECTORS[0])))[:-1:3]:
        twin, before = duplicate(state), str(state)
        assert (str(twin), twin.history()) == (before, state.history())
        twin.apply_action(twin.legal_actions()[0])
        assert str(state) == before != str(twin)


def test_a_pickle_opens_in_a_process_that_has_not_imported_the_game():
    state = state_of(played(dealt(VECTORS[0]), VECTORS[0]["moves"][:5]))
    script = "import pickle, sys; s = pickle.load(sys.stdin.buffer); print(s.get_game(), s.legal_actions())"
    shown = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
    assert shown.decode().strip() == f"{state.get_game()} {state.legal_actions()}"


def test_the_information_state_recalls_the_order_of_draws_and_the_observation_does_not():
    deck = list(Round.deal(2, 3).deck)
    swapped = [*deck[:15], deck[16], deck[15], *deck[17:]]
    one, other = (state_of(played(Round.from_deck(cards), "draw draw")) for cards in (deck, swapped))
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.information_state_tensor(1) != other.information_state_tensor(1)
    assert one.information_state_string(1) != other.information_state_string(1)
    assert one.information_state_string(0) == other.information_state_string(0)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_information_state_holds_every_move_of_rounds_dragged_out(players):
    game, rng = load(players=players), random.Random(players)
    observer = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            legal = state.legal_actions()
            state.apply_action(
                rng.choice(legal) if state.is_chance_node() else legal[-1]
            )  # draw, stop, double
        moves = [step.action for step in state.full_history() if step.player >= 0]
        observer.set_from(state, 0)
        assert observer.dict["moves"].nonzero()[1].tolist() == moves
    assert len(observer.dict["moves"]) == game.max_game_length()


def test_a_public_observer_sees_no_hand():
    state = state_of(Round.deal(2, 3))
    public = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    observer = make_observation(state.get_game(), public)
    observer.set_from(state, 0)
    assert not observer.dict["observation"][encoding.FIELDS["hand"]].any()
    assert observer.string_from(state, 0) == observer.string_from(state, 1)


def test_a_resampled_state_is_legal_and_agrees_with_what_was_seen():
    """Replaying checks each move, so a pass with a link in hand would raise."""
    sampler = random.Random(0).random
    for number, vector in enumerate(VECTORS):
        for index, state in list(enumerate(states(finished(vector))))[::-7]:
            seat = (number + index) % vector["players"]
            sample = state.resample_from_infostate(seat, sampler)
            assert sample.current_player() == state.current_player()
            assert sample.information_state_string(seat) == state.information_state_string(seat)


def test_resampling_does_not_depend_on_the_real_cards():
    round = played(dealt(VECTORS[0]), VECTORS[0]["moves"][:6])
    lookalike = with_hidden_cards_shuffled(round, 0)
    assert lookalike.hands != round.hands
    samples = [
        [str(state_of(real).resample_from_infostate(0, random.Random(seed).random)) for seed in range(5)]
        for real in (round, lookalike)
    ]
    assert samples[0] == samples[1]
    assert len(set(samples[0])) == 5


def rejection_sample(round, seat, rng):
    """Uniform by construction: shuffle all that other seats got or might get, until the moves are legal."""
    view = round.view(seat)
    mine = {view.starter, *view.hand, *(move.card for mover, move in view.history if mover == seat)}
    moves = [move for _, move in round.history]
    while True:
        hidden = iter(rng.sample([card for card in DECK if card not in mine], len(DECK) - len(mine - {None})))
        deck = [card if card in mine else next(hidden) for card in round.deck]
        try:
            played(Round.from_deck(deck, round.players, round.dealer, round.rules), moves)
        except IllegalMoveError:
            continue
        return deck


def test_each_deck_that_fits_is_as_likely_as_another():
    round = played(Round.deal(2, 3), "draw draw")
    round = round.play(link := round.legal_moves()[0])
    rng, view, count = random.Random(0), round.view(0), 1000
    ours = Counter(sample_deck(view, rng).index(link.card) for _ in range(count))
    exact = Counter(rejection_sample(round, 0, rng).index(link.card) for _ in range(count))
    assert set(ours) == set(exact) == {0, 2, 4, 6, 8, 10, 12, 15, 16}
    assert all(abs(ours[place] - exact[place]) < 50 for place in exact)


def test_ismcts_finds_the_winning_link_and_repeats_itself():
    vector = next(vector for vector in VECTORS if "out by a double link, stock left" in vector["covers"])
    round = played(dealt(vector), vector["moves"][:-1])
    view = round.view(round.turn)
    assert len(view.legal_moves()) > 1
    assert round.play(ISMCTS(simulations=40).choose(view)).result.how == "out"
    opening = Round.deal(2, 1).view(1)
    assert ISMCTS(3, simulations=10).choose(opening) == ISMCTS(3, simulations=10).choose(opening)


def test_bad_settings_and_illegal_actions_are_raised():
    with pytest.raises(SpaceDominoesError, match="players"):
        load(players=6)
    with pytest.raises(IllegalMoveError, match="twice"):
        load().new_initial_state().child(5).child(5)
    with pytest.raises(IllegalMoveError, match="only after a double"):
        state_of(Round.deal(2, 3)).apply_action(encoding.to_action("stop"))
