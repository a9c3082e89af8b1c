"""What a route's handler is given."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from space_dominoes.service._clubs import Clubs
from space_dominoes.service._coach import Coach
from space_dominoes.service._live_tables import LiveTables
from space_dominoes.service._notifier import Notifier
from space_dominoes.service._past import Past
from space_dominoes.service._queues import Queue
from space_dominoes.service._tournaments import Tournaments
from space_dominoes.service.limits import Limiter

VIEW = object()
"""A handler's result that stands for the caller's view of the table: whole over HTTP, changed on a socket."""


class ClubResources(NamedTuple):
    clubs: Clubs
    notifier: Notifier


class Resources(NamedTuple):
    tables: LiveTables
    tournaments: Tournaments
    past: Past
    coach: Coach
    small_work: Queue
    large_work: Queue
    limiter: Limiter
    clubs: ClubResources | None


class Call(NamedTuple):
    resources: Resources
    client: str
    token: str | None
    path: Mapping[str, str]
    """The values for the names in the route's path."""
    given: Any
    """The checked body of a POST, or the checked parameters of a GET."""
