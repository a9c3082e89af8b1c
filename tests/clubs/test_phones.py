"""Clubs in real browsers, in Spanish, on small phones."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    CAN_MOVE,
    FLAGS,
    NEXT_CLICK,
    check_accessible,
    chromium_path,
    play_any_move,
    stored_data,
)
from tests.support.family import Family, Game, asking, refused
from tests.support.friends import NETWORK_ERRORS, confirm, press
from tests.support.reach import unreachable_at_any_text_size
from tests.support.server import wait_for
from tests.support.static_site import KEEP_PLAYING, NO_NETWORK, wait_until_saved

# A real subscription would call the browser's maker, so the browser is given one at the test's own service.
SUBSCRIBED = """PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({subscription}) }});
Object.defineProperty(Notification, "permission", {{ get: () => "granted" }});
Notification.requestPermission = async () => "granted";"""


class Phone:
    """A device whose page can be closed, and opened again at any address."""

    def __init__(self, open_page, url, script=None):
        self.url, self.page = (
            url,
            open_page(f"{url}/api/health", language="es", allow=f"{NETWORK_ERRORS}|{NO_NETWORK}"),
        )
        self.context = self.page.context
        if script:
            self.context.add_init_script(script)

    def open(self, route):
        self.page.close()
        self.page = self.context.new_page()
        self.page.set_viewport_size({"width": 360, "height": 512})
        self.page.goto(route if "://" in route else f"{self.url}/{route}")
        return self.page

    def put_away(self):
        self.page.close()

    def join(self, link, name):
        self.open(link).get_by_label("Tu nombre").fill(name)
        press(self.page, "Unirme")
        self.page.locator(".club-room").wait_for()

    def become(self, family, who):
        """It takes a member's place without the club's link."""
        kept = json.dumps({"version": 1, "data": [{"id": family.id, "token": family.tokens[who]}]})
        self.context.add_init_script(
            f"try {{ localStorage['space-dominoes.clubs'] ??= {json.dumps(kept)} }} catch {{}}"
        )
        return self


def take_turn(page, game):
    """Read what was missed, and play until the table waits for somebody else."""
    who = game.on_turn()
    tapping = page.evaluate(
        f"() => setInterval(() => (document.querySelector('#onward') ?? {NEXT_CLICK})?.click(), 50)"
    )
    wait_for(lambda: game.on_turn() != who)
    page.evaluate("(timer) => clearInterval(timer)", tapping)


@pytest.mark.parametrize("turns_by_hand", [4, pytest.param(1000, marks=pytest.mark.full)])
def test_three_phones_finish_a_match_without_ever_meeting(
    start_server, open_page, push_service, turns_by_hand
):
    server = start_server(patch=push_service.patch)

    def new_phone(name):
        return Phone(
            open_page, server.url, SUBSCRIBED.format(subscription=json.dumps(push_service.subscription(name)))
        )

    def ask_for_notices(phone):
        press(phone.page, "Avísame")
        expect(phone.page.get_by_text("Te avisaremos")).to_be_visible()

    phones = {name: new_phone(name) for name in ("Ana", "Luis", "Eva")}
    page = phones["Ana"].open("")
    page.get_by_role("link", name="Clubes").click()
    page.get_by_label("Nombre del club").fill("Los <i>Pérez</i>")
    page.get_by_label("Tu nombre").fill("Ana")
    press(page, "Crear el club")
    expect(page.locator("h1")).to_have_text("Los <i>Pérez</i>")
    link, family = page.url, Family.at(asking(server), page.url.rpartition("/")[2])
    for name, phone in phones.items():
        if name != "Ana":
            phone.join(link, name)
        ask_for_notices(phone)
        family.tokens[name] = stored_data(phone.page, "clubs")[0]["token"]
        phone.put_away()

    page = phones["Ana"].open(link)
    page.get_by_role("button", name="Jugar con Luis").click()
    page.get_by_role("checkbox", name="Eva").check()
    page.click("dialog summary")
    page.get_by_label("Rondas").select_option("2")
    page.click("[data-pace=days]")
    expect(page.locator("h1:visible")).to_have_text("Esperando a los demás")
    game = Game(family, page.url.rpartition("/")[2], phones)
    phones["Ana"].put_away()
    for name in ("Luis", "Eva"):
        assert push_service.next_notice(name)["title"] == "Ana te desafía"
        press(phones[name].open(""), "Aceptar")
        phones[name].page.wait_for_url("**/#/t/*")
        phones[name].put_away()

    def visit(who):
        take_turn(phones[who].open(f"#/club/{family.id}/game/{game.id}"), game)
        phones[who].put_away()

    last, turns = "Eva", 0
    while who := game.on_turn():
        if who != last:
            notice = push_service.next_notice(who)
            assert (notice["title"], notice["route"]) == (
                "Te toca jugar",
                f"#/club/{family.id}/game/{game.id}",
            )
        if turns == 2:
            server.kill()
            push_service.move_clock(1.5)
            server.start()
            page = phones["Ana"].open(link)
            page.locator("[data-member='2'] button").first.click()
            confirm(page, "Devolverle su lugar")
            code = page.locator(".seat-code").inner_text()
            phones["Ana"].put_away()
            lost, phones["Luis"] = phones["Luis"], new_phone("Luis")
            press(phones["Luis"].open(f"{link}/claim/{code}"), "Ocupar mi lugar")
            phones["Luis"].page.locator(".club-room").wait_for()
            if (who := game.on_turn()) != "Luis":
                assert push_service.next_notice(who)["title"] == "Te toca jugar"
            ask_for_notices(phones["Luis"])
            family.tokens["Luis"] = stored_data(phones["Luis"].page, "clubs")[0]["token"]
            game.sit("Luis")
            phones["Luis"].put_away()
            expect(lost.open("").get_by_text("Este dispositivo ya no está en el club")).to_be_visible()
            lost.put_away()
        visit(who) if turns < turns_by_hand else game.take_turn()
        last, turns = who, turns + 1

    ladders = []
    for phone in phones.values():
        page = phone.open(f"#/club/{family.id}/game/{game.id}")
        while not page.locator(".result .final").count():
            page.locator("#onward, .result .final").first.wait_for()
            page.evaluate("document.querySelector('#onward')?.click()")
        expect(page.locator(".deal-tick")).to_be_visible()
        verdicts = {each["verdict"]["state"] for each in stored_data(page, "deals") if "verdict" in each}
        assert verdicts <= {"fair", "unchecked"}
        assert turns_by_hand < turns or page.locator(".deal-tick").get_attribute("data-deal") == "fair"
        page.click("#leave")
        page.locator(".club-results li").wait_for()
        expect(page.locator(".club-games li")).to_have_count(0)
        ladders.append(page.locator(".club-ladder :is(bdi, b)").all_inner_texts())
        phone.put_away()
    assert ladders == [[str(each) for name, rating, _ in family.ladder() for each in (name, rating)]] * 3
    assert push_service.received == {name: [] for name in phones}


@pytest.fixture
def pair(server, open_page):
    """Ana's phone, and her club with Luis and Eva."""
    family = Family(asking(server), "Ana", "Luis", "Eva")
    return Phone(open_page, server.url).become(family, "Ana"), family


def verdict_on(page, game, round):
    deals = (each for each in stored_data(page, "deals") if (each["id"], each["round"]) == (game.id, round))
    return next(deals, {}).get("verdict", {}).get("state")


def started(family, on_turn, *players, **terms):
    game = family.start(*players, **terms)
    game.play(lambda view: view["names"][view["turn"]] == on_turn)
    return game


def test_coming_back_replays_what_was_missed_and_a_move_leads_to_the_next_game(start_server, open_page):
    # The server's secrets and the browser's are fixed, and so are the deals.
    seeded = """
import random, secrets
from space_dominoes.tables import commands
chance = random.Random(1)
secrets.token_hex = lambda size: chance.randbytes(size).hex()
commands.new_secret = lambda: secrets.token_hex(32)"""
    server = start_server(patch=seeded)
    family = Family(asking(server), "Ana", "Luis", "Eva")
    secret = """try { localStorage["space-dominoes.secret"] = '{"version": 1, "data": "abc"}' } catch {}"""
    phone = Phone(open_page, server.url, secret).become(family, "Ana")
    game, other = (
        started(family, "Ana", "Ana", "Luis", rounds=3, days=1),
        started(family, "Ana", "Eva", "Ana"),
    )
    page = phone.open("")
    page.locator(".club-games [data-game]").first.click()
    page.wait_for_url(f"**/{game.id}")
    wait_for(lambda: game.view("Ana")["club"]["contribution"])
    take_turn(page, game)
    page.click("#next-game")
    page.wait_for_url(f"**/{other.id}")
    phone.put_away()

    game.play(lambda view: view["round"] == 2)
    page = phone.open(f"#/t/{game.id}")
    expect(page.locator(".result td b")).to_have_text(
        [*map(str, family.ask(f"{game.path}/rounds/1")["scores"])]
    )
    page.click("#onward")
    expect(page.locator("h1.round")).to_contain_text("Ronda 2")
    if game.on_turn() == "Luis":
        game.take_turn()
    take_turn(page, game)
    phone.put_away()

    before = len(game.view()["history"])
    missed = game.take_turn()["history"][before:]
    page = phone.open(f"#/t/{game.id}")
    page.locator(CAN_MOVE).wait_for()
    assert (
        sum(line.startswith("Luis") for line in page.locator("#announcer p").all_text_contents())
        == len(missed)
        > 0
    )
    phone.put_away()
    game.play(lambda view: view["round"] == 3)
    expect(phone.open(f"#/t/{game.id}").locator(".deal-tick")).to_have_attribute("data-deal", "fair")


@pytest.mark.full
def test_every_screen_of_a_club_can_be_reached_and_read(pair):
    phone, family = pair
    family.join("María de los Ángeles Fernández-Villaverd")
    family.start("Ana", "Luis", "Eva", rounds=1).play()
    waiting, challenge = (
        started(family, "Eva", "Eva", "Ana"),
        family.challenge("Luis", "Ana", open=1, hand_limit=9),
    )
    club = f"#/club/{family.id}"
    for route, *clicks, drawn in [
        ("", ".answers"),
        ("#/club", ".face-picker"),
        (club, ".club-results li"),
        (club, ".club-start .primary", "dialog summary", "dialog select"),
        (club, "[data-member='2'] button", "dialog li"),
        (club, ".club-title button", "dialog .friend-options"),
        (f"{club}/game/{challenge.id}", ".club-table .primary"),
        (f"{club}/game/{waiting.id}", "#next-game"),
    ]:
        page = phone.open(route)
        for selector in clicks:
            page.locator(selector).first.click()
        page.locator(drawn).first.wait_for()
        if not clicks:
            check_accessible(page)
        assert unreachable_at_any_text_size(page) == {}, (route, clicks)


def test_a_player_with_no_notices_is_nudged_and_resigning_ends_the_match(pair):
    phone, family = pair
    game = started(family, "Luis", "Luis", "Ana")
    phone.context.add_init_script("navigator.share = async ({ text }) => void (window.shared = text)")
    page = phone.open(f"#/club/{family.id}/game/{game.id}")
    press(page, "Avisar")
    assert (
        page.wait_for_function("window.shared").json_value().endswith(f"/#/club/{family.id}/game/{game.id}")
    )
    page.click(".tools > button")
    confirm(page, "Rendirme")
    expect(page.locator("h1:visible")).to_have_text("Luis gana la partida")
    asked = family.challenge("Luis", "Ana")
    asked.accept("Luis")
    press(page, "Revancha")
    page.wait_for_url(f"**/{asked.id}")
    assert [each["phase"] for each in family.view("Luis")["tables"]] == ["playing"]


@pytest.mark.full
def test_a_second_device_finds_its_seat_and_raises_no_false_alarm_at_a_redeal(pair):
    phone, family = pair
    page = phone.open("#/rules")
    for _ in range(6):  # the shuffle names the rightful dealer half of the time, by chance
        game = family.start("Ana", "Luis", rounds=2)
        game.play(lambda view: view["round"] == 2)
        page.goto(f"{phone.url}/#/t/{game.id}")
        wait_for(lambda game=game: game.view("Ana")["club"]["contribution"])
        family.move_place("Luis", "Luis", by="Ana")
        game.sit("Luis")
        game.play()
        page.reload()
        wait_for(lambda game=game: verdict_on(page, game, 2))
        assert verdict_on(page, game, 2) == "fair"


@pytest.mark.full
def test_a_code_that_leaves_another_device_in_place_says_so(server, open_page):
    family = Family(asking(server), "Ana", "Luis")
    code = family.do("Luis", "codes", member=2)["code"]
    page = Phone(open_page, server.url).open(f"#/club/{family.id}/claim/{code}")
    press(page, "Ocupar mi lugar")
    press(page, "Desconectar mis otros dispositivos")
    page.locator(".club-room").wait_for()
    with refused("401 not_a_member"):
        family.view("Luis")


@pytest.mark.full
def test_a_live_game_goes_from_round_to_round_and_can_be_resigned_between_them(pair):
    phone, family = pair
    game = family.challenge("Luis", "Ana", pace="live", rounds=3)
    game.accept("Luis")
    page = phone.open("")
    press(page, "Aceptar")
    for _ in range(2):
        page.locator(".hand [data-card]").first.wait_for()
        game.play()
        page.locator(".result #onward").wait_for()
        if game.view()["round"] == 1:
            page.click("#onward")
            game.accept("Luis")
            expect(page.locator("h1.round")).to_contain_text("Ronda 2")
    game.do("Luis", "resign")
    expect(page.locator("h1:visible")).to_have_text("¡Ganaste la partida!")
    wait_for(
        lambda: [(each["winners"], len(each["rounds"])) for each in stored_data(page, "games")] == [([1], 2)]
    )


def test_the_daily_deal_goes_on_the_scoreboard_and_a_tournament_reaches_home(pair):
    phone, family = pair
    page = phone.open("#/daily")
    expect(page.get_by_text("Nadie ha jugado aún")).to_be_visible()
    press(page, "Jugar el reparto")
    page.locator(".felt").wait_for()
    page.evaluate(KEEP_PLAYING)
    page.click("#leave")
    expect(page.locator(".scoreboards li bdi")).to_have_text("Ana")
    family.do("Luis", "tournaments", title="La copa")
    phone.open("").get_by_role("link", name="La copa").click()
    expect(phone.page.get_by_text("Eva", exact=True)).to_be_visible()


def test_an_iphone_is_told_to_install_and_keeps_its_clubs(server, open_page):
    family = Family(asking(server), "Ana")
    safari = Phone(open_page, server.url, "navigator.standalone = false")
    safari.join(f"#/club/{family.id}", "Luis")
    press(safari.page, "¿Cómo?")
    expect(safari.page.get_by_text("solo llegan a la app instalada")).to_be_visible()
    app = Phone(open_page, server.url, "navigator.standalone = true")
    app.context.add_cookies(safari.context.cookies())
    app.open("").get_by_role("link", name="Los Pérez").click()
    expect(app.page.locator("[data-member='2']")).to_contain_text("Luis (tú)")
    assert app.context.cookies() == []


@pytest.mark.full
def test_a_move_waits_for_a_sleeping_server_even_if_the_app_is_closed(start_server, open_page, built_site):
    server = start_server(f"--site={built_site}")
    family = Family(asking(server), "Ana", "Luis")
    game, phone = started(family, "Ana", "Ana", "Luis"), Phone(open_page, server.url).become(family, "Ana")
    page = phone.open("")
    press(page, "EN: English")
    wait_until_saved(page)
    page.locator(".club-games [data-game]").click()
    page.locator(CAN_MOVE).wait_for()
    before = game.view()["history"]
    server.kill()
    while not page.get_by_text("The server is waking up").is_visible() or not stored_data(page, "tables")[
        0
    ].get("laid"):
        if page.locator(CAN_MOVE).count():
            play_any_move(page)
    page = phone.open("")
    expect(page.locator(".club-games")).to_contain_text("The server is waking up")
    server.start()
    wait_for(lambda: len(game.view()["history"]) > len(before))


def test_the_real_service_worker_shows_a_notice_and_counts_it(start_server, push_service, chromium, tmp_path):
    server = start_server(patch=push_service.patch)
    family = Family(asking(server), "<b>Ana</b>", "Luis")
    family.do("Luis", "push", subscription=push_service.subscription("luis"), language="es")
    game = family.challenge("<b>Ana</b>", "Luis")
    # Only a whole browser, with a profile of its own, has notifications.
    with chromium.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=chromium_path(),
        channel="chromium",
        args=FLAGS,
        permissions=["notifications"],
    ) as context:
        page = context.pages[0]
        page.goto(f"{server.url}/#/rules")
        browser, found = context.new_cdp_session(page), []
        browser.on(
            "ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"])
        )
        browser.send("ServiceWorker.enable")
        page.evaluate(
            "async (at) => { self.made = await navigator.serviceWorker.register(at) }",
            "static/hosts/push/worker.js",
        )
        page.wait_for_function("() => made.active?.state === 'activated'")
        page.evaluate("import('./static/device/clubs.js').then(({ showBadge }) => showBadge({ another: 2 }))")
        (worker,) = context.service_workers
        worker.evaluate("() => void (navigator.setAppBadge = async (count) => void (self.badge = count))")
        message = json.dumps(push_service.next_notice("luis"))
        browser.send(
            "ServiceWorker.deliverPushMessage",
            {"origin": server.url, "registrationId": found[0]["registrationId"], "data": message},
        )
        assert wait_for(lambda: worker.evaluate("self.badge")) == 3
        shown = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"
        assert wait_for(lambda: worker.evaluate(shown)) == [
            ["<b>Ana</b> te desafía", "Con <b>Ana</b> · Los Pérez"]
        ]
        opened = worker.evaluate("""async () => {
          let address;
          clients.openWindow = async (url) => (address = url);
          await openGame((await registration.getNotifications())[0]);
          return address;
        }""")
        assert opened == f"{server.url}/#/club/{family.id}/game/{game.id}"
