"""A person at the page whose moves a bot chooses, and whose calendar the test turns."""

from datetime import datetime

from space_dominoes import View, bots
from tests.support.browser import stored_data
from tests.support.server import wait_for


def set_date(page, day):
    """Noon of a day such as "2027-01-31", with time running on."""
    page.clock.set_system_time(datetime.fromisoformat(f"{day}T12:00"))


def play_out(server, page, level, whole_match=False):
    """Finish the round or match that the page shows. The moves go over HTTP, and the page follows them."""
    page.locator(".felt").wait_for()
    table = next(table for table in stored_data(page, "tables") if table["id"] in page.url)
    path, bot = f"/api/tables/{table['id']}", bots.load(level)
    headers = {"Authorization": f"Bearer {next(iter(table['tokens'].values()))}"}

    def my_say():
        view = server.client.get(path, headers=headers).json()
        return (view["legal"] or view["result"]) and view

    while True:
        view = wait_for(my_say, 300)
        if view["legal"]:
            command, body = "moves", {"move": bot.choose(View.from_request(view))}
        elif whole_match and not view["winners"]:
            command, body = "next", {}
        else:
            return view
        body["version"] = view["version"]
        server.client.post(f"{path}/{command}", json=body, headers=headers).raise_for_status()
