"""The pygame example, driven by mouse events under SDL's dummy video driver."""

import runpy
from types import SimpleNamespace

import pytest
from support import ROOT, make_game

import knockout_whist as kw
from knockout_whist import bots, text

pygame = pytest.importorskip("pygame")
SCRIPT_PATH = str(ROOT / "docs" / "examples" / "pygame_table.py")


@pytest.fixture
def example(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield SimpleNamespace(**runpy.run_path(SCRIPT_PATH))
    pygame.quit()


def make_table(example, state):
    table = example.Table(pygame.Surface(example.WINDOW_SIZE), state)
    table.update(0.1)
    return table


def get_click_point(table, action):
    rect = table.get_click_targets()[action]
    return rect.left + 20, rect.centery


def test_a_whole_game_shows_every_event_in_order(example):
    table = make_table(example, kw.new_game(4, rules=kw.Rules(dogs_life="once_each"), seed=2))
    displayed_frames, clicked_action_types = [table.frame], set()
    while not table.frame.is_over:
        if table.frame.legal_actions():
            action = bots.AdviceBot()(table.state.view(0))
            table.handle_click(get_click_point(table, action))
            assert table.state.history[-1] == action
            clicked_action_types.add(type(action))
        else:
            table.update(2)
        displayed_frames.append(table.frame)
        table.draw()
        assert table.message == text.describe(table.frame.event, example.SEAT_NAMES)
        table.update(0.1)
    assert tuple(displayed_frames) == table.state.view(0).frames()
    assert clicked_action_types == {kw.Play, kw.ChooseTrump, kw.Pass}
    assert any(frame.cut for frame in displayed_frames)


def test_played_card_is_animated_and_a_second_click_is_ignored(example):
    table = make_table(example, make_game("AS KS / 2S 3S", "2C"))
    card = kw.Card.parse("KS")
    point = get_click_point(table, kw.Play(card))
    table.handle_click(point)
    y_coordinates = []
    for _ in range(5):
        table.update(0.05)
        table.handle_click(point)
        y_coordinates.append(table.positions[card].y)
    assert y_coordinates == sorted(set(y_coordinates), reverse=True)
    assert table.state.history == (kw.Play(card),)


def test_an_illegal_card_is_dimmed_and_explained(example):
    table = make_table(example, make_game("2S AH / AS KS", "2C", dealer=0))
    table.update(2)
    table.draw()
    legal_point, illegal_point = (
        get_click_point(table, kw.parse_action(card)) for card in ("2S", "AH")
    )
    assert table.screen.get_at(illegal_point).r < table.screen.get_at(legal_point).r == 255
    table.handle_click(illegal_point)
    assert (table.message, table.state.move_number) == ("You must follow spades.", 1)


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_main_handles_left_clicks_until_quit(example, monkeypatch):
    clicks = []
    monkeypatch.setattr(example.Table, "handle_click", lambda table, point: clicks.append(point))
    buttons = [pygame.BUTTON_LEFT, pygame.BUTTON_WHEELUP]
    mouse_events = [
        pygame.Event(pygame.MOUSEBUTTONDOWN, button=button, pos=(button, 9)) for button in buttons
    ]
    event_batches = iter([mouse_events, [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(event_batches))
    example.main()
    assert clicks == [(pygame.BUTTON_LEFT, 9)]
    assert pygame.display.get_surface().get_at((0, 0)) == pygame.Color(example.BACKGROUND_COLOR)
