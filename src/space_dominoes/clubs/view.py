"""A club as one member sees it. The page's types are generated from these: `scripts/page_types.py`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NotRequired, TypedDict

from space_dominoes.clubs.club import Club
from space_dominoes.clubs.entrants import recent_tournaments
from space_dominoes.clubs.events import GameEnded
from space_dominoes.tables.events import Pace
from space_dominoes.tables.secrets import hashed
from space_dominoes.tables.summary import Ending, Summary
from space_dominoes.tables.table import DAY_SECONDS, Phase

_RESULTS_SHOWN = 20
_LIVE_OFFER_SECONDS = 3600


class PairRecord(TypedDict):
    """One member's rated games against another."""

    member: int
    won: int
    tied: int
    lost: int


class MemberView(TypedDict):
    member: int
    name: str
    face: str
    founder: bool
    rating: int
    played: int
    won: int


class Players(TypedDict):
    """By seat. A bot has a level, and an open seat has nothing."""

    id: str
    members: Sequence[int | None]
    names: Sequence[str | None]
    faces: Sequence[str | None]
    levels: Sequence[str | None]
    scores: Sequence[int]
    token: NotRequired[str]


class GameView(Players):
    your_turn: bool
    waiting_for: Sequence[int]
    needs_nudge: bool
    """It waits for another member, who gets no notices."""
    phase: Phase
    round: int
    pace: Pace
    days: int
    terms: Mapping[str, Any]
    deadline: float | None
    overdue: bool


class ResultView(Players):
    ranks: Sequence[int]
    rounds: int
    ending: Ending
    rated: bool
    at: float


class DailyRow(TypedDict):
    """Only a member who has played the deal is told more than who else has."""

    member: int
    points: int | None
    code: str | None


class TournamentLink(TypedDict):
    id: str
    title: str
    token: str | None
    organiser_token: str | None


class BriefClubView(TypedDict):
    """What a member's Home needs."""

    id: str
    title: str
    member: int
    tables: Sequence[GameView]
    challenges: Sequence[GameView]
    own_results: Sequence[ResultView]
    tournaments: Sequence[TournamentLink]
    daily_played: bool
    push_endpoint: str | None
    push_language: str | None


class ClubView(BriefClubView):
    founder: bool
    invitation: str
    devices: int
    members: Sequence[MemberView]
    against: Sequence[PairRecord]
    results: Sequence[ResultView]
    daily: Sequence[DailyRow]


def brief_view(
    club_id: str, club: Club, token: str, games: Iterable[Summary], day: str, now: float
) -> BriefClubView:
    me = club.caller(token)
    subscription = club.members[me].devices[hashed(token)]
    # Those that wait for the caller come first, and among them the most urgent.
    games = sorted(games, key=lambda game: (me not in game.awaited, game.deadline or 0, game.id))
    own = (game for game in reversed(club.results.values()) if me in game.members)
    return {
        "id": club_id,
        "title": club.title,
        "member": me,
        "tables": [_game(club, game, me, now) for game in games if me in game.members],
        "challenges": [
            _game(club, game, me, now) for game in games if me not in game.members and _is_on_offer(game, now)
        ],
        "own_results": [_result(club, game, me) for game in islice(own, _RESULTS_SHOWN)],
        "tournaments": _tournaments(club, me, now),
        "daily_played": (day, me) in club.daily,
        "push_endpoint": subscription.endpoint if subscription else None,
        "push_language": subscription.language if subscription else None,
    }


def club_view(club: Club, brief: BriefClubView, day: str) -> ClubView:
    me = brief["member"]
    dealt = (game for game in reversed(club.results.values()) if game.ending != "declined")
    ladder = sorted(club.present.items(), key=lambda item: (not item[1].played, -item[1].skill.mu))
    return {
        **brief,
        "founder": club.members[me].founder,
        "invitation": club.invitation,
        "devices": len(club.members[me].devices),
        "members": [
            {
                "member": number,
                "name": member.name,
                "face": member.face,
                "founder": member.founder,
                "rating": member.skill.rating,
                "played": member.played,
                "won": member.won,
            }
            for number, member in ladder
        ],
        "against": records_of(club, me),
        "results": [_result(club, game, me) for game in islice(dealt, _RESULTS_SHOWN)],
        "daily": _daily(club, day, played=brief["daily_played"]),
    }


def records_of(club: Club, member: int) -> list[PairRecord]:
    counts = {other: [club.pairs[member, other, sign] for sign in (1, 0, -1)] for other in club.present}
    return [
        {"member": other, "won": won, "tied": tied, "lost": lost}
        for other, (won, tied, lost) in counts.items()
        if won or tied or lost
    ]


def _players(club: Club, table_id: str, game: Summary | GameEnded) -> Players:
    seated = [club.members[number] if number else None for number in game.members]
    return {
        "id": table_id,
        "members": game.members,
        "names": [member.name if member else None for member in seated],
        "faces": [member.face if member else None for member in seated],
        "levels": game.levels,
        "scores": game.scores,
    }


def _game(club: Club, game: Summary, me: int, now: float) -> GameView:
    players = _players(club, game.id, game)
    if me in game.members:
        players["token"] = club.members[me].token_for(game.id)
    return {
        **players,
        "your_turn": me in game.awaited,
        "waiting_for": game.awaited,
        "needs_nudge": any(n != me and not any(club.members[n].devices.values()) for n in game.awaited),
        "phase": game.phase,
        "round": game.round,
        "pace": game.game.pace,
        "days": game.game.days,
        "terms": game.terms,
        "deadline": game.deadline,
        "overdue": game.deadline is not None and now >= game.deadline,
    }


def _result(club: Club, game: GameEnded, me: int) -> ResultView:
    players = _players(club, game.table, game)
    if me in game.members and game.at > club.members[me].devices_replaced:  # or the table knows another token
        players["token"] = club.members[me].token_for(game.table)
    return {
        **players,
        "ranks": game.ranks,
        "rounds": game.rounds,
        "ending": game.ending,
        "rated": game.rated,
        "at": game.at,
    }


def _daily(club: Club, day: str, *, played: bool) -> list[DailyRow]:
    tries = [club.daily[day, number] for number in club.present if (day, number) in club.daily]
    if not played:
        return [{"member": each.member, "points": None, "code": None} for each in tries]
    tries.sort(key=lambda each: -each.points)
    return [{"member": each.member, "points": each.points, "code": each.code} for each in tries]


def _tournaments(club: Club, me: int, now: float) -> list[TournamentLink]:
    """An entry follows its member to a new device. The organiser's token stays with those that had it."""
    member = club.members[me]
    return [
        {
            "id": opened.tournament,
            "title": opened.title,
            "token": member.token_for(opened.tournament) if me in opened.members else None,
            "organiser_token": member.organiser_token_for(opened.tournament)
            if me == opened.organiser and at > member.devices_replaced
            else None,
        }
        for opened, at in recent_tournaments(club, now)
    ]


def _is_on_offer(game: Summary, now: float) -> bool:
    """An open challenge is shown to the others for as long as a turn may take, or an hour if it is live."""
    lasts = game.game.days * DAY_SECONDS if game.game.pace == "days" else _LIVE_OFFER_SECONDS
    return game.open_seats > 0 and now - game.at < lasts
