"""The handlers under `/api/clubs`."""

import datetime
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec.structs import asdict

from space_dominoes import words
from space_dominoes.clubs import commands, daily, entrants, games
from space_dominoes.clubs.events import Event, Subscription, TournamentOpened
from space_dominoes.clubs.view import brief_view, club_view, records_of
from space_dominoes.coach.daily import daily_deal, opening
from space_dominoes.service._call import Call, ClubResources
from space_dominoes.service._club_bodies import Challenge, ClubPlan, NewClub, Notices
from space_dominoes.service._clubs import LiveClub
from space_dominoes.tables import seating
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import ClubGame
from space_dominoes.tables.secrets import new_code, new_key, table_id_of, token_of
from space_dominoes.tournaments import commands as tournament_commands
from space_dominoes.tournaments.events import plan_in

_TIME_ZONES = (-12, 14)
"""The hours by which a member's clock can differ from UTC."""


def _resources(call: Call) -> ClubResources:
    if call.resources.clubs is None:
        raise RefusalError("not_found")
    return call.resources.clubs


async def _look(call: Call) -> LiveClub:
    return await _resources(call).clubs.look(call.path["id"])


async def _run(call: Call, rule: Callable[..., Sequence[Event]], **arguments: object) -> LiveClub:
    live = await _look(call)
    await live.run(partial(rule, **arguments))
    await _resources(call).clubs.follow_tables(live)
    return live


def command(rule: Callable[..., Sequence[Event]]) -> Callable[[Call], Awaitable[object]]:
    """A handler that runs `rule` with the caller's token and the body's fields."""

    async def handle(call: Call) -> object:
        await _run(call, rule, token=call.token or "", **asdict(call.given) if call.given else {})
        return {}

    return handle


async def create(call: Call) -> object:
    body: NewClub = call.given
    key = body.key or new_key()
    club_id = table_id_of(f"club:{key}")
    token = token_of(key, club_id)
    await _resources(call).clubs.create(club_id, commands.found(body.title, body.name, body.face, token))
    return {"id": club_id, "token": token}


async def join(call: Call) -> object:
    given = asdict(call.given)
    token = token_of(given.pop("key") or new_key(), call.path["id"])
    live = await _run(call, commands.join, token=token, **given)
    return {"token": token, "member": live.state.caller(token)}


async def issue_code(call: Call) -> object:
    live, code, member = await _look(call), new_code(), call.given.member
    await live.run(
        partial(commands.issue_code, token=call.token or "", member=member, code=code, now=live.now)
    )
    return {"code": code, "seconds": commands.code_seconds(member, live.state.caller(call.token))}


async def claim(call: Call) -> object:
    token, now = token_of(call.given.key or new_key(), call.path["id"]), (await _look(call)).now
    live = await _run(call, commands.claim, code=call.given.code, token=token, now=now)
    member = live.state.caller(token)
    return {"token": token, "member": member, "devices": len(live.state.members[member].devices)}


async def view(call: Call) -> object:
    live = await _look(call)
    if call.token is None:
        commands.check_invitation(live.state, call.given.invitation)
        return {"id": live.id, "title": live.state.title}
    day = str(call.given.date or _date_at(live.now))
    brief = brief_view(live.id, live.state, call.token, live.games, day, live.now)
    return brief if call.given.brief else club_view(live.state, brief, day)


async def member(call: Call) -> object:
    club = (await _look(call)).state
    club.caller(call.token)
    club.member(call.given.member)
    return {"against": records_of(club, call.given.member)}


async def challenge(call: Call) -> object:
    body: Challenge = call.given
    live = await _look(call)
    async with live.seating:
        await _resources(call).clubs.follow_tables(live)
        me = live.state.caller(call.token)
        table_id, members = table_id_of(f"{live.id}:{me}:{body.key or new_key()}"), (me, *body.members)
        seats = games.seating(live.state, table_id, members, body.bots, body.open)
        settings = games.settings_for(body, ClubGame(live.id, body.pace, body.days), len(seats))
        if table_id not in live.state.results:
            games.check_room(live.state, live.games, table_id, members)
        token = live.state.members[me].token_for(table_id)
        await call.resources.tables.create(table_id, settings, seats)
    return {"id": table_id, "seat": 0, "token": token}


async def take_open_seat(call: Call) -> object:
    live, table_id = await _look(call), call.path["table"]
    async with live.seating:
        await _resources(call).clubs.follow_tables(live)
        me = live.state.caller(call.token)
        if table_id not in (game.id for game in live.games):
            raise RefusalError("challenge_gone")
        games.check_room(live.state, live.games, table_id, [me])
        seat, token = games.seat_of(live.state, me, table_id), live.state.members[me].token_for(table_id)
        table = await call.resources.tables.find(table_id)
        await table.run(partial(seating.join, player=seat))
    return {"id": table_id, "seat": (await call.resources.tables.greet(table, token)).seat, "token": token}


async def open_tournament(call: Call) -> object:
    """With the chosen members entered, or else all of them."""
    body: ClubPlan = call.given
    live = await _look(call)
    club, me = live.state, live.state.caller(call.token)
    tournament_id = table_id_of(f"{live.id}:{me}:tournament:{body.key or new_key()}")
    members = tuple(dict.fromkeys(club.present if body.members is None else body.members))
    token = club.members[me].organiser_token_for(tournament_id)
    await call.resources.tournaments.create(
        tournament_id,
        [*tournament_commands.create(plan_in(body), token), *entrants.entries(club, tournament_id, members)],
    )
    title = (await call.resources.tournaments.look(tournament_id)).state.plan.title
    opened = TournamentOpened(tournament_id, title, me, members)
    await live.run(lambda club: [] if any(each.opened == opened for each in club.tournaments) else [opened])
    return {"id": tournament_id, "token": token}


async def enter_daily(call: Call) -> object:
    live, day = await _look(call), call.given.date
    live.state.caller(call.token)
    earliest, latest = (_date_at(live.now + 3600 * hours) for hours in _TIME_ZONES)
    if not earliest <= day <= latest:
        raise RefusalError("not_today")
    start = opening(daily_deal(day).seed)
    round = await call.resources.small_work.run(call.client, daily.replayed, start, call.given.code)
    await live.run(partial(daily.enter_try, token=call.token or "", day=str(day), round=round))
    return {"points": live.state.daily[str(day), live.state.caller(call.token)].points}


def _date_at(time: float) -> datetime.date:
    return datetime.datetime.fromtimestamp(time, datetime.UTC).date()


async def push_key(call: Call) -> object:
    (await _look(call)).state.caller(call.token)
    return {"key": await _resources(call).notifier.public_key()}


async def subscribe(call: Call) -> object:
    body: Notices = call.given
    language, given = body.language if body.language in words.LANGUAGES else "en", body.subscription
    subscription = (
        Subscription(given.endpoint, given.keys.p256dh, given.keys.auth, language) if given else None
    )
    await _run(call, commands.subscribe, token=call.token or "", subscription=subscription)
    return {}
