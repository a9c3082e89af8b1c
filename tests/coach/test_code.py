import pytest

from space_dominoes import Round, SpaceDominoesError
from space_dominoes.records.code import round_code, round_from_code
from tests.support.rounds import VECTORS, dealt, played


def test_a_code_gives_back_its_round():
    for vector in VECTORS[::5]:
        for moves in (vector["moves"], vector["moves"][:3]):
            round = played(dealt(vector), moves)
            assert round_from_code(round_code(round)) == round


def test_a_link_made_by_the_first_release_still_opens():
    round = round_from_code("130ee1gq45owhi9p0CAadt3mB8uDzvfx2sycj6nrb7kl344257")
    assert round.deck == Round.deal(3, seed=7).deck
    assert [move for _, move in round.history] == ["L-032", "R-021", "R-110", "L-231", "R-031", "R=313"]


GOOD = round_code(Round.deal(2, seed=1))


@pytest.mark.parametrize(
    "code",
    ["", "1", GOOD[:-1], GOOD + "Z", GOOD + "-", GOOD + "0" * 999, "2" + GOOD[1:], "19" + GOOD[2:], "ñ" * 44],
)
def test_a_damaged_code_is_refused(code):
    with pytest.raises(SpaceDominoesError, match="link") as refusal:
        round_from_code(code)
    assert refusal.value.code == "bad_round_code"
