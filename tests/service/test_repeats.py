"""A request whose answer was lost can be sent again, and acts once."""

import pytest

from tests.support.memory_service import Party, Refused

KEY = "k" * 32


def twice(service, target, body):
    service.log.loses_answers = True
    with pytest.raises(Refused, match="503 try_again"):
        service.ask(target, body)
    service.log.loses_answers = False
    answer = service.ask(target, body)
    service.restart()
    assert service.ask(target, body) == answer
    return answer


def test_making_a_table(service):
    made = twice(service, "/api/tables", {"name": "Ana", "seats": ["me", "me"], "key": KEY})
    assert list(service.log.stored) == [made["id"]]
    assert [service.ask(f"/api/tables/{made['id']}", token=token)["seat"] for token in made["tokens"]] == [
        0,
        1,
    ]


@pytest.mark.parametrize("free_seats", [1, 2])
def test_sitting_down(service, free_seats):
    party = Party(service, "Ana", *["open"] * free_seats)
    assert twice(service, f"{party.path}/join", {"name": "Luis", "key": KEY})["seat"] == 1
    assert party.view()["names"].count("Luis") == 1


def test_claiming_a_code(service):
    party = Party(service, "Ana", "Luis", present=False)
    code = party.do("Luis", "codes", seat=1)["code"]
    party.tokens["Luis"] = twice(service, f"{party.path}/claim", {"code": code, "key": KEY})["token"]
    assert party.view("Luis")["seat"] == 1


def test_one_key_gives_another_token_at_each_table_and_a_short_one_is_refused(service):
    parties = [Party(service, "Ana", "open") for _ in range(2)]
    with pytest.raises(Refused, match="422 bad_request"):
        parties[0].do(None, "join", name="Luis", key="1")
    assert len({party.do(None, "join", name="Luis", key=KEY)["token"] for party in parties}) == 2
