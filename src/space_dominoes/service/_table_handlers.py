"""The handlers under `/api/tables`."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec import UNSET
from msgspec.structs import asdict

from space_dominoes.service._bodies import NewTable
from space_dominoes.service._call import VIEW, Call
from space_dominoes.service._live_table import Command
from space_dominoes.service._live_tables import SeatCommand, caller_at, seat_of
from space_dominoes.service.calls import Answer
from space_dominoes.tables import seating
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import Event, Settings, Setup
from space_dominoes.tables.names import MAX_NAME, clean_name
from space_dominoes.tables.seat import open_or_bot, player
from space_dominoes.tables.secrets import new_code, new_device, new_key, table_id_of, token_of
from space_dominoes.tables.view import round_view


def command(
    rule: Callable[..., Sequence[Event]], *, heirs: bool = False
) -> Callable[[Call], Awaitable[object]]:
    """A handler that runs `rule` for the caller's seat, with the body's fields as its other arguments."""

    async def handle(call: Call) -> object:
        return await _act(call, partial(rule, **asdict(call.given)) if call.given else rule, heirs=heirs)

    return handle


async def _act(call: Call, rule: SeatCommand, *, heirs: bool = False) -> object:
    tables = call.resources.tables
    await tables.act(await tables.find(call.path["id"]), call.token, rule, heirs=heirs)
    return VIEW


async def create(call: Call) -> object:
    body: NewTable = call.given
    key, device = body.key or new_key(), new_device()
    table_id, mine = table_id_of(key), [number for number, seat in enumerate(body.seats) if seat == "me"]
    tokens = {number: token_of(key, table_id, number) for number in mine}
    names = dict(zip(mine, _names(body, len(mine)), strict=True))
    seats = [
        player(names[n], tokens[n], device, program=body.bot) if n in mine else open_or_bot(seat)
        for n, seat in enumerate(body.seats)
    ]
    setup = Setup(**asdict(body.setup)) if body.setup else None
    live = await call.resources.tables.create(
        table_id, Settings(**body.by_name, lobby=body.lobby, setup=setup), seats
    )
    seated = [
        (await call.resources.tables.greet(live, token, attentive=True)).seat for token in tokens.values()
    ]
    answer = {"id": table_id, "seat": seated[0], "token": tokens[mine[0]]}
    return answer | ({"seats": seated, "tokens": list(tokens.values())} if len(mine) > 1 else {})


def _names(body: NewTable, count: int) -> list[str]:
    """A name for each of the device's seats. Those not given are the first, numbered."""
    given = body.names or [body.name]
    stem = clean_name(given[0])[: MAX_NAME - 2]
    return [given[n] if n < len(given) else f"{stem} {n + 1}" for n in range(count)]


async def view(call: Call) -> object:
    live = await call.resources.tables.look(call.path["id"], call.token)
    return live.view(caller_at(live.state, call.token))


async def join(call: Call) -> object:
    token = _newcomer_token(call)
    newcomer = player(call.given.name, token, new_device(), program=call.given.bot)
    return await _seat_newcomer(call, token, partial(seating.join, player=newcomer))


async def claim(call: Call) -> object:
    token = _newcomer_token(call)
    return await _seat_newcomer(call, token, partial(seating.claim, code=call.given.code, token=token))


def _newcomer_token(call: Call) -> str:
    return token_of(call.given.key or new_key(), call.path["id"])


async def _seat_newcomer(call: Call, token: str, rule: Command) -> object:
    live = await call.resources.tables.find(call.path["id"])
    await live.run(rule)
    caller = await call.resources.tables.greet(live, token, attentive=True)
    if caller.seat is None:
        return {"seat": caller.awaited_seat, "token": token, "waiting": True}
    return {"seat": caller.seat, "token": token}


async def change_terms(call: Call) -> object:
    changed = {name: value for name, value in asdict(call.given).items() if value is not UNSET}
    return await _act(call, partial(seating.change_terms, version=changed.pop("version"), changed=changed))


async def react(call: Call) -> object:
    live = await call.resources.tables.look(call.path["id"], call.token)
    seat = seat_of(caller_at(live.state, call.token))
    call.resources.limiter.spend("reactions", f"{live.key} {seat}")
    await call.resources.tables.react(live, seat, call.given.reaction)
    return VIEW


async def issue_code(call: Call) -> object:
    code = new_code()
    await _act(call, partial(seating.issue_code, moving=call.given.seat, code=code))
    return {"code": code, "seconds": seating.CODE_SECONDS}


async def hint(call: Call) -> object:
    """The best turn for the caller's seat, at a table where no other person plays."""
    table = (await call.resources.tables.look(call.path["id"], call.token)).state
    seat = seat_of(caller_at(table, call.token))
    if table.round is None or not table.can_hint(seat):
        raise RefusalError("no_hint" if table.turn == seat else "not_your_turn")
    found = await call.resources.coach.hint(call.client, table.round.view(seat, table.match))
    return {"version": table.version} | found


async def finished_round(call: Call) -> object:
    table = await call.resources.past.finished_round(call.path["id"], call.given.match, call.given.round)
    return round_view(table)


async def record(call: Call) -> object:
    written = await call.resources.past.record(call.client, call.path["id"], call.given.match)
    return Answer.download(written.text, "text/plain; charset=utf-8", f"space-dominoes-{written.date}.sdr")
