"""The view's shortcuts agree with the rules, and the page's types with the view."""

import json
import runpy

import pytest

from space_dominoes.service.wire import encode
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.names import clean_name
from space_dominoes.tables.position import Position, position
from space_dominoes.tables.view import TableView
from tests.support.memory_service import Party
from tests.support.rounds import VECTORS, dealt

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("vector", VECTORS[::4])
def test_a_position_says_what_playing_would_show(vector):
    round = dealt(vector)
    for move in vector["moves"]:
        view = round.view(round.turn)
        seen = json.loads(encode(position(view)))
        assert seen.keys() == Position.__required_keys__
        assert seen.items() >= view.to_request().items()
        after = {each: round.play(each) for each in view.legal_moves()}
        assert seen["goes_on"] == [
            each for each in after if after[each].turn == round.turn and not after[each].over
        ]
        assert {card: why["code"] for card, why in seen["misfits"].items()} == {
            card: why.code for card in view.hand if (why := view.why_not(card))
        }
        assert (seen["no_draw"] is None) == ("draw" in after)
        round = round.play(move)
    assert list(position(round.view(None))["took"]) == [step.took for step in round.steps()]


def test_a_view_has_the_fields_of_its_type_in_every_phase(service):
    party = Party(service, "Ana", "Luis", lobby=True, target=1000)
    views = [party.view("Ana")]
    for _ in range(2):
        party.ready("Ana", "Luis")
        views += [party.view("Ana"), party.finish_round()]
    assert [view.keys() for view in views] == [TableView.__required_keys__] * 5
    assert [view["scores_before"] for view in views[2:]] == [[0, 0], views[2]["scores"], views[2]["scores"]]


def test_the_page_s_types_are_generated_from_the_view(pytestconfig):
    script = runpy.run_path(pytestconfig.rootpath / "scripts/page_types.py")
    assert script["TYPES"].read_text(encoding="utf-8") == script["page_types"](), "run scripts/page_types.py"


@pytest.mark.parametrize(
    "name", ["👩‍🚀", "می‌خواهم", "José Ñú", "O'Neil #1 <b>", "שרה", f"Ian {SCOTLAND}", "1️⃣"]
)
def test_a_real_name_is_kept_as_typed(name):
    assert clean_name(f"  {name}\u202e\u3164\r\n") == name


@pytest.mark.parametrize(
    "name", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\ufe0f", "\u034f\u200d", "\U000e0067"]
)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(RefusalError, match="A name has"):
        clean_name(name)
