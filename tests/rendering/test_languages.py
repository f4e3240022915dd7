"""`language=` and `viewer=`, and the sentences for errors and for the coach's reasons."""

import contextlib
import gettext
import json
import pickle
import random
import re
from typing import get_args
from xml.etree import ElementTree

import attrs
import pytest
import wcwidth
from support import ALL_RULES, ROOT, apply_moves, generate_sample_games, make_deal, make_game

import knockout_whist as kw
from knockout_whist import bots, svg, text
from knockout_whist._values.errors import ParseErrorCode, SetupErrorCode
from knockout_whist.serialization import from_dict, from_json, to_json

LANGUAGES = ["en", "fr", "pl"]
NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus"]
STATE = apply_moves(make_game("AS TH / 2S AH / 3S 3H", "2C"), "AS")
SAVED_DIRECTORY = ROOT / "tests" / "saved"


class PseudoLocale(gettext.NullTranslations):
    """Replaces each letter outside a placeholder with "ж", so any Latin letter has escaped."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\}|\|\w+=)|[A-Za-z]", lambda match: match[1] or "ж", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


def assert_no_english(output):
    """Assert that `output` has no Latin letter outside card notation and quoted input."""
    assert output
    assert not re.search("[A-Za-z{}]", re.sub(r"\b[2-9TJQKA][CDHS]\b|'.*?'", "", output)), output


def extract_svg_text(source):
    root = ElementTree.fromstring(source)
    return " ".join([root.get("aria-label"), *root.itertext()])


def catch_error(function, *arguments, **keywords):
    with pytest.raises(kw.KnockoutWhistError) as raised:
        function(*arguments, **keywords)
    return raised.value


def load_saved_advice(version):
    """Return every hint and mistake in the fixtures of format `version`."""
    return [
        from_dict(item, advice_type)
        for kind, advice_type in [("hints", bots.Hint), ("mistakes", bots.Mistake)]
        for path in sorted(SAVED_DIRECTORY.glob(f"format-{version}/*.{kind}.json"))
        for item in json.loads(path.read_bytes())
    ]


def load_saved_trackers():
    paths = sorted(SAVED_DIRECTORY.glob("*/*.tracker.json"))
    return [from_json(path.read_bytes(), kw.Tracker) for path in paths]


@pytest.mark.parametrize(
    ("value", "viewer", "expected"),
    [
        (
            kw.CardPlayed(1, kw.Card.parse("AH")),
            None,
            ["Ben played the ace of hearts.", "Ben joue l’as de cœur.", "Ben zagrywa asa kier."],
        ),
        (
            kw.CardCut(1, kw.Card.parse("QS")),
            1,
            ["You cut the queen of spades.", "Vous tirez la dame de pique.", "Losujesz damę pik."],
        ),
        (
            kw.RoundEnded(1, (1, 2, 5)),
            1,
            [
                "Round 1 ended: Ann took 1, you took 2, Cy took 5.",
                "Fin de la manche 1\xa0: Ann a 1 pli, vous avez 2 plis, Cy a 5 plis.",
                "Koniec rundy 1: Ann ma 1 lewę, ty masz 2 lewy, Cy ma 5 lew.",
            ],
        ),
        (kw.Card.parse("TD"), None, ["ten of diamonds", "dix de carreau", "dziesiątka karo"]),
        (kw.Suit.CLUBS, None, ["clubs", "trèfle", "trefle"]),
        (
            kw.parse_action("JC"),
            None,
            ["Play the jack of clubs", "Jouer le valet de trèfle", "Zagraj waleta trefl"],
        ),
        (kw.Resign(1), None, ["Resign", "Abandonner", "Zrezygnuj"]),
        (
            STATE.why_not(kw.parse_action("AH")),
            None,
            ["Ben must follow spades.", "Ben doit fournir à pique.", "Ben musi dołożyć do pików."],
        ),
        (
            bots.hint(make_game("AH 2S / ", "5H").view(0), search=False),
            None,
            [
                "Your ace of hearts is the top trump.",
                "Votre as de cœur est l’atout maître.",
                "Twój as kier to najstarszy atut.",
            ],
        ),
    ],
)
def test_a_value_has_the_expected_text_in_each_language(value, viewer, expected):
    assert [text.describe(value, NAMES, language=code, viewer=viewer) for code in LANGUAGES] == (
        expected
    )


@pytest.mark.parametrize("language", ["fr-CA", "fr_FR", "fr_FR.UTF-8", " FR "])
def test_a_region_or_an_encoding_is_ignored(language):
    assert text.describe(kw.Suit.SPADES, language=language) == "pique"
    assert text.describe(kw.Suit.SPADES, language="en-GB") == "spades"


def test_invalid_options_are_rejected():
    assert "one of 'en', 'fr', 'pl'" in str(catch_error(svg.back, language="de"))
    assert "viewer must be between 0 and 2" in str(
        catch_error(text.render, STATE.view(0), viewer=3)
    )
    with pytest.raises(TypeError, match="language must be"):
        text.describe(kw.Pass(), language=None)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{who} passed", "{who} in '{who} passed', its translation of the message event.passed"),
        ("{} passed", "unknown placeholder {}"),
        ("{ passed", "unmatched brace in '{ passed'"),
    ],
)
def test_a_broken_translation_is_quoted_in_the_error(template, expected):
    language = gettext.NullTranslations()
    language.gettext = lambda message: template
    assert expected in str(catch_error(text.describe, kw.Passed(0), language=language))


@pytest.mark.parametrize("value", [kw.Suit.CLUBS, kw.Passed(0)])
def test_a_translation_that_is_not_a_string_is_rejected(value):
    language = gettext.NullTranslations()
    language.gettext = {}.get
    with pytest.raises(TypeError, match=r"language's translation of '.+' must be a str"):
        text.describe(value, language=language)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["{0}", "%s", "{card}", "bob", "seat 2", "a|b=c"])
def test_a_name_stays_as_typed(name, language):
    names, error = ["Ann", name, "Cy"], STATE.why_not(kw.parse_action("AH"))
    for value in (kw.Passed(1), error, STATE.view(0)):
        expected = text.describe(value, NAMES, language=language).replace("Ben", name)
        assert text.describe(value, names, language=language) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_viewer_is_never_named_and_equals_a_seat_named_you(language):
    for states in generate_sample_games(7):
        view = states[-1].view(0)
        for function, value in [
            *((text.describe, event) for event in view.events),
            *(
                (function, view)
                for function in (text.describe, text.render, text.record, svg.table)
            ),
        ]:
            output = function(value, NAMES, language=language, viewer=1)
            assert "Ben" not in output
            assert output == function(value, ["Ann", "You", *NAMES[2:]], language=language)


def test_an_error_about_two_seats_has_the_right_verbs():
    tracker = kw.Tracker(3, seat=None, start=kw.Start(2, chooser=0))
    error = catch_error(tracker.deal, chooser=1)
    assert [text.describe(error, NAMES, viewer=seat) for seat in range(3)] == [
        "You are the chooser, not Ben.",
        "Ann is the chooser, not you.",
        "Ann is the chooser, not Ben.",
    ]
    tied = catch_error(tracker.score_round([3, 3, 0]).deal)
    assert str(tied).startswith("Seats 0 and 1 are tied.")
    assert text.describe(tied, viewer=0).startswith("You and seat 1 are tied.")
    assert text.describe(tied, NAMES, viewer=1).startswith("Ann and you are tied.")


def test_an_error_addresses_its_reader_unless_it_is_given_names_or_a_viewer():
    error = pickle.loads(pickle.dumps(STATE.view(1).why_not(kw.parse_action("AH"))))
    assert text.describe(error) == str(error) == "You must follow spades."
    assert text.describe(error, language="fr") == "Vous devez fournir à pique."
    assert text.describe(error, viewer=0) == "Seat 1 must follow spades."
    out_of_turn = STATE.view(2).why_not(kw.Pass())
    assert text.describe(out_of_turn) == "It isn't your turn."
    assert text.describe(out_of_turn, NAMES, viewer=2) == "It is Ben's turn."


def catch_start_error(rules=kw.Rules(dogs_life="once_each"), dealer=None, **fields):
    return catch_error(kw.new_game, 3, rules=rules, dealer=dealer, start=kw.Start(2, **fields))


CODED_ERRORS = {
    "wrong_player_count": catch_error(kw.new_game, 8),
    "wrong_hand_size": catch_error(kw.Rules, first_hand_size=14),
    "wrong_spare_lives": catch_error(kw.Rules, spare_lives=4),
    "wrong_level": catch_error(bots.LevelBot, 9),
    "wrong_trick_count": catch_error(kw.Tracker(2, seat=None).score_round, [8, -1]),
    "unknown_option": catch_error(kw.Rules, dogs_life="maybe"),
    "dog_with_safe_round": catch_error(kw.Rules, dogs_life="first_round", safe_first_round=True),
    "dog_with_spare_lives": catch_error(kw.Rules, dogs_life="first_round", spare_lives=1),
    "not_enough_cards": catch_error(kw.new_game, 4, rules=kw.Rules(first_hand_size=13)),
    "no_such_round": catch_start_error(kw.Rules(first_hand_size=1)),
    "too_few_players_in": catch_start_error(out=[0, 1]),
    "dog_is_out": catch_start_error(out=[0], dogs=[0]),
    "dogs_not_allowed": catch_start_error(kw.Rules(), dogs=[0]),
    "dealer_is_out": catch_start_error(dealer=0, out=[0]),
    "chooser_is_out": catch_start_error(chooser=0, out=[0]),
    "chooser_not_allowed": catch_start_error(kw.Rules(turn_up_every_round=True), chooser=0),
    "chooser_required": catch_start_error(dogs=[0, 1, 2]),
    "wrong_place": catch_start_error(out=[0], places=[2, None, None]),
    "duplicate_card": catch_error(make_deal, "AS / AS"),
    "hand_too_long": catch_error(kw.new_game, 2, start=kw.Start(7), deals=[make_deal("AS KS")]),
    "not_a_card": catch_error(kw.Card.parse, "1h"),
    "not_a_suit": catch_error(kw.Suit.parse, "x"),
    "not_a_move": catch_error(kw.parse_action, "{0}"),
    "not_a_hand": catch_error(kw.parse_cards, "AK.Q"),
    "ambiguous_cards": catch_error(kw.parse_cards, "♠AK♥"),
}


@pytest.mark.parametrize("code", get_args(SetupErrorCode) + get_args(ParseErrorCode))
def test_an_error_that_a_player_can_cause_has_a_code_and_a_plain_sentence(code):
    error = pickle.loads(pickle.dumps(CODED_ERRORS[code]))
    assert error.code == code
    assert not re.search("Start|[_=]", text.describe(error))
    assert (text.describe(error) == str(error)) == isinstance(error, kw.ParseError)
    assert len({text.describe(error, language=language) for language in LANGUAGES}) == 3
    assert_no_english(text.describe(error, language=PseudoLocale()))


def test_too_large_a_hand_is_explained_with_the_largest_that_fits():
    assert text.describe(CODED_ERRORS["not_enough_cards"]) == (
        "There aren't enough cards. With 4 players, choose at most 12 each for round one."
    )


def test_any_other_error_is_described_by_its_own_text():
    for error in [catch_error(STATE.view, 5), catch_error(from_json, "{", kw.Rules)]:
        assert error.code is None
        assert text.describe(error, NAMES, language="fr") == str(error)
    assert text.describe(kw.IllegalActionError("revoke", "No, {seat 1}."), NAMES) == "No, {seat 1}."


def test_no_english_escapes_from_any_game():
    rng, language = random.Random(0), PseudoLocale()
    assert_no_english(extract_svg_text(svg.back(language=language)))
    assert_no_english(extract_svg_text(svg.card(kw.DECK[0], language=language)))
    for states in generate_sample_games(6 * len(ALL_RULES)):
        options = {"language": language, "viewer": rng.choice([None, 0, 1])}
        final_view = states[-1].view(0)
        assert_no_english(text.record(final_view, **options))
        values = [final_view.rules, *final_view.events]
        for position in [final_view, *rng.sample(final_view.frames(), 2)]:
            assert_no_english(text.render(position, **options))
            assert_no_english(extract_svg_text(svg.table(position, **options)))
        for state in rng.sample(states[:-1], min(12, len(states) - 1)):
            view = state.view(state.to_act)
            actions = [*rng.sample(view.hand, 1), *kw.ACTIONS[-2:], kw.Resign(0)]
            actions[0] = kw.Play(actions[0])
            values += [view, bots.hint(view, search=False), *actions]
            values += filter(None, [*map(view.why_not, actions), state.view(0).why_not(kw.Pass())])
        for value in values:
            assert_no_english(text.describe(value, **options))


def generate_tracker_errors(tracker, rng):
    """Yield the errors that random wrong entries cause in `tracker`."""
    seat = rng.randrange(tracker.players)
    hand = rng.sample(kw.DECK, tracker.cards_expected)
    score = [rng.choice([0, 0, 1, 2, 3]) for _ in range(tracker.players)]
    for call in [
        lambda: tracker.apply(rng.choice(kw.ACTIONS)),
        lambda: tracker.apply(kw.Resign(seat), by=0),
        lambda: tracker.apply(kw.Pass(), by=seat),
        lambda: tracker.deal(rng.choices(kw.DECK[:9], k=rng.randrange(4))),
        lambda: tracker.deal(hand, chooser=seat),
        lambda: tracker.deal(hand, cut=rng.sample(kw.DECK, rng.randrange(4))),
        lambda: tracker.end_round(score),
        lambda: tracker.score_round(score),
        lambda: tracker.replace(rng.randint(0, tracker.move_number), rng.choice(kw.ACTIONS)),
        lambda: tracker.replace(rng.randint(0, tracker.move_number), kw.Resign(seat)),
    ]:
        with contextlib.suppress(kw.SetupError):
            try:
                call()
            except kw.IllegalActionError as error:
                yield error


def test_no_english_escapes_from_a_trackers_errors():
    rng, codes = random.Random(0), set()
    for tracker in load_saved_trackers():
        while tracker:
            for error in generate_tracker_errors(tracker, rng):
                codes.add(error.code)
                assert text.describe(error) == str(error)
                viewer = rng.choice([None, 0, 1])
                assert_no_english(text.describe(error, language=PseudoLocale(), viewer=viewer))
            for _ in range(rng.randint(1, 12)):
                tracker = tracker and tracker.previous
    assert codes >= {"wrong_cut", "wrong_score", "wrong_card_count", "card_already_seen", "revoke"}


def test_a_saved_reason_is_rebuilt_from_its_fields_alone():
    saved_advice = load_saved_advice(4)
    assert {advice.code for advice in saved_advice} == set(get_args(bots.HintCode))
    for advice in saved_advice:
        unworded = attrs.evolve(advice, reason="")
        numbers = re.findall(r"\d+", advice.reason)
        for language in LANGUAGES:
            output = text.describe(unworded, language=language)
            assert re.findall(r"\d+", output) == numbers
            if advice.seat is not None:
                assert NAMES[advice.seat] in text.describe(unworded, NAMES, language=language)
        assert_no_english(text.describe(unworded, language=PseudoLocale()))


def test_a_reason_names_the_opponent_if_there_are_names():
    view = apply_moves(make_game("AS 3S JH / 5D 4D 6D", "2C"), "AS 5D").view(0)
    mistake = from_json(to_json(bots.judge(view, kw.parse_action("JH"))), bots.Mistake)
    assert text.describe(mistake) == mistake.reason
    assert text.describe(mistake, NAMES) == (
        "Ben has no spades, so would have to use up a trump to beat the three of spades. "
        "The jack of hearts could be beaten without one."
    )
    assert text.describe(mistake, ["Ann", "You"]) == mistake.reason


def test_a_reason_of_format_3_states_nothing_that_its_fields_lack():
    for advice in load_saved_advice(3):
        output = text.describe(advice, NAMES)
        assert not re.search(r"\d|gone|without one", output)
        assert "sure to" not in output or "sure to" in advice.reason
        assert {card for card in kw.DECK if card.name in output} <= set(advice.cards)
        assert_no_english(text.describe(advice, language=PseudoLocale()))


def test_a_force_trump_mistake_of_format_3_names_both_cards():
    mistakes = [advice for advice in load_saved_advice(3) if isinstance(advice, bots.Mistake)]
    mistake = next(mistake for mistake in mistakes if mistake.code == "force_trump")
    assert all(card.name in text.describe(mistake) for card in mistake.cards)


@pytest.mark.parametrize("code", get_args(bots.HintCode))
def test_a_hint_with_no_facts_can_be_described(code):
    for action in kw.ACTIONS[-6:]:
        assert text.describe(bots.Hint(action, "", code, (), None), language="pl").endswith(".")


def test_a_view_is_spelled_out_as_in_the_svg_label():
    view = STATE.view(1)
    assert text.describe(view, NAMES, viewer=1) == (
        "Round 1, 2 cards each. Trumps: clubs (two of clubs turned up). Your turn to play. "
        "On the table: Ann ace of spades (winning). Your hand: two of spades, ace of hearts. "
        "You can play: two of spades. Ann: 1 card, 0 tricks. You: 2 cards, 0 tricks. "
        "Cy: 2 cards, 0 tricks, dealer."
    )
    label = ElementTree.fromstring(svg.table(view, NAMES, language="pl")).get("aria-label")
    assert label == text.describe(view, NAMES, language="pl")


def test_a_spelled_out_position_says_whether_a_dog_can_pass():
    start = kw.Start(2, dogs=[0], chooser=0)
    state = kw.new_game(3, rules=kw.Rules(dogs_life="once_each"), seed=0, start=start)
    state = state.apply(kw.ChooseTrump(kw.Suit.CLUBS))
    assert "You can play: any card. You can also pass." in text.describe(state.view(0))
    assert "pass" not in text.describe(state.apply(kw.Pass()).view(1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_record_fits_80_columns_and_keeps_every_word(language):
    long_names = [f"{name} 山田 Featherstonehaugh" for name in NAMES]
    for states in generate_sample_games(12):
        view = states[-1].view(None)
        record = text.record(view, long_names, language=language, symbols=True)
        assert max(map(wcwidth.width, record.splitlines())) <= 80
        for event in view.events:
            if isinstance(event, kw.KnockedOut | kw.DogsLifeGranted | kw.GameWon):
                sentence = text.describe(event, long_names, language=language)
                assert "".join(sentence.split()) in "".join(record.split())


def test_a_record_fits_80_columns_with_a_verbose_catalog():
    language = gettext.NullTranslations()
    language.gettext = lambda message: {"No": "number " * 9, "pass": "knock " * 4}.get(
        message, message
    )
    state = kw.new_game(7, seed=0)
    view = state.apply(state.legal_actions()[0]).view(None)
    assert max(map(len, text.record(view, language=language).splitlines())) <= 80


@pytest.mark.parametrize(("language", "expected"), [("en", []), ("pl", ["1 zapasowe życie"] * 2)])
def test_svg_text_that_is_too_wide_for_its_box_is_condensed(language, expected):
    view = kw.new_game(2, rules=kw.Rules(spare_lives=1), seed=0).view(0)
    root = ElementTree.fromstring(svg.table(view, language=language))
    assert [element.text for element in root.iter() if element.get("textLength")] == expected
