"""The handlers under `/api/tournaments`."""

import io
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict

from space_dominoes.service._call import Call
from space_dominoes.service._tournaments import LiveTournament
from space_dominoes.service.calls import Answer
from space_dominoes.tables.errors import DamagedError, RefusalError
from space_dominoes.tables.seating import CODE_SECONDS
from space_dominoes.tables.secrets import new_code, new_key, table_id_of, token_of
from space_dominoes.tournaments import commands
from space_dominoes.tournaments.events import Event, plan_in
from space_dominoes.tournaments.pairing import pair
from space_dominoes.tournaments.spreadsheet import standings_csv
from space_dominoes.tournaments.view import TournamentView, briefly, deal_view


def command(rule: Callable[..., Sequence[Event]]) -> Callable[[Call], Awaitable[object]]:
    """A handler that runs `rule` with the caller's token and the body's fields."""

    async def handle(call: Call) -> object:
        live = await _look(call)
        await live.run(partial(rule, token=call.token or "", **asdict(call.given) if call.given else {}))
        await live.follow_tables()
        return _view(live, call.token)

    return handle


async def _look(call: Call) -> LiveTournament:
    return await call.resources.tournaments.look(call.path["id"])


async def create(call: Call) -> object:
    key = call.given.key or new_key()
    tournament_id = table_id_of(f"tournament:{key}")
    token = token_of(key, tournament_id, -1)
    await call.resources.tournaments.create(tournament_id, commands.create(plan_in(call.given), token))
    return {"id": tournament_id, "token": token}


async def join(call: Call) -> object:
    live, token = await _look(call), token_of(call.given.key or new_key(), call.path["id"])
    await live.run(partial(commands.enter, name=call.given.name, token=token))
    return {"token": token, "entrant": live.state.entrant_of(token)}


async def start(call: Call) -> object:
    live = await _look(call)
    field, stage = commands.to_pair(live.state, call.token or ""), len(live.state.stages) + 1
    tables = await call.resources.small_work.run(call.client, pair, *field)
    await live.run(partial(commands.start, stage=stage, tables=tables))
    await live.follow_tables()
    return _view(live, call.token)


async def ready(call: Call) -> object:
    live = await _look(call)
    await live.run(partial(commands.be_ready, token=call.token or "", contribution=call.given.contribution))
    await live.follow_tables()
    return _view(live, call.token, brief=call.given.brief)


async def issue_code(call: Call) -> object:
    live, code = await _look(call), new_code()
    await live.run(
        lambda state: commands.issue_code(state, call.token or "", call.given.entrant, code, live.now)
    )
    return {"code": code, "seconds": CODE_SECONDS}


async def claim(call: Call) -> object:
    live, token = await _look(call), token_of(call.given.key or new_key(), call.path["id"])
    await live.run(partial(commands.claim, code=call.given.code, token=token, now=live.now))
    await live.follow_tables()
    return {"token": token, "entrant": live.state.entrant_of(token)}


async def view(call: Call) -> object:
    return _view(await _look(call), call.token, brief=call.given.brief)


def _view(live: LiveTournament, token: str | None, *, brief: bool = False) -> TournamentView:
    state, tables = live.state, live.tables
    entrant, organiser = None if token is None else state.entrant_of(token), state.is_organiser(token)
    if token is not None and entrant is None and not organiser:
        raise RefusalError("bad_token")
    playing = state.phase == "playing"
    finished = [len(table.state.results) if playing and table else state.plan.deals for table in tables]
    removed = (
        (n, each) for n, each in enumerate(state.entrants if organiser else ()) if each.state == "removed"
    )
    seen: TournamentView = {
        **live.common,  # type: ignore[typeddict-item]  # mypy wants the optional `table` here
        "id": live.id,
        "organiser": organiser,
        "entrant": entrant,
        "contribution": None if entrant is None else state.entrants[entrant].contribution or None,
        "finished": finished,
        "tables_playing": sum(played < state.plan.deals for played in finished),
        "removed": [{"entrant": number, "name": each.name} for number, each in removed],
        "seconds_left": live.seconds_left,
    }
    if token and entrant is not None and state.entrants[entrant].state == "in":
        for pairing, table, played in zip(seen["pairings"], tables, finished, strict=True):
            if table and entrant in pairing["entrants"] and played < state.plan.deals:
                caller = table.state.caller(token)
                if caller and caller.seat is not None:  # an entry that has moved waits for the next deal
                    seen["table"] = {"id": table.key, "token": token}
    return briefly(seen) if brief else seen


async def deal(call: Call) -> object:
    return deal_view((await _look(call)).state, call.given.stage, call.given.deal)


async def spreadsheet(call: Call) -> object:
    text = standings_csv((await _look(call)).state, call.given.separator)
    return Answer.download(text, "text/csv; charset=utf-8", "space-dominoes-standings.csv")


async def records(call: Call) -> object:
    """Every table's released deals."""
    stages, files = (await _look(call)).state.stages, {}
    async with call.resources.large_work.turn(call.client) as run:
        for number, stage in enumerate(stages, 1):
            for table, table_id in enumerate(stage.table_ids if stage.released else (), 1):
                with suppress(DamagedError):  # it has been reported, and the others must still come
                    written = await call.resources.past.record(call.client, table_id, 1)
                    files[f"stage-{number:02}-table-{table:03}.sdr"] = written.text
        return Answer.download(await run(zipped, files), "application/zip", "space-dominoes-tournament.zip")


def zipped(files: dict[str, bytes]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile  # slow to import, and seldom needed

    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as opened:
        for name, text in files.items():
            opened.writestr(name, text)
    return archive.getvalue()
