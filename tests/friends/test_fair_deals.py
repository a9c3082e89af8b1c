"""The browser's check of a deal: its shuffle against Python's, and servers that cheat."""

import random
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from space_dominoes.rules.shuffle import Proof, first_dealer, shuffle
from space_dominoes.tables.position import position, reveal
from tests.support.browser import ROUND_OVER, check_accessible
from tests.support.friends import confirm, hurry, plain_url, press, public_view, seat_two, start
from tests.support.node import in_node
from tests.support.rounds import random_play

JUDGE = """async (cases) => {
  const { witness } = await load("fair/evidence.js");
  const { judge } = await load("fair/verdict.js");
  const evidence = (views) => views.reduce(witness, {});
  return cases.map(({ deal, views }) => judge({ ...deal, evidence: evidence(views) }, views.at(-1)));
}"""
START_TABLE = """async () => {
  const { startTable } = await import("/static/table/live/create.js");
  return startTable({ name: "Ana", seats: ["me", "bot:tips"] });
}"""
SWAPS_A_CARD = """
from space_dominoes.rules.shuffle import Proof, shuffle

def deck(proof):
    first, second, *rest = shuffle(proof.key)
    return (second, first, *rest)

Proof.deck = property(deck)
"""


def proof_for(players, seed):
    return Proof(sha256(bytes([seed])).hexdigest(), ("ana", *[""] * (players - 1)))


def case(proof, *, deck=None, dealer=None, **deal):
    """A round as seat 0's browser sees it, when it was promised `proof` and is dealt `deck`."""
    players = len(proof.contributions)
    first = Round.from_deck(deck or proof.deck, players, proof.first_dealer if dealer is None else dealer)
    rounds = random_play(first, seed=players)
    views = [
        position(round.view(0)) | {"reveal": reveal(round, proof)} for round in rounds[::4] + rounds[-1:]
    ]
    views[-1]["reveal"]["deck"] = proof.deck  # a careful cheat reveals the deck that it should have dealt
    known = {"commitment": proof.commitment, "contribution": "ana", "received": True, "seats": [0]}
    return {"deal": known | deal, "views": views}


def test_sha256_is_pythons():
    texts = ["x" * length for length in range(200)] + ["ñ🚀" * 40]
    ours = in_node("async (texts) => texts.map((await load('fair/sha256.js')).sha256)", texts)
    assert ours == [sha256(text.encode()).hexdigest() for text in texts]


def test_the_shuffle_and_the_first_dealer_are_pythons():
    keys = [(proof_for(2 + seed % 4, seed).key, 2 + seed % 4) for seed in range(40)]
    script = """async (keys) => {
      const { shuffle, firstDealer } = await load("fair/verdict.js");
      return keys.map(([key, players]) => [shuffle(key), firstDealer(key, players)]);
    }"""
    assert in_node(script, keys) == [[list(shuffle(k)), first_dealer(k, n)] for k, n in keys]


def test_honest_deals_pass():
    cases = [case(proof_for(2 + seed % 4, seed)) for seed in range(60)]
    assert {verdict["state"] for verdict in in_node(JUDGE, cases)} == {"fair"}


def test_a_swap_of_any_card_that_this_seat_was_dealt_or_of_the_starter_is_named():
    rng, swaps, cases = random.Random(4), [], []
    for seed in range(60):
        proof = proof_for(2 + seed % 4, seed)
        honest = Round.from_deck(proof.deck, len(proof.contributions), proof.first_dealer)
        seen = rng.choice([*honest.hands[0], honest.view(0).starter])
        other = rng.choice([card for card in proof.deck if card != seen and card not in honest.hands[0]])
        swap = {seen: other, other: seen}
        swaps.append(other)
        cases.append(case(proof, deck=[swap.get(card, card) for card in proof.deck]))
    for verdict, card in zip(in_node(JUDGE, cases), swaps, strict=True):
        assert (verdict["state"], verdict["why"]) == ("failed", "cards")
        assert card in verdict["cards"]


def test_each_other_way_to_cheat_fails_and_each_honest_gap_is_not_checked():
    proof = proof_for(3, 1)
    without_ours = Proof(proof.secret, ("", "luis", ""))
    withheld, short_hand, reordered = case(proof), case(proof), case(proof)
    withheld["views"][-1]["reveal"]["proof"] = None
    short_hand["views"][0]["hand"] = short_hand["views"][0]["hand"][1:]
    reordered["views"][-1]["drawn"] = reordered["views"][-1]["drawn"][::-1]
    expected = [
        ("failed", "secret", case(proof, commitment=proof_for(3, 2).commitment)),
        ("failed", "secret", case(proof, changed=True)),
        ("failed", "withheld", withheld),
        ("failed", "cards", short_hand),
        ("failed", "cards", reordered),
        ("failed", "dealer", case(proof, dealer=(proof.first_dealer + 1) % 3)),
        ("failed", "padded", case(Proof(proof.secret, ("ana", "", "chosen")), bots=[2])),
        ("failed", "dropped", case(without_ours)),
        ("unchecked", "absent", case(without_ours, received=False)),
        ("unchecked", "late", case(proof, commitment=None)),
    ]
    found = in_node(JUDGE, [each for _, _, each in expected])
    assert [(each["state"], each["why"]) for each in found] == [each[:2] for each in expected]


def test_a_server_that_swaps_a_card_is_caught_loudly(start_server, open_page):
    cheat = start_server(patch=SWAPS_A_CARD)
    page = open_page(f"{plain_url(cheat)}/#/score", allow="status of (409|422)")
    assert page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    table = page.evaluate(START_TABLE)
    hurry(cheat, table, [page])
    page.goto(f"{plain_url(cheat)}/#/t/{table}")
    alarm = page.get_by_role("dialog", name="This deal failed its check!")
    expect(alarm.get_by_role("alert")).to_contain_text(public_view(cheat, table)["reveal"]["deck"][0])
    check_accessible(page)
    press(page, "Close")
    page.reload()
    expect(page.locator(".deal-tick")).to_have_text("This deal failed its check!")


@pytest.mark.full
def test_a_deal_is_checked_by_those_who_added_to_it_even_if_they_miss_its_end(impatient_server, open_page):
    server = impatient_server
    ana, luis, table = seat_two(server, open_page, **{"Points to win": "1000"})
    commitment = public_view(server, table)["commitment"]
    start(ana)
    expect(luis.locator(".seats")).to_be_visible()
    # From any screen of the site a page would follow its table, so these go where no script runs.
    elsewhere = f"{plain_url(server)}/static/ui/icon.svg"
    for page in (ana, luis):
        page.goto(elsewhere)
    hurry(server, table, [ana, luis])

    watcher = open_page(f"{plain_url(server)}/#/t/{table}")
    expect(watcher.locator(".deal-tick")).to_have_text("Deal not checked")
    ana.go_back()
    press(ana, "Deal checked")
    expect(ana.get_by_role("dialog")).to_contain_text("the server knows the cards")
    ana.get_by_text("Details").click()
    expect(ana.get_by_role("dialog")).to_contain_text(f"--commitment {commitment}")
    check_accessible(ana)
    press(ana, "Close")

    press(ana, "Next round")
    confirm(ana, "Let a bot play")
    expect(ana.locator(ROUND_OVER)).to_have_count(0)
    ana.goto(elsewhere)
    hurry(server, table, [ana])
    luis.go_back()
    press(luis, "Deal not checked")
    expect(luis.locator(".deal-figures li")).to_have_text(
        ["Round 1: Deal checked", "Round 2: Deal not checked"]
    )
