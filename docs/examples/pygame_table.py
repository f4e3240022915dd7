"""Play against three bots with the mouse. Needs `pip install pygame-ce`.

Everything on the screen is derived from one frame. Each card is interpolated towards the position
that the frame gives it, so the table has no per-event animation code and tracks no score.
"""

import functools
import io
from collections import deque

import pygame
from pygame import Rect, Vector2

import knockout_whist as kw
from knockout_whist import bots, svg, text

SEAT_NAMES = ["You", "Ada", "Ben", "Cleo"]
HUMAN_SEAT = 0
WINDOW_SIZE = (1000, 760)
TABLE_CENTER = Vector2(500, 330)
SEAT_RADII = Vector2(400, 250)
TRICK_RADII = Vector2(170, 125)
CARD_SIZE = (85, 119)
BACKGROUND_COLOR = "#175c3f"
PANEL_COLOR = "#0d3524"
HIGHLIGHT_COLOR = "#ffd25e"
DELAY_SECONDS_BY_EVENT = {kw.CardPlayed: 0.5, kw.TrickWon: 1.0}


@functools.cache
def load_card_image(card: kw.Card | None, size: tuple[int, int] = CARD_SIZE) -> pygame.Surface:
    """Return the face of `card`, or the card back for None, rasterized at `size`."""
    svg_source = svg.card(card) if card else svg.back()
    return pygame.image.load_sized_svg(io.BytesIO(svg_source.encode()), size)


def get_seat_position(frame: kw.Frame, seat: int, radii: Vector2 = SEAT_RADII) -> Vector2:
    """Return the position of `seat` on an ellipse with these `radii`, the human at the bottom."""
    direction = Vector2(0, 1).rotate(360 * (seat - HUMAN_SEAT) / frame.players)
    return TABLE_CENTER + Vector2(radii.x * direction.x, radii.y * direction.y)


def compute_row_positions(count: int, spacing: float, center: Vector2) -> list[Vector2]:
    """Return `count` positions in a horizontal row around `center`, `spacing` pixels apart."""
    return [center + Vector2(spacing * (index - (count - 1) / 2), 0) for index in range(count)]


def compute_layout(frame: kw.Frame) -> list[tuple[kw.Card, Vector2, Vector2]]:
    """Return (card, initial position, target position) for each face-up card in `frame`."""
    hand = kw.arrange_hand(frame.hand, frame.trump)
    hand_positions = compute_row_positions(len(hand), 70, Vector2(TABLE_CENTER.x, 690))
    dealer_position = get_seat_position(frame, frame.dealer)
    cards = [
        (card, dealer_position, position)
        for card, position in zip(hand, hand_positions, strict=True)
    ]
    # The cut uses another deck, so it could repeat the turn-up.
    if frame.turn_up and not frame.cut:
        cards.append((frame.turn_up, dealer_position, Vector2(940, 75)))
    for play in frame.trick:
        slot_position = get_seat_position(frame, play.seat, TRICK_RADII)
        cards.append((play.card, get_seat_position(frame, play.seat), slot_position))
    for draw in frame.cut:
        cards.append((draw.card, TABLE_CENTER, get_seat_position(frame, draw.seat, TRICK_RADII)))
    return cards


class Table:
    """The game, its queue of frames to display, and the animated position of each card."""

    def __init__(self, screen: pygame.Surface, state: kw.GameState) -> None:
        self.screen = screen
        self.font = pygame.Font(size=26)
        self.state = state
        self.pending_frames = deque(state.view(HUMAN_SEAT).frames())
        self.frame = self.pending_frames.popleft()
        self.positions: dict[kw.Card, Vector2] = {}
        self.collected_cards: list[tuple[Vector2, Vector2]] = []
        self.show_frame(self.frame)

    def show_frame(self, frame: kw.Frame) -> None:
        """Make `frame` the displayed frame, and start its delay."""
        if isinstance(event := self.frame.event, kw.TrickWon):
            self.collected_cards = [
                (self.positions[play.card], get_seat_position(frame, event.seat))
                for play in event.plays
            ]
        self.positions = {
            card: self.positions.get(card, start.copy()) for card, start, _ in compute_layout(frame)
        }
        self.frame = frame
        self.message = text.describe(frame.event, SEAT_NAMES)
        self.remaining_delay = DELAY_SECONDS_BY_EVENT.get(type(frame.event), 1.2)

    def apply_action(self, action: kw.Action) -> None:
        """Apply `action` to the game, and queue the resulting frames."""
        self.state = self.state.apply(action)
        self.pending_frames.extend(self.state.view(HUMAN_SEAT).frames(since=self.frame.move_number))
        self.show_frame(self.pending_frames.popleft())

    def update(self, elapsed_seconds: float) -> None:
        """Advance the animation by `elapsed_seconds`, then show the next frame if it is due."""
        fraction = min(1, 10 * elapsed_seconds)
        for card, _, position in compute_layout(self.frame):
            self.positions[card] = self.positions[card].lerp(position, fraction)
        self.collected_cards = [
            (position.lerp(target, fraction), target)
            for position, target in self.collected_cards
            if position.distance_to(target) > 9
        ]
        self.remaining_delay -= elapsed_seconds
        if self.remaining_delay > 0:
            return
        if self.pending_frames:
            self.show_frame(self.pending_frames.popleft())
        elif self.frame.to_act not in (HUMAN_SEAT, None):
            self.apply_action(bots.AdviceBot()(self.state.view(self.frame.to_act)))

    def get_click_targets(self) -> dict[kw.Action, Rect]:
        """Return the rectangle of each card in the hand and each button, from back to front."""
        targets: dict[kw.Action, Rect] = {
            kw.Play(card): load_card_image(card).get_rect(center=self.positions[card])
            for card in kw.arrange_hand(self.frame.hand, self.frame.trump)
        }
        button_actions = [action for action in self.frame.legal_actions() if action not in targets]
        button_positions = compute_row_positions(len(button_actions), 120, TABLE_CENTER)
        for action, position in zip(button_actions, button_positions, strict=True):
            targets[action] = Rect(0, 0, 110, 44).move_to(center=position)
        return targets

    def handle_click(self, point: tuple[int, int]) -> None:
        """Apply the topmost action at `point`, or display why it is illegal."""
        clicked_actions = [
            action for action, rect in self.get_click_targets().items() if rect.collidepoint(point)
        ]
        if not clicked_actions or self.pending_frames:
            return
        if error := self.state.view(HUMAN_SEAT).why_not(clicked_actions[-1]):
            self.message = text.describe(error, SEAT_NAMES)
        else:
            self.apply_action(clicked_actions[-1])

    def draw(self) -> None:
        frame = self.frame
        self.screen.fill(BACKGROUND_COLOR)
        self.draw_text(
            f"Round {frame.round_number}. Trumps: {frame.trump or 'not named yet'}",
            topleft=(16, 16),
        )
        self.draw_text(self.message, 230, topleft=(16, 44))
        for position, _ in self.collected_cards:
            self.draw_image(load_card_image(None), position)
        for seat in range(frame.players):
            self.draw_seat(seat)
        winning_cards = [play.card for play in frame.trick if play.seat == frame.winning_seat]
        legal_cards = [
            action.card for action in frame.legal_actions() if isinstance(action, kw.Play)
        ]
        for card, position in self.positions.items():
            face = load_card_image(card).copy()
            if legal_cards and card in frame.hand and card not in legal_cards:
                face.fill("#b4b4b4", special_flags=pygame.BLEND_RGB_MULT)
            rect = self.draw_image(face, position)
            if card in winning_cards:
                pygame.draw.rect(self.screen, HIGHLIGHT_COLOR, rect, width=3, border_radius=7)
        for action, rect in self.get_click_targets().items():
            if not isinstance(action, kw.Play):
                pygame.draw.rect(self.screen, PANEL_COLOR, rect, border_radius=8)
                self.draw_text(
                    text.describe(getattr(action, "suit", action)).title(), center=rect.center
                )

    def draw_seat(self, seat: int) -> None:
        frame = self.frame
        center = get_seat_position(self.frame, seat)
        if seat != HUMAN_SEAT:
            hand_center = center - Vector2(0, 40)
            for position in compute_row_positions(frame.card_counts[seat], 10, hand_center):
                self.draw_image(load_card_image(None, (40, 56)), position)
        box = Rect(0, 0, 160, 56).move_to(center=center)
        pygame.draw.rect(self.screen, PANEL_COLOR, box, border_radius=8)
        if seat in (frame.to_act, frame.winner):
            pygame.draw.rect(self.screen, HIGHLIGHT_COLOR, box, width=3, border_radius=8)
        finishing_place = frame.places[seat]
        is_dog = frame.statuses[seat] is kw.Status.DOG
        standing = (
            f"Place: {finishing_place}" if finishing_place else f"Tricks: {frame.tricks_won[seat]}"
        )
        self.draw_text(SEAT_NAMES[seat] + (" (dog)" if is_dog else ""), midbottom=center)
        self.draw_text(standing, midtop=center + Vector2(0, 3))

    def draw_image(self, surface: pygame.Surface, center: Vector2) -> Rect:
        return self.screen.blit(surface, surface.get_rect(center=center))

    def draw_text(self, label: str, wrap_width: int = 0, **anchor: object) -> None:
        surface = self.font.render(label, True, "white", wraplength=wrap_width)
        self.screen.blit(surface, surface.get_rect(**anchor))


def main() -> None:
    pygame.init()
    pygame.display.set_caption("Knockout Whist")
    screen = pygame.display.set_mode(WINDOW_SIZE, pygame.SCALED | pygame.RESIZABLE)
    rules = kw.Rules(dogs_life=kw.DogsLife.ONCE_EACH)
    table = Table(screen, kw.new_game(len(SEAT_NAMES), rules=rules))
    clock = pygame.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                table.handle_click(event.pos)
        table.update(clock.tick(60) / 1000)
        table.draw()
        pygame.display.flip()


if __name__ == "__main__":
    main()
