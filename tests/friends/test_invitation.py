"""From the QR code's pixels on a laptop to a seated guest on a phone, each with a network of its own."""

import io
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import FLAGS, PATIENCE_MS, chromium_path
from tests.support.friends import cards_in_hand, host_table, press, sit_down, start

LAPTOP, PHONE = (f"dominoes-{name}-{os.getpid()}" for name in ("laptop", "phone"))
# The laptop also has a containers' bridge, which the phone cannot reach, on the range that home routers use.
WIRING = f"""
    -n {LAPTOP} link add wlan0 type veth peer name wlan0 netns {PHONE}
    -n {LAPTOP} address add 10.77.0.2/24 dev wlan0
    -n {PHONE} address add 10.77.0.3/24 dev wlan0
    -n {LAPTOP} link add lxcbr0 type bridge
    -n {LAPTOP} address add 192.168.64.1/24 dev lxcbr0
    -n {LAPTOP} link set lxcbr0 up
    -n {LAPTOP} link set lo up
    -n {LAPTOP} link set wlan0 up
    -n {PHONE} link set wlan0 up
    -n {LAPTOP} route add default via 10.77.0.3
"""


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True)


@pytest.mark.full
@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="network namespaces need Linux and root"
)
def test_a_guest_scans_the_code_and_is_dealt_in(tmp_path):
    with ExitStack() as stack:
        for name in (LAPTOP, PHONE):
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        for line in WIRING.strip().splitlines():
            ip(line)
        serve = [
            "-m",
            "space_dominoes",
            "serve",
            "--no-browser",
            "--port=8765",
            f"--db=sqlite:///{tmp_path}/t.db",
        ]
        server = stack.enter_context(
            subprocess.Popen(["ip", "netns", "exec", LAPTOP, sys.executable, *serve], stdout=subprocess.PIPE)
        )
        stack.callback(server.kill)
        assert b"8765" in server.stdout.readline()
        playwright = stack.enter_context(sync_playwright())

        def browser_on(device, **options):
            launcher, real = tmp_path / device, chromium_path() or playwright.chromium.executable_path
            launcher.write_text(f'#!/bin/sh\nexec ip netns exec {device} {shlex.quote(real)} "$@"\n')
            launcher.chmod(0o700)
            browser = stack.enter_context(playwright.chromium.launch(executable_path=launcher, args=FLAGS))
            page = browser.new_page(locale="en", **options)
            page.set_default_timeout(PATIENCE_MS)
            return page

        ana, luis = (
            browser_on(LAPTOP),
            browser_on(PHONE, viewport={"width": 360, "height": 512}, has_touch=True),
        )
        ana.goto("http://127.0.0.1:8765/#/friends")
        table = host_table(ana, "Ana")
        press(ana, "Invite on this network")
        ana.get_by_role("dialog").locator(".primary").click()
        expect(ana.get_by_role("dialog")).to_have_count(0)
        code = ana.get_by_alt_text("QR code of the link")
        link = zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text
        assert link == f"http://10.77.0.2:8765/#/t/{table}"

        luis.goto(link)
        sit_down(luis, "Luis")
        start(ana)
        assert len(set(cards_in_hand(ana) + cards_in_hand(luis))) == 14
