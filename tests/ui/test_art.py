from io import BytesIO
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image, ImageColor, ImageFont

from bot.features.coach.screens.strategy_chart import chart_picture
from bot.features.stats.screens import bankroll
from bot.features.stats.screens.bankroll import bankroll_picture
from bot.features.tables.screens import picture_layout as layout
from bot.features.tables.screens.table_picture import FILENAME, table_picture
from bot.ui.art import lettering, palette
from bot.ui.art.deck import INDEX_SHARE, emoji_png
from bot.ui.art.lettering import amount
from bot.ui.art.names import DRAWABLE, drawable_name
from domain import Stock, chips
from domain.chips import CEILING
from domain.strategy.charts import Chart
from domain.views import HIDDEN
from tests.support.cards import dealt

NAMES = ["Alice", "$x$", "=1+1", "山田太郎", "W" * 32, "@everyone", ""]
NOON = 1_800_014_400


def opened(data):
    picture = Image.open(BytesIO(data))
    picture.load()
    return picture


def felt(text, *moves, **options):
    game, alice, *_ = dealt(text, **options)
    for move in moves:
        game.play(alice, move)
    return table_picture(game.view())


def table_of(hands):
    """Each seat splits into so many hands, and draws each to eight cards."""
    game, *players = dealt("2 " * 250, names=NAMES[: len(hands)], bet=10_000)
    for player, count in zip(players, hands, strict=True):
        for move in ["split"] * (count - 1) + (["hit"] * 6 + ["stand"]) * count:
            game.play(player, move)
    return game.view()


def test_the_53_emojis_are_square_and_differ_at_22_pixels():
    emojis = [opened(emoji_png(card)) for card in [*map(str, Stock()), HIDDEN]]
    assert {(emoji.format, emoji.size) for emoji in emojis} == {("PNG", (128, 128))}
    assert len({emoji.resize((22, 22)).tobytes() for emoji in emojis}) == 53


def test_suits_differ_in_shape_as_well_as_colour():
    def ink(suit):
        picture = opened(emoji_png("A" + suit)).convert("L").resize((22, 22))
        return [level < 170 for level in picture.tobytes()]

    for one, other in combinations(map(ink, "♠♥♦♣"), 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) >= 4


@pytest.mark.parametrize(
    ("one", "other", "moves"),
    [
        ("5 9 4 K 2 3", "5 9 4 7 2 8", ["hit"]),
        ("10 A 9 K", "10 A 9 7", []),
        ("8 6 8 K 3 4", "8 6 8 2 3 9", ["split"]),
    ],
)
def test_games_that_differ_only_in_hidden_cards_give_the_same_bytes(one, other, moves):
    assert felt(one, *moves) == felt(other, *moves)


def test_all_that_a_player_may_see_changes_the_picture():
    pictures = [
        felt("10 A 9 7"),
        felt("10 A 8 7"),
        felt("10 A 9♣ 7"),
        felt("10 A 9 7", bet=200),
        felt("10 A 9 7", names=["Bob"]),
        felt("10 A 9 7", soft17="hit"),
        felt("10 A 9 7", payout="6:5"),
        felt("10 A 9 7", "insurance"),
        felt("10 A 9 7", "no insurance"),
        felt("10 A 9 7", "no insurance", "stand"),
        felt("10 A 9 7", "no insurance", "surrender"),
        felt("10 A 9 7 5", "no insurance", "hit"),
        felt("10 A 9 7 5", "no insurance", "double"),
    ]
    assert len(set(pictures)) == len(pictures)


def test_a_picture_leaves_no_trace_on_the_next():
    first = felt("5 9 4 7")
    felt("A 9 K 7")
    assert felt("5 9 4 7") == first


def test_a_full_table_is_a_jpeg_of_under_100_kb():
    data = felt("A 10 9 8 5 10 J A K 6 9 8 6 2 Q 7", "insurance", names=NAMES)
    assert opened(data).format == Image.registered_extensions()["." + FILENAME.split(".")[1]]
    assert len(data) < 100_000


@pytest.mark.parametrize("hands", [[1], [4], [1, 1], [1, 3, 2, 4, 1], [1] * 7, [4] * 7], ids=str)
def test_each_hand_fits_its_seat_and_no_seats_overlap(hands):
    view = table_of(hands)
    picture, places = opened(table_picture(view)), layout.places(view)
    assert [len(place.hands) for place in places] == hands
    for panel, rooms in ((place.panel, place.hands) for place in places):
        assert panel.left >= 0 and panel.right <= picture.width and panel.bottom <= picture.height
        for room in rooms:
            fan = layout.fan(8, room.width, layout.largest_card(view))
            assert panel.left <= room.left and room.right <= panel.right
            assert fan.width <= room.width and fan.height <= room.height
    for one, other in combinations((place.panel for place in places), 2):
        assert one.right <= other.left or one.bottom <= other.top


@pytest.mark.parametrize("room", [142, 200, 300])
def test_no_card_covers_the_rank_of_another(room):
    for count in range(2, 22):
        fan = layout.fan(count, room, 96)
        for (x, y), (next_x, next_y) in pairwise(fan.corners):
            assert next_y > y or next_x - x >= int(fan.card_width * INDEX_SHARE)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("$x$", "$x$"),
        ("=1+1", "=1+1"),
        ("Zoë Łoś", "Zoë Łoś"),
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Ελένη", "Ελένη"),
        ("Nguyễn", "Nguyễn"),
        ("Ｗｉｄｅ", "Wide"),
        ("🎲 Bob\n🎲", "Bob"),
        ("山田太郎 x", "Seat 1"),
        ("", "Seat 1"),
    ],
)
def test_a_name_is_reduced_to_what_the_font_can_draw(name, drawn):
    assert drawable_name(name, "Seat 1") == drawn


def test_the_font_has_each_letter_that_a_name_keeps():
    kept = {code for code in range(0x3000) if DRAWABLE.match(chr(code))}
    assert ord("й") in kept
    # The basic layout never builds a missing letter from others, so it draws the same box for each.
    font = ImageFont.FreeTypeFont(lettering.FONT, 20, layout_engine=ImageFont.Layout.BASIC)
    box = bytes(font.getmask("山"))
    assert bytes(font.getmask("田")) == box
    assert [chr(code) for code in kept if bytes(font.getmask(chr(code))) == box] == []


def test_the_font_comes_with_its_licence():
    assert "Bitstream Vera Fonts Copyright" in lettering.FONT.with_name("LICENSE").read_text()


@pytest.mark.parametrize(
    ("value", "words"), [("99999.5", "99,999.5"), ("999999", "999.99K"), ("-1250000", "−1.25M")]
)
def test_a_large_amount_is_shortened_but_never_rounded_up(value, words):
    assert amount(chips(value)) == words


def test_each_kind_of_cell_looks_different_on_the_strategy_chart():
    cells = ["H", "S", "P", "D", "Ds", "R", "Rs", "Rp"]
    pictures = {chart_picture(Chart((("16", (cell,) * 10),), (), ())) for cell in cells}
    assert len(pictures) == len(cells)


def test_a_name_on_the_bankroll_is_never_read_as_a_formula():
    points = [(NOON, chips(1000)), (NOON + 60, chips(900))]
    names = ["x", "$x$", r"$\frac{$", "=1+1", "山田太郎"]
    assert len({bankroll_picture(name, points, 0, "chips") for name in names}) == len(names)


@pytest.mark.parametrize("worths", [[0], [10_000] * 3, [0, CEILING], [CEILING, CEILING + 5]])
def test_a_flat_or_a_huge_bankroll_still_shows_its_line(worths):
    points = [(NOON + 86_400 * day, worth) for day, worth in enumerate(worths)]
    plot = opened(bankroll_picture("Alice", points, 0, "chips")).crop((300, 115, 650, 385))
    gold = (0xF6, 0xCD, 0x61)
    assert gold in {colour for _, colour in plot.getcolors(1 << 16)}


@pytest.mark.parametrize(
    ("worths", "levels"),
    [
        ([0], [0, 1, 2]),
        ([1000], [998, 999, 1000, 1001, 1002]),
        ([1000, 1100], [1000, 1050, 1100]),
        ([1000, 1400], [1000, 1100, 1200, 1300, 1400]),
        ([1000, 1401], [1000, 1200, 1400, 1600]),
        ([150, 1250], [0, 500, 1000, 1500]),
    ],
)
def test_the_grid_of_a_bankroll_is_at_round_amounts(worths, levels):
    assert bankroll._levels(list(map(chips, worths))) == list(map(chips, levels))


def test_a_few_grid_lines_enclose_any_bankroll():
    random = Random(1)
    for _ in range(2000):
        low, span = (random.randrange(10 ** random.randrange(14)) for _ in range(2))
        levels = bankroll._levels([low, low + span])
        assert 0 <= levels[0] <= low and low + span <= levels[-1]
        assert 3 <= len(levels) <= 6


def test_a_bankroll_is_green_where_it_is_above_its_start_and_red_where_below():
    points = [(NOON + n, chips(worth)) for n, worth in enumerate([200, 400, 400, 0, 0])]
    picture = opened(bankroll_picture("Alice", points, 0, "chips"))
    above, below = bankroll._TOP + 90, bankroll._BOTTOM - 90
    gain, loss = picture.getpixel((300, above)), picture.getpixel((620, below))
    night, gold = map(ImageColor.getrgb, (palette.NIGHT, palette.GOLD))
    assert gain[1] > gain[0] + 30 and gain[1] > night[1] + 30
    assert loss[0] > loss[1] + 30
    assert picture.getpixel((300, below)) == picture.getpixel((620, above)) == night
    assert picture.getpixel((300, bankroll._TOP)) == gold
    assert picture.getpixel((620, bankroll._BOTTOM)) == gold
