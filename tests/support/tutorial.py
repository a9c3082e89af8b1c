"""A learner who does what the tutorial asks, and solves puzzles."""

from playwright.sync_api import expect

from space_dominoes.service._lessons import TUTORIAL
from tests.support.browser import play_move

_MOVES = TUTORIAL.moves.split()
STEPS = [*_MOVES[:3], "undo", *_MOVES[2:]]


def take_step(page, step):
    if step == "undo":
        page.locator(".urges-undo .undo").click()
    else:
        play_move(page, step)


def solve(client, page, id):
    """Play the host's solution of a puzzle. The page passes by itself."""
    moves = []
    while (now := client.post(f"/api/_page/puzzles/{id}", json={"moves": moves}).json())[
        "verdict"
    ] == "playing":
        moves.append(now["solution"][0])
        if moves[-1] != "pass":
            play_move(page, moves[-1])


def step_through(page, moves):
    """Lay a suggested turn's first cards as the board offers them, and take them back."""
    order = page.locator(".hand [data-order]")
    page.locator(".place[data-planned]").wait_for()
    cards = order.count()
    for laid, move in enumerate(moves, 1):
        page.locator(f'.board:not(.settling) .place[data-planned][data-move="{move}"]').click()
        expect(order).to_have_count(cards - laid)
    for _ in moves:
        page.locator(".board:not(.settling) .undo").click()
    expect(order).to_have_count(cards)
    expect(page.locator(".place")).to_have_attribute("data-move", moves[0])
