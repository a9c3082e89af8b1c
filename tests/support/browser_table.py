"""A browser that already sits at a table with a chosen deal."""

import json

import pytest

from space_dominoes import DECK, Round


def longest_round():
    """A deal for two, and the 38 single links that use every card but one, all at the right end."""
    unused, path, trail = set(DECK), [("0", None)], []
    # Hierholzer's walk: the cards are the edges of a graph on the outer sections, and every degree is even.
    while path:
        outer = path[-1][0]
        onward = sorted((way, card) for card in unused for way in (card, card[::-1]) if way[0] == outer)
        if onward:
            reading, card = onward[0]
            unused.remove(card)
            path.append((reading[2], reading))
        else:
            trail.insert(0, path.pop()[1])
    starter, *rest = trail[1:]
    deck = [*rest[:14], starter, *rest[14:]]
    return Round.from_deck(deck, players=2, dealer=1), [f"R-{reading}" for reading in rest[:38]]


@pytest.fixture
def sit(server, open_page):
    """`sit(round)` opens the table of a `Round`, with its moves so far, in seat 0 against `tips`."""

    def sit(round, seats=None, size="phone", language="en", table=None, **options):
        seats = seats or ["me"] + ["bot:tips"] * (round.players - 1)
        body = {
            "names": ["Ana", "Luis", "Bo", "Cy", "Di"][: seats.count("me")],
            "seats": seats,
            "hand_limit": round.rules.hand_limit,
            "setup": {
                "deck": round.deck,
                "dealer": round.dealer,
                "moves": [move for _, move in round.history],
            },
        }
        made = server.client.post("/api/tables", json=body | (table or {})).raise_for_status().json()
        tokens = dict(
            zip(made.get("seats", [made["seat"]]), made.get("tokens", [made["token"]]), strict=True)
        )
        saved = {"version": 1, "data": [{"id": made["id"], "tokens": tokens}]}
        storage = [{"name": "space-dominoes.tables", "value": json.dumps(saved)}]
        state = {"origins": [{"origin": server.url, "localStorage": storage}]}
        page = open_page(f"{server.url}/#/t/{made['id']}", size, language, storage_state=state, **options)
        page.locator(".felt").wait_for()
        return page

    return sit


def card(page, name):
    return page.locator(f'.hand [data-card="{name}"]')


def hand(page):
    """Each slot's card as it is turned, or None."""
    slots = "(slots) => slots.map((slot) => slot.firstChild?.dataset.digits ?? null)"
    return page.locator(".hand-slot").evaluate_all(slots)


def moves(server, page):
    return [move for _, move in stored(server, page)["history"]]


def stored(server, page):
    """What the server tells a spectator about the table that `page` shows."""
    return server.client.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()
