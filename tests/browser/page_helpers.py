"""Helpers that drive the table's page, and game states to load into it."""

from playwright.sync_api import expect
from support import apply_moves, make_game

import knockout_whist as kw
from knockout_whist import bots, serialization

PHONE_VIEWPORT = {"width": 360, "height": 640}
DESKTOP_VIEWPORT = {"width": 1200, "height": 760}
TIMEOUT_MS = 120_000
LEGAL_ACTION_SELECTOR = '.controls [aria-disabled="false"]'
GAME_OVER_SELECTOR = '#table[data-phase="over"]'
STORAGE_KEY = "knockout-whist-game"

# Scene delays are the page's only timeouts, so intercepting them lets a test step through scenes.
INTERCEPT_TIMERS_SCRIPT = """() => {
  const { setTimeout, clearTimeout } = window;
  window.setTimeout = (callback) => ((window.showNextScene = callback), -1);
  window.clearTimeout = () => (window.showNextScene = null);
  window.restoreTimers = () => {
    Object.assign(window, { setTimeout, clearTimeout });
    window.showNextScene?.();
  };
}"""


def open_solo_page(page, url):
    page.goto(url + "?pace=0")
    expect(page.locator(LEGAL_ACTION_SELECTOR).first).to_be_visible()


def inject_game(page, state, level=7):
    """Write `state` to localStorage and fire a storage event, as another tab would."""
    page.evaluate(
        """([key, saved]) => {
          document.querySelector(".log").replaceChildren();
          localStorage[key] = saved + " ".repeat((window.saveCount = (window.saveCount ?? 0) + 1));
          dispatchEvent(new Event("storage"));
        }""",
        [STORAGE_KEY, f"{level} {serialization.to_json(state)}"],
    )
    expect(page.locator(".log p").first).to_be_attached()


def load_saved_state(page):
    saved = page.evaluate(f"localStorage['{STORAGE_KEY}']")
    return serialization.from_json(saved.partition(" ")[2], kw.GameState)


def get_button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def press_button(page, label):
    """Activate the button called `label` with Enter, which the double-tap guard ignores."""
    expect(get_button(page, label)).not_to_have_attribute("disabled", "")
    get_button(page, label).press("Enter")


def has_focus_ring(page):
    """Return whether the focused element has a visible outline."""
    return page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def click_at_time(page, button, time_ms):
    """Click `button` while `Date.now()` returns `time_ms`, to test the double-tap guard."""
    page.evaluate("time => { window.nativeNow ??= Date.now; Date.now = () => time; }", time_ms)
    button.click(force=True)
    page.evaluate("() => { Date.now = nativeNow; }")


def is_game_over(page):
    return page.locator(GAME_OVER_SELECTOR).count() > 0


def wait_for_turn(page):
    """Wait for the player's turn and return True, or for the game's end and return False."""
    page.wait_for_selector(f"{LEGAL_ACTION_SELECTOR}, {GAME_OVER_SELECTOR}")
    return not is_game_over(page)


def count_log_entries(page):
    return page.locator(".log p").count()


def play_first_legal_action(page):
    """Play the first legal action, and wait until it appears in the log."""
    entry_count = count_log_entries(page)
    page.locator(LEGAL_ACTION_SELECTOR).first.press("Enter")
    expect(page.locator(".log p").nth(entry_count)).to_be_attached()


def find_first_state(predicate, players=7, **rules):
    """Return the first state in AdviceBot self-play that satisfies `predicate`."""
    for seed in range(1000):
        state = kw.new_game(players, rules=kw.Rules(**rules), seed=seed)
        while not state.is_over:
            state = state.apply(bots.AdviceBot()(state.view(state.to_act)))
            if predicate(state):
                return state
    raise AssertionError("No state in 1000 games satisfies predicate.")


def make_follow_suit_state():
    """Return a state in which seat 0 holds AS and 2H, and AH has been led."""
    return apply_moves(make_game("AS 2H / 2S AH", "2C", kw.Deal(cut="5C 5D KD 3D"), dealer=0), "AH")


def make_choose_trump_state():
    """Return a state in which seat 0 is to name trumps and then lead."""
    initial_state = make_game("AS KS QS / 2S 3S 4S", "2C", safe_first_round=True)
    return apply_moves(initial_state, "AS 2S KS 3S QS 4S")


def make_game_with_mistake():
    """Return a finished game in which seat 0 could have won the first trick, and won none."""
    return apply_moves(make_game("AH 2H / KH 2C", "3C", dealer=0), "KH 2H 2C AH")


DENSE_LAYOUT_PREDICATES = {
    "following": lambda state: (
        state.to_act == 0
        and len(state.trick) == 6
        and len(state.legal_actions()) < 4 < len(state.hands[0])
    ),
    "naming": lambda state: state.to_act == 0 and state.phase is kw.Phase.CHOOSING_TRUMP,
    "dog": lambda state: state.to_act == 0 and kw.Pass() in state.legal_actions() and state.trick,
    "end": lambda state: state.is_over,
}


def make_dense_layout_state(name):
    """Return the state called `name`, whose layout is hard to fit in a small viewport."""
    if name == "big hand":
        return kw.new_game(4, rules=kw.Rules(first_hand_size=12), seed=1)
    lives_option = {"spare_lives": 3} if name == "naming" else {}
    return find_first_state(DENSE_LAYOUT_PREDICATES[name], dogs_life="once_each", **lives_option)
