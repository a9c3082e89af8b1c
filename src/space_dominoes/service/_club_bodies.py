"""What requests about clubs bring."""

import datetime
from typing import Annotated

from msgspec import Meta, Struct

from space_dominoes.clubs.commands import MAX_MEMBERS
from space_dominoes.rules.board import MAX_PLAYERS
from space_dominoes.service._bodies import Key
from space_dominoes.tables.events import Pace
from space_dominoes.tables.terms import Terms
from space_dominoes.tournaments.events import Plan

MemberNumber = Annotated[int, Meta(ge=1)]
_OTHERS = Meta(max_length=MAX_PLAYERS - 1)


class NewClub(Struct):
    title: Annotated[str, Meta(examples=["Los Pérez"])]
    name: Annotated[str, Meta(examples=["Ana"])]
    face: str | None = None
    key: Key | None = None
    password: str = ""


class NewMember(Struct):
    name: Annotated[str, Meta(examples=["Luis"])]
    face: str | None = None
    invitation: str = ""
    key: Key | None = None


class ClubDetail(Struct):
    invitation: str = ""
    date: datetime.date | None = None
    brief: bool = False


class Title(Struct):
    title: str


class ForMember(Struct):
    member: MemberNumber


class Role(ForMember):
    founder: bool = True


class Challenge(Terms, frozen=True, kw_only=True):
    members: Annotated[tuple[MemberNumber, ...], _OTHERS] = ()
    open: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)] = 0
    bots: Annotated[tuple[str, ...], _OTHERS] = ()
    pace: Pace = "live"
    days: Annotated[int, Meta(ge=1, le=14)] = 3
    key: Key | None = None


class ClubPlan(Plan, frozen=True, kw_only=True):
    members: Annotated[tuple[MemberNumber, ...], Meta(max_length=MAX_MEMBERS)] | None = None
    key: Key | None = None


class DailyTry(Struct):
    date: datetime.date
    code: Annotated[str, Meta(max_length=1000)]


class PushKeys(Struct):
    p256dh: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class BrowserSubscription(Struct):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: Annotated[str, Meta(max_length=2000)]
    keys: PushKeys


class Notices(Struct):
    subscription: BrowserSubscription | None
    language: str = "en"
