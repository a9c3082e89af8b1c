import json
import random
import subprocess
import sys
from math import sqrt
from statistics import fmean, stdev

import pytest

from space_dominoes import Record, Round, SpaceDominoesError, bots
from space_dominoes.coach.luck import chances, luck_of
from space_dominoes.coach.puzzles import shipped_puzzles
from space_dominoes.coach.review import decisions, review
from space_dominoes.records.code import rounds_along
from space_dominoes.words import LANGUAGES, say
from tests.support.rounds import laid_out, played, with_hidden_cards_shuffled


def finish(round, level="tips"):
    bot = bots.load(level)
    while not round.result:
        round = round.play(bot.choose(round.view(round.turn)))
    return round


def judged_at(step, round):
    return next(decision for decision in review(finish(round))["decisions"] if decision["step"] == step)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_review_accounts_for_the_whole_round(players):
    round, reports = finish(Round.deal(players, seed=4), "random"), []
    found = review(round, lambda done, total: reports.append(done / total))
    assert len(reports) > 3
    assert reports == sorted(reports)
    assert [len(row) for row in found["expected"]] == [players] * (len(round.history) + 1)
    assert tuple(found["expected"][-1]) == round.result.points
    assert len(found["chances"]) == players + sum(step.took for step in round.steps())
    for part in ("order", "luck", "skill", "rest"):
        assert sum(seat[part] for seat in found["seats"]) == pytest.approx(0, abs=0.1)
    before = list(rounds_along(round))
    for decision in found["decisions"]:
        after = played(before[decision["step"]], decision["best"])
        assert not after.linked
        is_slip = decision["verdict"] not in ("best", "close")
        assert is_slip == (decision["given_up"] > decision["noise"])
        assert decision["exact"] == (decision["noise"] == 0)
        for reason in decision["reasons"]:
            assert all(say(reason["code"], language, **reason["params"]) for language in LANGUAGES)
    assert sum(seat["mistakes"] for seat in found["seats"]) > 0


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in (1, 2))])
def test_a_decision_is_judged_without_hindsight(seed):
    deal = Round.deal(2, seed=seed)
    single = next(move for move in deal.legal_moves() if move.kind == "single")
    other = with_hidden_cards_shuffled(deal, deal.turn)
    assert other.hands != deal.hands
    assert judged_at(0, deal.play(single)) == judged_at(0, other.play(single))


def test_missing_a_way_out_is_a_blunder():
    round = laid_out("123 233 333 033 003 000 001", "", starter="012")
    decision = judged_at(0, played(round, "L-000"))
    assert decision["verdict"] == "blunder"
    assert played(round, decision["best"]).result.winners == (0,)
    assert decision["reasons"] == [{"code": "coach.goes_out", "params": {"count": 7}}]


def test_forced_moves_are_not_decisions():
    for seed in range(20):
        rounds = list(rounds_along(finish(Round.deal(4, seed=seed))))
        covered = set()
        for step, _, moves in decisions(rounds):
            steps = range(step, step + len(moves))
            assert any(len(rounds[each].legal_moves()) > 1 for each in steps)
            covered.update(steps)
        for step, round in enumerate(rounds):
            assert step in covered or len({move.card for move in round.legal_moves()}) <= 1


def minimax(round, seat):
    if round.result:
        return round.result.points[seat]
    values = [minimax(round.play(move), seat) for move in round.legal_moves()]
    return max(values) if round.turn == seat else min(values)


@pytest.mark.full
def test_an_exact_verdict_agrees_with_minimax():
    puzzles = [p for p in shipped_puzzles().values() if p.kind == "endgame" and p.grade > 1]
    given_up = []
    for start in [puzzle.start for puzzle in puzzles if sum(puzzle.start.hand_sizes) <= 6][:4]:
        found = review(finish(start))
        decision = next(each for each in found["decisions"] if each["step"] >= len(start.history))
        before = list(rounds_along(finish(start)))[decision["step"]]
        best = minimax(before, before.turn)
        assert decision["exact"]
        assert decision["given_up"] == best - minimax(played(before, decision["played"]), before.turn)
        assert found["expected"][decision["step"]][before.turn] == best
        given_up.append(decision["given_up"])
    assert max(given_up) > 0


def test_the_luck_of_all_the_cards_that_could_come_sums_to_zero():
    deal = Round.deal(3, seed=2)
    top, lucks = 40 - deal.stock_size, []
    for place in range(top, 40):
        deck = list(deal.deck)
        deck[top], deck[place] = deck[place], deck[top]
        drawn = chances(Round.from_deck(deck, 3).play("draw"))[-1]
        assert drawn.card == deck[top]
        lucks.append(drawn.luck)
    assert sum(lucks) == pytest.approx(0, abs=1e-3)
    assert max(lucks) > 1


@pytest.mark.full
def test_luck_has_mean_zero_and_explains_part_of_the_result():
    seeds = random.Random(1)
    rounds = [finish(Round.deal(3, seed=seeds.getrandbits(32))) for _ in range(300)]
    points, lucks = [round.result.points[1] for round in rounds], [luck_of(round)[1] for round in rounds]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / sqrt(len(lucks))
    assert stdev([won - luck for won, luck in zip(points, lucks, strict=True)]) < stdev(points)


def test_an_unfinished_round_has_no_review():
    with pytest.raises(SpaceDominoesError, match="not over"):
        review(Round.deal(2, seed=1))


def command(*arguments, record):
    return subprocess.run(
        [sys.executable, "-m", "space_dominoes", "review", "-", *arguments],
        input=str(record),
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.full
def test_the_command_prints_the_review_as_text_and_as_json():
    round = finish(Round.deal(2, seed=4), "random")
    record, found = Record.of([round, Round.deal(2, seed=5)], ["[red]Ana", "Luis"]), review(round)
    printed = json.loads(command("--json", record=record).stdout)
    assert printed["rounds"] == [{"number": 1, "dealer": 0} | json.loads(json.dumps(found))]
    text = command("--lang", "es", record=record).stdout
    assert text.count("Mejor:") == sum(seat["mistakes"] for seat in found["seats"])
    assert all(words in text for words in ("[red]Ana", "Suerte", "no ha terminado", "/5: ", "Una lección"))


def test_the_command_says_when_there_is_nothing_to_review():
    done = command("--lang", "en", record=Record.of(Round.deal(2, seed=5)))
    assert (done.returncode, done.stderr) == (
        1,
        "space-dominoes: This record has no finished round to review\n",
    )
