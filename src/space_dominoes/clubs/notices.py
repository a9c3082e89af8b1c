"""What a member's phone is told. It is made from a game's summary, which holds no card."""

from typing import Literal, TypedDict

from space_dominoes.clubs.club import Club
from space_dominoes.tables.summary import Summary
from space_dominoes.words import say

Reason = Literal["turn", "challenge", "open", "deadline", "overdue"]


class PushNotice(TypedDict):
    title: str
    body: str
    route: str
    club: str
    table: str
    waiting: int
    """How many of this club's games wait for the member."""


def notice(club: Club, game: Summary, member: int, reason: Reason, waiting: int, language: str) -> PushNotice:
    others = [
        club.members[number].name if number else say(f"level.{level}", language)
        for number, level in zip(game.members, game.levels, strict=True)
        if level or number not in (None, member)
    ]
    return {
        "title": say(f"push.{reason}", language, name=others[0] if others else ""),
        "body": say("push.body", language, names=", ".join(others), title=club.title),
        "route": f"#/club/{game.game.club}/game/{game.id}",
        "club": game.game.club,
        "table": game.id,
        "waiting": waiting,
    }
