"""The manual's nginx set-up, run as it is written, with the game under a path."""

import re
import shutil
import subprocess
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE, play_any_move
from tests.support.server import free_port, wait_for


@pytest.mark.full
def test_a_game_is_played_under_a_path_and_no_log_holds_its_id(
    start_server, open_page, tmp_path, pytestconfig
):
    port = free_port()
    url = f"http://table.test:{port}/cards/"
    server = start_server(f"--public-url={url}", "--trusted-proxy=127.0.0.1")
    recipe = re.search(
        r"(?s)```nginx\n(.*?)```", (pytestconfig.rootpath / "docs/hosts/hosting.md").read_text()
    )[1]
    recipe = re.sub(r"ssl_certificate.*", "", recipe).replace("443 ssl", f"127.0.0.1:{port}")
    recipe = recipe.replace("8765", str(server.port)).replace("location / ", "location /cards/ ")
    temporary = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; error_log error.log; events {{}}"
        f"http {{ {temporary} {recipe} }}"
    )

    def status(path):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/cards/{path}", trust_env=False).status_code

    with subprocess.Popen(
        [shutil.which("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    ) as nginx:
        try:
            assert wait_for(lambda: status("metrics")) == 404
            page = open_page(url, allow="net::ERR_|WebSocket|502")
            page.get_by_role("button", name=re.compile("^Play")).first.click()
            assert play_any_move(page)
            table = page.url.rpartition("/")[2]
            page.evaluate("import('./static/table/ending.js').then(() => {})")  # else it may be on its way
            server.kill()
            assert status(f"api/tables/{table}") == 502
            server.start()
            expect(page.locator(CAN_MOVE)).to_be_visible()
        finally:
            nginx.terminate()
    assert table not in (tmp_path / "error.log").read_text()
