"""Playing against bots under Pyodide."""

import attrs
import pytest
from layout_checks import find_layout_errors
from page_helpers import (
    DENSE_LAYOUT_PREDICATES,
    INTERCEPT_TIMERS_SCRIPT,
    LEGAL_ACTION_SELECTOR,
    STORAGE_KEY,
    click_at_time,
    count_log_entries,
    find_first_state,
    get_button,
    has_focus_ring,
    inject_game,
    load_saved_state,
    make_choose_trump_state,
    make_dense_layout_state,
    make_follow_suit_state,
    make_game_with_mistake,
    open_solo_page,
    play_first_legal_action,
    press_button,
    wait_for_turn,
)
from playwright.sync_api import expect
from server_fixtures import TABLE_DIRECTORY, import_example
from support import ROOT, apply_moves, make_game

import knockout_whist as kw
from knockout_whist import bots, text

SEAT_NAMES = import_example("solo").SEAT_NAMES


@pytest.fixture
def advance_scene(page):
    """Pause the scene queue, and yield a function that advances it and checks the headline."""

    def advance_scene(headline):
        page.wait_for_function("Boolean(window.showNextScene)")
        page.evaluate("showNextScene()")
        expect(page.locator(".headline")).to_have_text(headline)

    page.evaluate(INTERCEPT_TIMERS_SCRIPT)
    yield advance_scene
    page.evaluate("restoreTimers()")


def test_a_whole_game_from_the_keyboard_matches_native_python(page):
    initial_state = kw.new_game(3, rules=kw.Rules(first_hand_size=4), seed=3)
    inject_game(page, initial_state)
    expect(page.locator(".keys")).to_have_text("← → to choose, Enter to confirm, H for a hint")
    while wait_for_turn(page):
        view = load_saved_state(page).view(0)
        expected_card_names = [card.name for card in kw.arrange_hand(view.hand, view.trump)]
        assert (
            page.locator(".hand .card").evaluate_all("c => c.map(e => e.ariaLabel)")
            == expected_card_names
        )
        page.keyboard.press("h")
        expect(page.locator(".hinted")).to_be_focused()
        expect(page.locator(".detail")).to_have_text(text.describe(bots.hint(view), SEAT_NAMES))
        page.keyboard.press("Enter")
        expect(page.locator(".controls")).to_be_focused()
        assert has_focus_ring(page)
    final_state = load_saved_state(page)
    policies = [lambda view: bots.hint(view).action, bots.AdviceBot(), bots.AdviceBot()]
    assert final_state == bots.play_out(initial_state, policies)
    expect(page.locator(".log p")).to_have_text(
        [text.describe(event, SEAT_NAMES) for event in final_state.events]
    )
    ranked_seats = sorted(range(3), key=final_state.places.__getitem__)
    expect(page.locator(".ranking .name")).to_have_text([SEAT_NAMES[seat] for seat in ranked_seats])
    expect(page.locator(".controls")).to_be_focused()
    assert has_focus_ring(page)
    page.keyboard.press("ArrowRight")
    expect(get_button(page, "Play again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".hand .card")).to_have_count(4)
    assert (load_saved_state(page).rules, load_saved_state(page).history) == (
        initial_state.rules,
        (),
    )


def test_form_validates_and_remembers_the_options(page):
    inject_game(page, kw.new_game(4))
    press_button(page, "New game")
    options = [field.name for field in attrs.fields(kw.Rules)]
    expect(page.locator("select")).to_have_count(2 + len(options))
    assert page.locator("select").evaluate_all("s => s.map(e => e.name)")[2:] == options
    expect(page.locator("[name=players] option")).to_have_text(list("234567"))
    page.select_option("[name=players]", "7")
    page.select_option("[name=first_hand_size]", "8")
    press_button(page, "Deal")
    expect(page.locator(".error")).to_contain_text("With 7 players, choose at most 7")
    page.select_option("[name=first_hand_size]", "2")
    expect(page.locator(".error")).to_be_empty()
    page.select_option("[name=dogs_life]", "Once each")
    expect(page.locator("#about-dogs_life")).to_contain_text("the first time")
    page.select_option("[name=level]", "Level 8: Strong")
    page.select_option("[name=break_trumps]", "Yes")
    press_button(page, "Deal")
    expect(page.locator(".seat")).to_have_count(7)
    press_button(page, "Rules")
    expected_rules = kw.Rules(first_hand_size=2, dogs_life="once_each", break_trumps=True)
    expect(page.locator("dialog li")).to_contain_text(text.describe(expected_rules).splitlines())
    press_button(page, "Close")
    while wait_for_turn(page):
        play_first_legal_action(page)
    assert load_saved_state(page).rules == expected_rules
    press_button(page, "New game")
    expect(page.locator("[name=level]")).to_have_value("Level 8: Strong")
    expect(page.locator("[name=dogs_life]")).to_have_value("Once each")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (360, 640), (640, 310)])
def test_nothing_covers_the_focused_field(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    press_button(page, "New game")
    page.select_option("[name=players]", "7")
    page.select_option("[name=first_hand_size]", "13")
    expect(page.locator(".error")).not_to_be_empty()  # It makes the footer taller.
    page.locator("dialog h2").focus()
    for field in page.locator("select").all():
        page.keyboard.press("Tab")
        expect(field).to_be_focused()
        box, footer = field.bounding_box(), page.locator("footer").bounding_box()
        assert 0 < box["y"] < footer["y"] - box["height"]


def test_space_twice_neither_plays_nor_scrolls(page):
    page.set_viewport_size({"width": 640, "height": 310})
    inject_game(page, initial_state := make_choose_trump_state())
    page.evaluate("addEventListener('keydown', (e) => (window.wouldScroll = !e.defaultPrevented))")
    get_button(page, "hearts").press("Space")
    expect(page.locator(".headline")).to_have_text("Your turn: lead a card.")
    page.keyboard.press("Space")
    assert not page.evaluate("wouldScroll")
    assert load_saved_state(page).previous == initial_state


def test_rejected_move_trick_and_cut_are_each_displayed(page, advance_scene):
    inject_game(page, make_follow_suit_state())
    expect(page.locator(".headline")).to_have_text("Your turn: follow hearts.")
    expect(page.locator(".slot", has_text="led").get_by_label("ace of hearts")).to_be_visible()
    expect(get_button(page, "ace of spades")).to_have_css("opacity", "0.45")
    press_button(page, "ace of spades")
    expect(page.locator(".detail")).to_have_text("You must follow hearts.")
    press_button(page, "two of hearts")
    expect(page.locator(".headline")).to_have_text("You played the two of hearts.")
    advance_scene("Ada won the trick.")
    expect(page.locator(".slot .card")).to_have_count(2)
    expect(page.locator(".winning .card")).to_have_attribute("aria-label", "ace of hearts")
    expect(page.locator(".slot", has_text="led").get_by_label("ace of hearts")).to_be_visible()
    advance_scene("Ada to play…")
    expect(page.locator(".slot .card")).to_have_count(0)
    advance_scene("Your turn: follow spades.")
    play_first_legal_action(page)
    advance_scene("You won the trick.")
    advance_scene("The round is over.")
    advance_scene("Ada cut the five of clubs.")
    expect(page.locator(".detail")).to_contain_text("A tie for most tricks")
    advance_scene("You cut the five of diamonds.")
    advance_scene("Ada cut the king of diamonds.")
    expect(page.locator(".detail")).to_contain_text("Another tie")
    advance_scene("You cut the three of diamonds.")
    advance_scene("Ada got the right to name trumps.")
    expect(page.locator(".winning .card")).to_have_attribute("aria-label", "king of diamonds")


@pytest.mark.parametrize("name", [*DENSE_LAYOUT_PREDICATES, "big hand"])
def test_layout_fits_small_viewports(page, name):
    inject_game(page, make_dense_layout_state(name))
    assert not find_layout_errors(page)
    if name == "end":
        expect(get_button(page, "Play again")).to_be_visible()
        return
    press_button(page, "Hint")
    expect(page.locator(".hinted")).to_be_visible()
    assert not find_layout_errors(page)
    if name == "following":
        page.locator('.hand [aria-disabled="true"]').first.press("Enter")
        expect(page.locator(".detail")).to_contain_text("You must follow")
        assert not find_layout_errors(page)


def test_dog_status_and_pass_are_displayed(page):
    initial_state = make_game("2S 3S 4S / AS KS QS", "2C", dogs_life="first_out")
    trump_chosen_state = apply_moves(initial_state, "2S AS KS 3S QS 4S hearts")
    inject_game(page, trump_chosen_state.apply(trump_chosen_state.legal_actions()[0]))
    expect(page.locator(".viewer .tag").first).to_have_text("dog")
    expect(page.locator(".detail")).to_contain_text("You are a dog")
    press_button(page, "Pass")
    expect(page.locator(".detail")).to_contain_text("can't pass on the last trick")
    expect(get_button(page, "Pass")).to_have_count(0)


def test_resigning_requires_confirmation_and_remaining_scenes_can_be_skipped(page, advance_scene):
    inject_game(page, initial_state := kw.new_game(5, seed=1), level=8)
    press_button(page, "Resign")
    page.keyboard.press("Enter")
    press_button(page, "Keep playing")
    assert load_saved_state(page) == initial_state
    press_button(page, "Resign")
    press_button(page, "Yes, resign")
    expect(page.locator(".viewer .standing")).to_have_text("out, 5th")
    expect(page.locator(".viewer .tag")).to_have_text("resigned")
    expect(get_button(page, "Resign")).to_be_disabled()
    page.keyboard.press("ArrowRight")
    page.evaluate("showNextScene()")
    expect(get_button(page, "Skip to the end")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".controls")).to_be_focused()
    expect(page.locator(".ranking li").last).to_have_text("5thYouresigned")
    assert load_saved_state(page).history[0] == kw.Resign(0)
    assert count_log_entries(page) == len(load_saved_state(page).events)


def test_resignation_applies_to_the_displayed_position(page, advance_scene):
    inject_game(page, kw.new_game(5, seed=1))
    saved_text = read_saved_text(page)
    play_first_legal_action(page)
    while load_saved_state(page).to_act != 0:  # The bots run ahead of the display.
        page.wait_for_function(f"old => localStorage['{STORAGE_KEY}'] != old", arg=saved_text)
        saved_text = read_saved_text(page)
    advance_scene("Ben to play…")
    page.locator(".hand .card").first.press("Enter")
    advance_scene("Cleo to play…")
    expect(page.locator(".detail")).to_have_text("Please wait for your turn.")
    press_button(page, "Resign")
    press_button(page, "Yes, resign")
    expect(page.locator(".log p").last).to_have_text("You resigned.")
    assert count_log_entries(page) == 5
    assert load_saved_state(page).history.index(kw.Resign(0)) == 3


def test_resignation_after_the_game_ends_shows_an_error(page, advance_scene):
    inject_game(page, apply_moves(make_game("2H / AH / 3H", "2C", dealer=0), "AH 3H"))
    play_first_legal_action(page)
    press_button(page, "Resign")
    press_button(page, "Yes, resign")
    expect(page.locator(".detail")).to_have_text("The game is over.")
    expect(page.locator(".headline")).to_have_text("You got knocked out.")


def test_resign_dialog_closes_when_the_game_is_replaced(page):
    inject_game(page, initial_state := kw.new_game(2, seed=1))
    press_button(page, "Resign")
    inject_game(page, initial_state)
    expect(page.locator("dialog")).to_be_visible()
    inject_game(page, kw.new_game(2, seed=2))
    expect(page.locator("dialog")).to_have_count(0)


@pytest.fixture
def release_hint(page):
    """Intercept the next hint request, and return a function that forwards it to the worker."""
    page.evaluate("""() => {
      const nativePostMessage = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (request) {
        if (!JSON.parse(request).hint) return nativePostMessage.call(this, request);
        Worker.prototype.postMessage = nativePostMessage;
        window.sendHint = () => nativePostMessage.call(this, request);
      };
      window.sendHint = null;
    }""")
    return lambda: page.wait_for_function("window.sendHint && (sendHint(), true)")


def test_a_slow_hint_does_not_take_focus_from_a_chosen_card(page, release_hint):
    inject_game(page, kw.new_game(2, seed=1))
    page.keyboard.press("h")
    expect(page.locator(".detail")).to_have_text("Thinking…")
    hinted_action = bots.hint(load_saved_state(page).view(0)).action
    focused_card = page.locator(
        f'{LEGAL_ACTION_SELECTOR}:not([data-action="{hinted_action}"])'
    ).first
    focused_card.focus()
    release_hint()
    expect(page.locator(".hinted")).to_be_visible()
    expect(focused_card).to_be_focused()


def test_a_hint_is_not_shown_once_a_move_has_been_made(page, release_hint):
    inject_game(page, make_choose_trump_state())
    page.keyboard.press("h")
    page.evaluate("""() => {
      window.detailTexts = [];
      const detail = document.querySelector(".detail");
      const recordText = () => detailTexts.push(detail.textContent);
      new MutationObserver(recordText).observe(detail, { childList: true });
    }""")
    stale_reason = text.describe(bots.hint(load_saved_state(page).view(0)), SEAT_NAMES)
    press_button(page, "hearts")
    expect(get_button(page, "hearts")).to_contain_class("selected")
    release_hint()
    expect(page.locator(".headline")).to_have_text("Your turn: lead a card.")
    assert stale_reason not in page.evaluate("detailTexts")


def test_review_shows_progress_and_then_the_better_move(page):
    final_state = make_game_with_mistake()
    [mistake] = bots.review(final_state, 0)
    inject_game(page, final_state)
    press_button(page, "Review my game")
    expect(page.locator("dialog [role=status]")).to_contain_text("Thinking")
    expect(page.locator(".mistake p")).to_contain_text(text.describe(mistake, SEAT_NAMES))
    expect(page.locator(".mistake li")).to_contain_text(["You 0, Ada 0", "Ada played", "nobody"])
    for badge_text, action in [("yours", mistake.action), ("better", mistake.better)]:
        card = page.locator(".mistake .slot", has_text=badge_text).locator(".card")
        expect(card).to_have_attribute("aria-label", action.card.name)


def test_enter_pressed_twice_plays_no_card(page):
    inject_game(page, initial_state := make_choose_trump_state())
    press_button(page, "hearts")
    expect(page.locator(".headline")).to_have_text("Your turn: lead a card.")
    page.keyboard.press("Enter")
    press_button(page, "Hint")
    expect(page.locator(".hinted")).to_be_visible()
    expect(get_button(page, "Hint")).to_be_focused()
    assert load_saved_state(page).previous == initial_state


def test_double_tap_is_ignored_but_a_later_tap_is_accepted(page):
    inject_game(page, initial_state := make_choose_trump_state())
    click_at_time(page, get_button(page, "hearts"), time_ms=1000)
    card = page.locator('.hand [aria-disabled="false"]').first
    click_at_time(page, card, time_ms=1250)
    press_button(page, "Hint")
    expect(page.locator(".hinted")).to_be_visible()
    assert load_saved_state(page).previous == initial_state
    entry_count = count_log_entries(page)
    click_at_time(page, card, time_ms=1500)
    expect(page.locator(".log p").nth(entry_count)).to_contain_text("You played")


def test_illegal_tap_keeps_the_hint_and_does_not_block_the_next_tap(page, advance_scene):
    inject_game(page, state := make_follow_suit_state())
    click_at_time(page, get_button(page, "Hint"), time_ms=10_000)
    expect(page.locator(".hinted")).to_be_visible()
    click_at_time(page, get_button(page, "ace of spades"), time_ms=10_250)
    hint = bots.hint(state.view(0))
    expect(page.locator(".detail")).to_have_text(f"You must follow hearts. {hint.reason}")
    expect(get_button(page, "two of hearts")).to_contain_class("hinted")
    # Both taps are in one task, so the second precedes the reply to the first.
    page.evaluate("""() => {
      for (const card of ["AS", "2H"]) {
        const tap = new MouseEvent("click", { detail: 1, bubbles: true });
        document.querySelector(`[data-action="${card}"]`).dispatchEvent(tap);
      }
    }""")
    expect(page.locator(".headline")).to_have_text("You played the two of hearts.")
    expect(page.locator(".detail")).not_to_contain_text("must follow")


def test_focus_is_preserved_and_arrow_keys_work_from_any_element(page, advance_scene):
    inject_game(page, kw.new_game(2, seed=1))
    play_first_legal_action(page)
    get_button(page, "New game").focus()
    page.evaluate("restoreTimers()")
    assert wait_for_turn(page)
    expect(get_button(page, "New game")).to_be_focused()
    for selector in [".round", ".log"]:
        page.click(selector)
        page.keyboard.press("ArrowLeft")
        expect(page.locator(LEGAL_ACTION_SELECTOR).last).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator(LEGAL_ACTION_SELECTOR).first).to_be_focused()


def test_log_autoscrolls_only_when_at_the_bottom(page):
    inject_game(page, find_first_state(lambda state: state.round_number == 2 and state.to_act == 0))
    log, bottom_distance_script = (
        page.locator(".log"),
        "e => e.scrollHeight - e.scrollTop - e.clientHeight",
    )
    play_first_legal_action(page)
    assert wait_for_turn(page)
    assert log.evaluate(bottom_distance_script) < 2
    log.evaluate("e => e.scrollTop = 50")
    play_first_legal_action(page)
    assert log.evaluate("e => e.scrollTop") == 50


def test_stale_tab_reloads_without_overwriting_the_saved_game(page, solo_url):
    inject_game(page, kw.new_game(4, seed=2))
    other_page = page.context.new_page()
    # Simulate a suspended tab, which receives no storage events.
    other_page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    open_solo_page(other_page, solo_url)
    for _ in range(2):
        play_first_legal_action(page)
        assert wait_for_turn(page)
    latest_state = load_saved_state(page)
    other_page.wait_for_function(
        f"saved => localStorage['{STORAGE_KEY}'] == saved", arg=read_saved_text(page)
    )
    other_page.locator(LEGAL_ACTION_SELECTOR).first.press("Enter")
    expect(other_page.locator(".detail")).to_contain_text("This game went on in another tab")
    assert load_saved_state(other_page) == latest_state
    play_first_legal_action(other_page)
    assert wait_for_turn(other_page)
    expect(page.locator(".log p")).to_have_count(count_log_entries(other_page))
    other_page.close()


def read_saved_text(page):
    return page.evaluate(f"localStorage['{STORAGE_KEY}']")


def test_blocked_storage_shows_a_warning_and_the_game_continues(new_page, solo_url):
    page = new_page()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })"
    )
    # Starting Pyodide is slow, so this start also checks that a catalog loads from the wheel.
    source = (TABLE_DIRECTORY / "solo.py").read_text("utf-8")
    source += "SEAT_NAMES[1] = text.describe(kw.Suit.HEARTS, language='fr')"
    page.context.route("**/solo.py", lambda route: route.fulfill(body=source))
    open_solo_page(page, solo_url)
    expect(page.locator(".name").nth(1)).to_contain_text("cœur")
    expect(page.locator("#warning")).to_have_text("This browser won't save your game.")
    for _ in range(2):
        assert wait_for_turn(page)
        play_first_legal_action(page)


@pytest.mark.parametrize("file_pattern", ["pyodide.mjs", "*.wasm", "*.zip", "dom.js"])
def test_failed_download_shows_an_error(new_page, solo_url, file_pattern):
    page = new_page()
    page.context.route(f"**/{file_pattern}", lambda route: route.abort())
    page.goto(solo_url)
    expect(page.locator(".progress")).to_contain_text("The game could not be loaded.")
    assert get_button(page, "Try again").is_visible()


def test_corrupt_save_is_preserved_until_a_new_game_replaces_it(page):
    page.evaluate(
        f"localStorage['{STORAGE_KEY}'] = 'advice {{'; dispatchEvent(new Event('storage'))"
    )
    expect(page.locator(".progress")).to_contain_text("The saved game can't be opened.")
    expect(page.locator(".progress")).to_be_visible()
    assert read_saved_text(page) == "advice {"
    press_button(page, "New game")
    press_button(page, "Deal")
    expect(page.locator(".headline")).to_have_text("Your turn: lead a card.")
    expect(page.locator(".headline")).to_be_visible()


@pytest.mark.skipif(not (ROOT / "site").exists(), reason="This needs `mkdocs build`.")
def test_docs_site_contains_every_file_that_the_page_references(page):
    built_directory = ROOT / "site" / TABLE_DIRECTORY.relative_to(ROOT / "docs")
    for path in [
        *TABLE_DIRECTORY.glob("*.py"),
        *TABLE_DIRECTORY.glob("page/*"),
        *TABLE_DIRECTORY.glob("runtime/*"),
    ]:
        assert (built_directory / path.relative_to(TABLE_DIRECTORY)).exists()
    assert (built_directory / page.get_attribute("nav a", "href") / "index.html").exists()
