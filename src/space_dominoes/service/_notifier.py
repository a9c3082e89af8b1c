"""Tells a club's members of a turn, a challenge or a near deadline. No move ever waits for it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from space_dominoes.clubs import commands
from space_dominoes.clubs.events import Subscription
from space_dominoes.clubs.notices import Reason, notice
from space_dominoes.service._clubs import Clubs, LiveClub
from space_dominoes.service._replica import Parts
from space_dominoes.service.host import PUSH_KEY, ClubHost, VersionTakenError
from space_dominoes.service.wire import encode
from space_dominoes.tables.entries import Entry, Row
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.summary import Summary
from space_dominoes.tables.table import DAY_SECONDS, Table

_RETRY_SECONDS = 60.0


class Notifier:
    def __init__(self, parts: Parts, host: ClubHost, clubs: Clubs) -> None:
        self._parts, self._host, self._clubs = parts, host, clubs
        self._key: str | None = None
        self._remind_at = 0.0
        """The database is asked only then, so that one which sleeps when idle can."""

    async def public_key(self) -> str:
        return self._host.push.public_key(await self._own_key())

    async def _own_key(self) -> str:
        while self._key is None:
            if rows := await self._parts.log.rows(PUSH_KEY, after=0):
                self._key = rows[0].data
            else:
                made = Row(1, self._parts.clock.now(), "PushKey", self._host.push.new_key())
                with suppress(VersionTakenError):  # another service made one first
                    await self._parts.log.append(Entry(PUSH_KEY, [made]))
        return self._key

    def stored(self, before: Table | None, after: Moment, entry: Entry) -> None:
        """A club's table has changed."""
        game, table = entry.summary, after.table
        assert game is not None
        self._remind_by(game.remind_at)
        reason: Reason = "challenge" if table.phase == "lobby" else "turn"
        if before is None:
            seats = [seat for seat in table.awaited if seat != table.host]
        elif table.phase == "playing":
            # Whoever was awaited until now has just acted, and is looking, unless the round was dealt afresh.
            looking = before.awaited if before.redeals >= table.redeals else ()
            seats = [s for s in table.awaited if s not in looking and (table.settings.slow or after.away(s))]
        else:
            return
        members = [*filter(None, (table.seats[seat].member for seat in seats))]
        to_all = before is None and game.open_seats > 0
        if members or to_all:
            work = partial(self._tell, game, members, reason, to_all=to_all)
            self._parts.background.begin(f"notify {table.version}", work, game.id)

    def tend(self) -> None:
        if self._parts.clock.now() >= self._remind_at:
            self._parts.background.begin("remind", self._remind)

    def _remind_by(self, when: float | None) -> None:
        self._remind_at = min(self._remind_at, when or self._remind_at)

    async def _remind(self) -> None:
        now = self._parts.clock.now()
        self._remind_at = now + DAY_SECONDS  # by then another service may have stored some, and stopped
        following: float | None = now + _RETRY_SECONDS
        try:
            due, following = await self._host.games.take_reminders(now)
        finally:
            self._remind_by(following)
        for game in due:
            reason: Reason = "deadline" if game.deadline and now < game.deadline else "overdue"
            self._parts.background.begin("remind", partial(self._tell, game, game.awaited, reason), game.id)

    async def _tell(
        self, game: Summary, members: Sequence[int], reason: Reason, *, to_all: bool = False
    ) -> None:
        live = await self._clubs.look(game.game.club)
        reasons: dict[int, Reason] = dict.fromkeys(members, reason)
        if to_all:
            reasons |= {number: "open" for number in live.state.present if number not in game.members}
        await asyncio.gather(
            *(
                self._send(live, game, number, why, subscription)
                for number, why in reasons.items()
                for subscription in {*filter(None, live.state.members[number].devices.values())}
            )
        )

    async def _send(
        self, live: LiveClub, game: Summary, member: int, reason: Reason, to: Subscription
    ) -> None:
        waiting = sum(member in each.awaited for each in live.games)
        message = encode(notice(live.state, game, member, reason, waiting, to.language))
        if not await self._host.push.send(await self._own_key(), to, game.id, message):
            await live.run(partial(commands.drop_subscription, dead=to))
