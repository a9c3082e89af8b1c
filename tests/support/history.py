"""Exports of My games: a made-up lifetime of play, and carrying a file into and out of a page."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

from space_dominoes import Round, bots
from space_dominoes.records.code import round_code
from tests.support.rounds import random_play

MATCHES_A_DAY = 5
ROUNDS = 6


def lifetime(count):
    """Five rated and reviewed matches of six rounds a day, with each day's deal and puzzle."""
    random = Random(0)
    codes = [round_code(random_play(Round.deal(2, seed), seed)[-1]) for seed in range(ROUNDS)]
    judged = [{"given_up": 2.5, "decisions": 9}, {"given_up": 1.25, "decisions": 8}]
    matches, ladder, days = [], [], {}
    for number in range(count):
        when = datetime(2016, 1, 1, tzinfo=UTC) + timedelta(days=number / MATCHES_A_DAY)
        level, winner = random.choice(bots.LADDER), random.randrange(2)
        known = {"id": f"{random.getrandbits(104):026x}/1", "date": int(when.timestamp() * 1000)}
        points = [9, -9] if winner == 0 else [-9, 9]
        rounds = [{"code": code, "winners": [winner], "points": points, "judged": judged} for code in codes]
        scores = [max(0, each * ROUNDS) for each in points]
        seating = {"players": [{"name": "Íñigo"}, {"bot": level}], "mine": [0], "helped": []}
        matches.append(known | seating | {"scores": scores, "winners": [winner], "rounds": rounds})
        ladder.append(known | {"level": level, "won": winner == 0, "rated": True})
        days[when.date().isoformat()] = {"points": 9, "par": 20, "code": codes[0]}
    return {
        "format": "space-dominoes-games",
        "version": 2,
        "matches": matches[::-1],
        "ladder": ladder,
        "daily": [{"day": day, "onTheDay": True, "result": result} for day, result in days.items()],
        "puzzles": {"solved": ["2deea4c5"], "days": list(days)},
    }


def import_file(page, content):
    """From My games, in English. Gives the line that reports on it."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    buffer = content if isinstance(content, bytes) else json.dumps(content).encode()
    chooser.value.set_files({"name": "games.json", "mimeType": "application/json", "buffer": buffer})
    return page.locator(".transfer").get_by_role("status")


def export_file(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.path().read_bytes()
