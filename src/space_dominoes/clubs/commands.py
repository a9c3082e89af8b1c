"""What may be done in a club. Each command checks it, and answers with the events to store."""

import re

from space_dominoes.clubs import events
from space_dominoes.clubs.club import FACES, Club
from space_dominoes.clubs.events import Event, Subscription
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.names import MAX_TITLE, clean_name, look_of
from space_dominoes.tables.seating import CODE_SECONDS
from space_dominoes.tables.secrets import hashed, hashed_code, new_key, table_id_of
from space_dominoes.tables.table import DAY_SECONDS

MAX_MEMBERS, MAX_DEVICES = 200, 10
RECOVERY_SECONDS = 3 * DAY_SECONDS
"""Longer than a member's own code lasts, as it is sent to somebody who may not look for a while."""

_PUSH_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]+"
)
"""Chrome's, Chromium's, Firefox's, Safari's and Edge's. The server calls no other address for a member."""


def found(title: str, name: str, face: str | None, token: str) -> list[Event]:
    return [events.Founded(clean_name(title, MAX_TITLE)), _joined(name, face or FACES[0], token)]


def join(club: Club, name: str, face: str | None, invitation: str, token: str) -> list[Event]:
    if club.member_of(token):
        return []  # a repeat
    check_invitation(club, invitation)
    if len(club.present) >= MAX_MEMBERS:
        raise RefusalError("club_full", limit=MAX_MEMBERS)
    joined = _joined(name, face or FACES[len(club.members) % len(FACES)], token)
    if look_of(joined.name) in (look_of(member.name) for member in club.members.values()):
        raise RefusalError("member_exists", name=joined.name)
    return [joined]


def _joined(name: str, face: str, token: str) -> events.Joined:
    if face not in FACES:
        raise RefusalError("bad_face", faces=" ".join(FACES))
    return events.Joined(clean_name(name), hashed(token), face, new_key())


def check_invitation(club: Club, invitation: str) -> None:
    if not club.present:
        raise RefusalError("no_such_club")
    if club.invitation and invitation != club.invitation:
        raise RefusalError("link_changed")


def retitle(club: Club, token: str, title: str) -> list[Event]:
    _founder(club, token)
    return [events.Retitled(clean_name(title, MAX_TITLE))]


def change_link(club: Club, token: str) -> list[Event]:
    _founder(club, token)
    return [events.LinkChanged(table_id_of(new_key()))]


def set_role(club: Club, token: str, member: int, founder: bool) -> list[Event]:
    _founder(club, token)
    if club.member(member).founder == founder:
        return []
    _check_a_founder_stays(club, member)
    return [events.RoleChanged(member, founder)]


def remove(club: Club, token: str, member: int) -> list[Event]:
    _founder(club, token)
    club.member(member)
    return _departure(club, member)


def leave(club: Club, token: str) -> list[Event]:
    return _departure(club, club.caller(token))


def _departure(club: Club, member: int) -> list[Event]:
    if len(club.present) > 1:
        _check_a_founder_stays(club, member)
    return [events.Left(member)]


def issue_code(club: Club, token: str, member: int, code: str, now: float) -> list[Event]:
    by = member if club.caller(token) == member else _founder(club, token)
    club.member(member)
    return [events.CodeIssued(hashed_code(code), member, by, now + code_seconds(member, by))]


def code_seconds(member: int, by: int) -> int:
    return CODE_SECONDS if member == by else RECOVERY_SECONDS


def claim(club: Club, code: str, token: str, now: float) -> list[Event]:
    if club.member_of(token):
        return []  # a repeat
    issued = next((each for each in club.codes if each.code_hash == hashed_code(code)), None)
    if issued is None or now >= issued.expires:
        raise RefusalError("wrong_code")
    if issued.by != issued.member:
        # The founder may be the one who claims it, so it never joins the devices that can see a hand.
        return [events.DevicesReplaced(issued.member, hashed(token), new_key(), recovered=True)]
    if len(club.members[issued.member].devices) >= MAX_DEVICES:
        raise RefusalError("too_many_devices", limit=MAX_DEVICES)
    return [events.DeviceAdded(issued.member, hashed(token))]


def drop_other_devices(club: Club, token: str) -> list[Event]:
    return [events.DevicesReplaced(club.caller(token), hashed(token), new_key(), recovered=False)]


def subscribe(club: Club, token: str, subscription: Subscription | None) -> list[Event]:
    member = club.caller(token)
    if subscription and not _PUSH_SERVICES.fullmatch(subscription.endpoint):
        raise RefusalError("unknown_push_service")
    if club.members[member].devices[hashed(token)] == subscription:
        return []
    return [events.Subscribed(member, hashed(token), subscription)]


def drop_subscription(club: Club, dead: Subscription) -> list[Event]:
    return [
        events.Subscribed(number, token_hash, None)
        for number, member in club.members.items()
        for token_hash, subscription in member.devices.items()
        if subscription == dead
    ]


def _founder(club: Club, token: str) -> int:
    if not club.members[number := club.caller(token)].founder:
        raise RefusalError("not_founder")
    return number


def _check_a_founder_stays(club: Club, member: int) -> None:
    if [number for number, each in club.members.items() if each.founder] == [member]:
        raise RefusalError("last_founder")
