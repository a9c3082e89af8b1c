"""The clubs in memory. Each keeps its tables' seats in line with its members, and takes in their results.

Every step is worked out afresh from the logs, so any service can carry on where another was killed.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from space_dominoes.clubs import entrants, events, games
from space_dominoes.clubs.club import Club
from space_dominoes.clubs.entries import advance, log_key, replay
from space_dominoes.clubs.erasure import FORMER_MEMBER, as_stored
from space_dominoes.service._live_tables import LiveTables
from space_dominoes.service._past import reporting_damage
from space_dominoes.service._replica import Parts, Replica
from space_dominoes.service._tournaments import Tournaments
from space_dominoes.service.host import ClubGames, VersionTakenError
from space_dominoes.tables.entries import Row
from space_dominoes.tables.errors import DamagedError, RefusalError
from space_dominoes.tables.secrets import TABLE_ID
from space_dominoes.tables.summary import Summary

_IDLE_SECONDS = 120.0


class LiveClub(Replica[Club]):
    def __init__(self, club_id: str, state: Club, parts: Parts) -> None:
        super().__init__(log_key(club_id), state, parts)
        self.id = club_id
        self.games: Sequence[Summary] = ()
        """Those in play, at the last look."""
        self.following = asyncio.Lock()
        self.seating = asyncio.Lock()
        """Held while a member's games are counted and one is added."""

    @property
    def now(self) -> float:
        return self._parts.clock.now()

    async def run(self, command: Callable[[Club], Sequence[events.Event]]) -> None:
        await self._store(
            lambda: (
                advance(self.key, self.state, happened, self.now)
                if (happened := command(self.state))
                else None
            )
        )

    def _replayed(self, rows: Sequence[Row]) -> Club:
        return replay(self.state, rows) or self.state

    def _become(self, state: Club) -> None:
        self.state = state


class Clubs:
    def __init__(
        self, parts: Parts, stored_games: ClubGames, tables: LiveTables, tournaments: Tournaments
    ) -> None:
        self._by_id: dict[str, LiveClub] = {}
        self._parts, self._stored_games = parts, stored_games
        self._tables, self._tournaments = tables, tournaments

    async def create(self, club_id: str, founding: Sequence[events.Event]) -> None:
        with suppress(VersionTakenError):  # a repeat
            await self._parts.log.append(
                advance(log_key(club_id), None, founding, self._parts.clock.now())[1]
            )

    async def look(self, club_id: str) -> LiveClub:
        """The club and its games as they are now."""
        live = self._by_id.get(club_id) or self._by_id.setdefault(club_id, await self._load(club_id))
        live.used_at = self._parts.clock.monotonic()
        await self.follow_tables(live)
        return live

    async def _load(self, club_id: str) -> LiveClub:
        rows = await self._parts.log.rows(log_key(club_id), after=0) if TABLE_ID.fullmatch(club_id) else []
        with reporting_damage(log_key(club_id)):
            state = replay(None, rows)
        if state is None:
            raise RefusalError("no_such_club")
        return LiveClub(club_id, state, self._parts)

    async def follow_tables(self, live: LiveClub) -> None:
        async with live.following:
            found = await self._stored_games.unsettled(live.id)
            await live.catch_up()  # after the games, so that it knows every member who sits at one
            if stalled := [game for game in found if game.bot_on_turn or games.is_behind(live.state, game)]:
                await asyncio.gather(*(self._bring_into_line(live, game.id) for game in stalled))
                found = await self._stored_games.unsettled(live.id)
                await live.catch_up()
            if ended := [game for game in found if game.ending]:
                await live.run(partial(games.record, games=ended))
                await self._stored_games.settle([game.id for game in ended])
            live.games = [game for game in found if not game.ending]
            for opened in entrants.may_be_behind(live.state, live.now):
                if tournament := await self._tournaments.find(opened.tournament):
                    await tournament.run(partial(entrants.entry_changes, live.state, opened))
                    await tournament.follow_tables()
            for number in [number for number, member in live.state.members.items() if member.state == "left"]:
                await self._erase(live, number)

    async def _bring_into_line(self, live: LiveClub, table_id: str) -> None:
        """Loading a table also wakes its bot."""
        with suppress(DamagedError):  # it has been reported, and the club's other games must go on
            table = await self._tables.find(table_id)
            await table.catch_up()
            await live.catch_up()  # a stale copy would undo what another service has just done
            await table.run(lambda moment: games.seat_changes(live.state, table_id, moment))

    async def _erase(self, live: LiveClub, number: int) -> None:
        keys = [live.key]
        for opened, _ in live.state.tournaments:
            if number in opened.members and (tournament := await self._tournaments.find(opened.tournament)):
                keys += [
                    tournament.key,
                    *(key for stage in tournament.state.stages for key in stage.table_ids),
                ]
        name = live.state.members[number].name
        await self._stored_games.rewrite(live.id, keys, as_stored(name), as_stored(FORMER_MEMBER))
        await live.run(lambda club: [events.Erased(number)] if club.members[number].state == "left" else [])
        for key in (*keys, *live.state.results):  # what is in memory still has the name
            self._tournaments.by_key.pop(key, None)
            if (table := self._tables.by_id.get(key)) and not table.watchers:
                del self._tables.by_id[key]

    def tend(self) -> None:
        horizon = self._parts.clock.monotonic() - _IDLE_SECONDS
        for live in [live for live in self._by_id.values() if live.used_at < horizon]:
            del self._by_id[live.id]
