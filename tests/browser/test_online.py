"""Games on the example server, including restarts and connection failures."""

import shutil
import time
from urllib.parse import urlsplit

import pytest
from layout_checks import find_layout_errors
from page_helpers import (
    DESKTOP_VIEWPORT,
    GAME_OVER_SELECTOR,
    INTERCEPT_TIMERS_SCRIPT,
    LEGAL_ACTION_SELECTOR,
    TIMEOUT_MS,
    find_first_state,
    get_button,
    is_game_over,
    play_first_legal_action,
    press_button,
)
from playwright.sync_api import expect
from proxies import NGINX_PATH, TcpRelay, run_reverse_proxy
from server_fixtures import (
    TABLE_DIRECTORY,
    assert_no_leak,
    connect_client,
    insert_game,
    load_stored_game,
    run_server,
)
from support import apply_moves, make_game

import knockout_whist as kw
from knockout_whist.serialization import to_dict

# Counts the messages with scenes that the page has parsed, whether or not it has displayed them.
COUNT_MESSAGES_SCRIPT = """() => {
  const counter = { count: 0 };
  const nativeParse = JSON.parse;
  JSON.parse = (text) => ((counter.count += text.startsWith('{"scenes"')), nativeParse(text));
  return counter;
}"""


@pytest.fixture
def database_path(tmp_path):
    return tmp_path / "db"


def open_table(page, link):
    page.goto(link.replace("#", "?pace=0#"))
    expect(page.locator(".felt")).to_be_visible()
    return page


def record_messages(page):
    received = []
    page.on(
        "websocket",
        lambda websocket: websocket.on("framereceived", lambda data: received.append(data)),
    )
    return received


def wait_for_active_page(pages):
    """Wait until one of `pages` can move and return it, or return None when all have finished."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not all(map(is_game_over, pages)):
        assert time.monotonic() < deadline
        for page in pages:
            if page.locator(LEGAL_ACTION_SELECTOR).count():
                return page
        time.sleep(0.05)
    return None


def test_full_game_survives_a_restart_leaks_nothing_and_can_be_replayed(new_page, database_path):
    pages, name = [new_page(), new_page(DESKTOP_VIEWPORT)], "<img src=x>{0}"
    received = [record_messages(page) for page in pages]
    rules = kw.Rules(first_hand_size=4, dogs_life="once_each")
    insert_game(database_path, [name, "Bo"], kw.new_game(4, rules=rules, seed=2**100))

    def play_moves(max_move_count):
        for _ in range(max_move_count):
            if not (page := wait_for_active_page(pages)):
                return
            play_first_legal_action(page)

    with run_server(database_path) as links:
        for page, link in zip(pages, links, strict=False):
            open_table(page, link)
        expect(pages[1].locator(".seats")).to_contain_text(name)
        expect(pages[1].locator(".log")).not_to_be_empty()
        play_moves(4)
        assert pages[1].locator("img").count() == 0
    for page in pages:
        expect(page.locator(".headline")).to_have_text("No connection. Trying again…")
    with run_server(database_path, port=urlsplit(links[0]).port):
        for page in pages:
            expect(page.locator(".headline")).not_to_contain_text("No connection")
        play_moves(1000)
        received = [list(messages) for messages in received]
        spectator = open_table(new_page(), links[-1])
        assert is_game_over(spectator)
        press_button(pages[1], "Play again")
        expect(pages[1].locator(".hand .card")).to_have_count(4)
        for page in [spectator, pages[0]]:
            expect(page.locator(".detail")).to_contain_text("A new game has begun.")
            assert is_game_over(page)
            press_button(page, "Join the new game")
        expect(spectator.locator(".headline")).to_have_text(f"{name} to play…")
        expect(pages[0].locator(".headline")).to_have_text("Your turn: lead a card.")
    assert load_stored_game(database_path).is_over
    for seat, messages in enumerate(received):
        assert_no_leak(messages, load_stored_game(database_path), seat)


def test_every_page_shows_the_result_even_if_the_next_game_has_begun(new_page, database_path):
    insert_game(database_path, ["Ann", "Bo"], apply_moves(make_game("AS / 2S", "2C"), "AS"))
    with run_server(database_path) as links:
        ann, bo, spectator = (open_table(new_page(), link) for link in links)
        ann.goto("about:blank")
        spectator.evaluate(INTERCEPT_TIMERS_SCRIPT)
        play_first_legal_action(bo)
        press_button(bo, "Play again")
        expect(bo.locator(".hand .card")).to_have_count(1)
        expect(spectator.locator(".headline")).to_have_text("Bo played the two of spades.")
        spectator.evaluate("restoreTimers()")
        for page in [spectator, open_table(ann, links[0])]:
            expect(page.locator(".headline")).to_contain_text("won the game")
            expect(page.locator(".detail")).to_contain_text("A new game has begun.")
        assert not find_layout_errors(ann)
        press_button(ann, "Join the new game")
        expect(ann.locator(".headline")).to_have_text("Your turn: lead a card.")
        ann.reload()
        expect(ann.locator(".headline")).to_have_text("Your turn: lead a card.")


def test_offline_resignation_is_queued_and_applies_only_to_its_own_game(new_page, database_path):
    insert_game(database_path, ["Ann", "Bo", "Cy"], kw.new_game(4, seed=1))
    with run_server(database_path) as links:
        ann, bo, cy = (open_table(new_page(), link) for link in links[:3])
    port = urlsplit(links[0]).port

    def resign_offline(page):
        expect(page.locator(".headline")).to_contain_text("No connection")
        press_button(page, "Resign")
        press_button(page, "Yes, resign")
        page.locator(".hand .card").first.press("Enter")
        expect(page.locator(".detail")).to_contain_text("Your resignation will be sent")

    resign_offline(ann)
    with run_server(database_path, port=port):
        for page in [ann, bo, cy]:
            expect(page.locator(".tag", has_text="resigned")).to_be_visible()
    assert load_stored_game(database_path).history == (kw.Resign(0),)
    resign_offline(bo)
    press_button(cy, "Resign")
    with run_server(database_path, "Ann", "Bo", "Cy", "--first-hand-size", "2", port=port):
        expect(bo.locator(".detail")).to_contain_text("That was meant for the last game")
        expect(cy.locator(".hand .card")).to_have_count(2)
        expect(cy.locator("dialog")).to_have_count(0)
    assert load_stored_game(database_path, 2).history == ()


def test_seat_names_are_distinct_and_a_resignation_is_broadcast(new_page, database_path):
    people = ["Sam", "Christopher", "Sam", "You", "Bot 1", "Mary-Anne Fitzgerald", "مريم"]
    insert_game(
        database_path,
        people,
        find_first_state(lambda state: state.to_act == 6 and len(state.trick) == 6),
    )
    with run_server(database_path) as links:
        page, spectator = open_table(new_page(), links[1]), open_table(new_page(), links[-1])
        expect(page.locator(".name")).to_contain_text(
            ["Christopher (you)", "Sam 2", "You 2", "Bot 1", "Mary-Anne Fitzgerald", "مريم", "Sam"]
        )
        expect(page.locator(".headline")).to_have_text("\u2068مريم\u2069 to play…")
        assert not find_layout_errors(page)
        expect(spectator.locator(".detail")).to_have_text("You are watching this game.")
        expect(get_button(spectator, "Resign")).to_be_disabled()
        press_button(page, "Resign")
        press_button(page, "Yes, resign")
        expect(spectator.locator(".detail")).to_have_text(
            "Christopher resigned. The card left behind can't win. You are watching this game."
        )
        expect(page.locator(".viewer .standing")).to_have_text("out, 7th")
        abandoned_card = spectator.locator(".slot").get_by_label("which can't win")
        expect(abandoned_card).to_have_css("opacity", "0.45")
        expect(spectator.locator(".out .tag")).to_have_text("resigned")
        assert not find_layout_errors(spectator)


def test_maximum_length_names_fit_without_breaking_words(new_page, database_path):
    people = ["Christopher", "Mary-Anne Fitzgerald", "W" * 20, "Wolfeschlegelsteinha", "שרה כהן"]
    people += ["Annabelle Wormingham", "Muhammad Abdurrahman"]
    insert_game(database_path, people, kw.new_game(7, rules=kw.Rules(spare_lives=2), seed=1))
    with run_server(database_path) as links:
        for link in [links[1], links[-1]]:
            page = open_table(new_page(), link)
            name = page.locator(".name", has_text="Christopher")
            assert (
                name.evaluate("e => e.offsetHeight / parseFloat(getComputedStyle(e).fontSize)") < 2
            )
            assert not find_layout_errors(page)
        for link in links[1:7]:
            with connect_client(link) as client:
                assert client.send_request({"resign": True}) == {"accepted": True}
        expect(page.locator(GAME_OVER_SELECTOR)).to_be_visible()
        assert not find_layout_errors(page)


def test_half_open_connection_is_detected_and_the_move_is_applied_once(new_page, database_path):
    insert_game(database_path, ["Ann", "Bo"], initial_state := kw.new_game(2, seed=1))
    with run_server(database_path) as links, TcpRelay(urlsplit(links[0]).port) as relay:
        port = str(urlsplit(links[0]).port)
        ann, bo = new_page(), new_page()
        for page, link in zip([ann, bo], links, strict=False):
            page.clock.install()
            open_table(page, link.replace(port, str(relay.port), 1))
        relay.drop_traffic()
        card = ann.locator(LEGAL_ACTION_SELECTOR).first.get_attribute("data-action")
        ann.locator(LEGAL_ACTION_SELECTOR).first.click()
        for page in [ann, bo]:
            page.clock.run_for(10_000)  # Two heartbeat intervals.
            expect(page.locator(".headline")).to_have_text("No connection. Trying again…")
        expect(ann.locator(".detail")).to_contain_text("Your move will be sent")
        relay.accept_new_connections()
        expect(bo.locator(".headline")).to_contain_text("Your turn")
        expect(ann.locator(".headline")).to_have_text("Bo to play…")
    assert load_stored_game(database_path) == initial_state.apply(kw.parse_action(card))


@pytest.mark.skipif(not NGINX_PATH, reason="This needs nginx.")
def test_table_works_under_a_reverse_proxy_path_prefix(new_page, database_path, tmp_path):
    with run_server(database_path, "Ann", "--first-hand-size", "1") as links:
        base_url, token = links[0].split("#")
        with run_reverse_proxy(base_url, tmp_path) as proxy_url:
            page = open_table(new_page(), f"{proxy_url}#{token}")
            play_first_legal_action(page)
            expect(page.locator(GAME_OVER_SELECTOR)).to_be_visible()
    assert token not in (tmp_path / "access.log").read_text()


def test_page_retries_after_its_token_is_rejected_and_sends_the_queued_move(
    new_page, database_path, tmp_path
):
    insert_game(database_path, ["Ann", "Bo"], kw.new_game(2, seed=1))
    page = new_page()
    page.clock.install()
    with run_server(database_path) as links:
        open_table(page, links[0])
    port = urlsplit(links[0]).port
    with run_server(tmp_path / "other", "Cy", port=port):
        expect(page.locator(".headline")).to_have_text("This link is not a seat at any table.")
        page.locator(LEGAL_ACTION_SELECTOR).first.press("Enter")
        expect(page.locator(".detail")).to_contain_text("Your move will be sent")
    with run_server(database_path, port=port):
        page.clock.run_for(5000)
        expect(page.locator(".headline")).to_have_text("Bo to play…")


def test_idle_tab_does_not_send_a_reload_to_the_previous_game(new_page, database_path):
    insert_game(database_path, ["Ann", "Bo"], make_game("AS / 2S", "2C"))
    with run_server(database_path) as links:
        page = open_table(new_page(), links[0])
        idle_page = open_table(page.context.new_page(), links[0])
        with connect_client(links[1]) as bo:
            bo.send_request({"resign": True})
        press_button(page, "Play again")
        expect(page.locator(".headline")).to_have_text("Your turn: lead a card.")
        page.goto("about:blank")  # Only the idle tab reconnects, so it is the last to write.
    expect(idle_page.locator(".headline")).to_contain_text("No connection")
    with run_server(database_path, port=urlsplit(links[0]).port):
        expect(idle_page.locator(".headline")).to_have_text("You won the game.")
        open_table(page, links[0])
        expect(page.locator(".headline")).to_have_text("Your turn: lead a card.")


def test_lagging_spectator_skips_to_the_present_but_a_player_does_not(new_page, database_path):
    insert_game(database_path, ["Ann", "Bo", "Cy", "Di", "Ed"], state := kw.new_game(5, seed=1))
    with run_server(database_path) as links:
        player, spectator = pages = [open_table(new_page(), link) for link in links[-2:]]
        for page in pages:
            page.evaluate(INTERCEPT_TIMERS_SCRIPT)
        received = [page.evaluate_handle(COUNT_MESSAGES_SCRIPT) for page in pages]
        for seat, time_ms in enumerate([0, 1000, 2000, 30_000]):
            for page in pages:
                page.evaluate("time => { Date.now = () => 2e12 + time; }", time_ms)
            action = state.legal_actions()[0]
            state = state.apply(action)
            with connect_client(links[seat]) as client:
                client.send_request({"move": seat, "action": to_dict(action)})
            for page, counter in zip(pages, received, strict=True):
                page.wait_for_function(f"counter => counter.count > {seat}", arg=counter)
            assert spectator.locator(".slot .card").count() == (3 if seat == 3 else 1)
        assert player.locator(".slot .card").count() == 1


def test_page_left_open_across_an_upgrade_asks_for_a_reload(new_page, database_path, tmp_path):
    upgraded_directory = tmp_path / "table"
    shutil.copytree(TABLE_DIRECTORY, upgraded_directory, ignore=shutil.ignore_patterns("runtime"))
    with (upgraded_directory / "page" / "table.js").open("a") as script:
        script.write("// A later version.")
    with run_server(database_path, "Ann", "Bo") as links:
        page = open_table(new_page(), links[0])
    with run_server(database_path, port=urlsplit(links[0]).port, directory=upgraded_directory):
        expect(page.locator(".progress")).to_contain_text("Please reload")
        expect(page.locator(".felt")).to_be_hidden()
        expect(get_button(page, "Resign")).to_be_disabled()
        press_button(page, "Try again")
        expect(page.locator(".felt")).to_be_visible()


def test_invalid_token_shows_an_error(new_page, database_path):
    with run_server(database_path, "Ann") as links:
        page = new_page()
        page.goto(links[0][:-1])
        expect(page.locator(".progress")).to_have_text("This link is not a seat at any table.")
