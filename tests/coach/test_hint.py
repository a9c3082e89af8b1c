import pytest

from space_dominoes import IllegalMoveError, Round
from space_dominoes.coach.hint import hint
from space_dominoes.coach.puzzles import shipped_puzzles
from space_dominoes.words import LANGUAGES, say
from tests.support.rounds import laid_out, played, random_play


def fitting(cards, ends, *, double):
    """Counted from the rule sheet, not by the coach's code."""
    return sum(
        any((a, b) == end or (a == end[1] and not double) for a, b, _ in card.readings for end in ends)
        for card in cards
    )


def test_every_hint_is_a_legal_whole_turn_with_true_reasons():
    seen = set()
    for seed in range(8):
        for round in random_play(Round.deal(2 + seed % 4, seed=seed), seed)[:-1]:
            view = round.view(round.turn)
            found = hint(view)
            after, laid = played(round, found["moves"]), [move.card for move in found["moves"] if move.card]
            assert after.result or after.turn != round.turn or found["moves"] == ("draw",)
            doubles, fits = (fitting(view.unseen, after.ends, double=double) for double in (True, False))
            facts = {"no_doubles": doubles, "few_doubles": doubles, "blocks": fits, "few_fits": fits}
            facts |= dict.fromkeys(["lays", "lays_and_stops", "goes_out"], len(laid))
            facts["sheds"] = sum(card.dots for card in laid)
            for reason in found["reasons"]:
                name, params = reason["code"].removeprefix("coach."), reason["params"]
                assert all(say(reason["code"], language, **params) for language in LANGUAGES)
                assert params.get("unseen", len(view.unseen)) == len(view.unseen)
                assert name not in facts or params.get("count", 0) == facts[name]
                seen.add(name)
    assert seen >= {"lays", "few_doubles", "sheds", "draws", "lengthens", "keeps_partners", "must_stop"}


def test_a_hint_finds_the_way_out():
    round = laid_out("123 233 333 033 003 000 001", "", starter="012")
    found = hint(round.view(0))
    assert played(round, found["moves"]).result.winners == (0,)
    assert [say(each["code"], **each["params"]) for each in found["reasons"]] == [
        "Lay all 7 of your cards: that wins the round."
    ]


def can_score(round, seat, points, known):
    """Whether `seat` can force so many points, by a plain search that shares nothing with the solver."""
    if round.result:
        return round.result.points[seat] >= points
    key = (round.hands, round.ends, round.turn, round.linked, round.passes, points)
    if key not in known:
        quantifier = any if round.turn == seat else all
        known[key] = quantifier(
            can_score(round.play(move), seat, points, known) for move in round.legal_moves()
        )
    return known[key]


@pytest.mark.parametrize("every", [10, pytest.param(1, marks=pytest.mark.full)])
def test_the_compiled_solver_proves_the_puzzles_too(every):
    """A puzzle asks for a win and the solver for points, and a win against a lone 000 is worth none."""
    for puzzle in list(shipped_puzzles().values())[::every]:
        start, seat, known = puzzle.start, puzzle.start.turn, {}
        found = hint(start.view(seat))
        after = played(start, found["moves"])
        if puzzle.kind == "out":
            assert after.hand_sizes[seat] == 0
            continue
        assert found["exact"]
        assert found["expected"] >= 0
        assert can_score(after, seat, found["expected"], known)
        assert not can_score(start, seat, found["expected"] + 1, known)


def test_draws_in_a_row_say_how_the_run_is_growing():
    heard = []
    for seed in range(12):
        round, before = Round.deal(2, seed), None
        while (found := hint(round.view(1)))["moves"] == ("draw",) and len(round.legal_moves()) > 1:
            first, run = found["reasons"][0], found["reasons"][0]["params"]["count"]
            expected = "draws" if before is None else "draws_grown" if run > before else "draws_again"
            assert first["code"] == f"coach.{expected}"
            heard.append(say(first["code"], **first["params"]).partition(":")[0])
            round, before = round.play("draw"), run
    assert set(heard) == {"Draw a card", "Draw again"}


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        hint(Round.deal(2, seed=1).view(0))
