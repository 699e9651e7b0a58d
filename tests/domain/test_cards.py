import pytest

from domain import Card, CardSet, Face, Hand, OutOfCards, Rank, Stock, Suit
from domain.cards import pack, parse_cards, unpack
from domain.errors import UnknownCard
from tests.support.cards import cards, hand


def test_there_are_thirteen_ranks_though_four_are_worth_ten():
    assert " ".join(rank.display for rank in Rank) == "A 2 3 4 5 6 7 8 9 10 J Q K"
    assert [rank.value for rank in Rank] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
    assert Card(Rank.KING, Suit.CLUBS).rank_value == 10


def test_a_flipped_card_is_still_the_same_card():
    card, same = Card(Rank.ACE, Suit.SPADES), Card(Rank.ACE, Suit.SPADES)
    card.flip()
    assert card.face is Face.DOWN
    assert card == same and hash(card) == hash(same)
    card.flip()
    assert card.face is Face.UP


@pytest.mark.parametrize(
    "parts",
    [(15, "stars"), (Suit.HEARTS, Rank.ACE), (Rank.ACE, "♥"), (Rank.ACE, Suit.HEARTS, True)],
)
def test_a_bad_card_is_refused_when_it_is_made(parts):
    with pytest.raises(TypeError, match=r"as in Card\(Rank.ACE, Suit.HEARTS\)"):
        Card(*parts)


@pytest.mark.parametrize("kind", [Hand, Stock])
def test_text_in_place_of_a_card_is_refused(kind):
    with pytest.raises(TypeError, match="'AS' is not a Card"):
        kind(["AS"])


@pytest.mark.parametrize("thing", ["AS", 15, []])
def test_a_set_that_holds_anything_but_cards_is_not_valid(thing):
    assert not CardSet([Card.parse("KH"), thing]).is_valid


def test_cards_differ_by_rank_and_by_suit():
    assert Card.parse("KS") != Card.parse("QS") != Card.parse("QH")


@pytest.mark.parametrize("name", ["rank", "suit"])
def test_rank_and_suit_are_fixed(name):
    with pytest.raises(AttributeError):
        setattr(Card.parse("AS"), name, None)


@pytest.mark.parametrize("text", ["10♥", "10h", "TH", "th", " 10H ", "10♥\ufe0f"])
def test_a_card_reads_as_people_type_it(text):
    assert str(Card.parse(text)) == "10♥"


@pytest.mark.parametrize("text", ["", "A", "♠", "1S", "11H", "AX", "SA"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(UnknownCard):
        Card.parse(text)


def test_cards_are_parted_by_spaces_or_commas():
    assert str(CardSet(parse_cards("AS, 9h,KD  7c"))) == "A♠ 9♥ K♦ 7♣"


def test_the_letters_of_stored_cards_never_change():
    assert pack(cards("A♠ K♠ A♥ K♥ A♦ K♣")) == "amnzAZ"
    assert unpack(pack(Stock())) == list(Stock())


@pytest.mark.parametrize(
    ("text", "value", "is_soft"),
    [
        ("", 0, False),
        ("K 7", 17, False),
        ("A 6", 17, True),
        ("A 6 K", 17, False),
        ("A A", 12, True),
        ("A A 9", 21, True),
        ("A A 10", 12, False),
        ("K Q A A", 22, False),
    ],
)
def test_one_ace_counts_as_eleven_when_that_does_not_bust(text, value, is_soft):
    held = hand(text)
    assert (held.value, held.is_soft, held.is_busted) == (value, is_soft, value == 22)
    assert held.value_equals(value) and not held.value_equals(value + 10)


def test_a_natural_is_21_on_two_cards_that_were_not_split():
    assert hand("A K").has_blackjack
    assert not hand("7 7 7").has_blackjack
    assert not Hand(cards("A K"), is_split=True).has_blackjack


@pytest.mark.parametrize(
    ("winner", "loser"), [("K Q", "K 9"), ("A K", "7 7 7"), ("7 7 7", "K Q"), ("2 2", "K Q 2")]
)
def test_the_better_hand_beats_the_worse(winner, loser):
    winner, loser = hand(winner), hand(loser)
    assert winner.beats(loser) and winner > loser and loser < winner
    assert not (loser.beats(winner) or loser > winner or winner < loser or winner.pushes(loser))
    assert winner >= loser and loser <= winner and not (winner <= loser or loser >= winner)


@pytest.mark.parametrize(("one", "other"), [("K 8", "A 7"), ("A K", "A Q"), ("7 7 7", "K 5 6")])
def test_equal_hands_push(one, other):
    assert hand(one).pushes(hand(other)) and not hand(one).beats(hand(other))
    assert hand(one) <= hand(other) and hand(one) >= hand(other)


def test_a_bust_neither_beats_nor_pushes_another():
    assert not hand("K Q 2").beats(hand("K Q 5"))
    assert not hand("K Q 2").pushes(hand("K Q 2"))


@pytest.mark.parametrize("kind", [Hand, Stock])
def test_a_set_is_valid_while_its_decks_can_hold_its_cards(kind):
    assert isinstance(kind(), CardSet)
    assert kind(cards("A♠ A♥")).is_valid
    assert not kind(cards("A♠ A♠")).is_valid
    assert kind(cards("A♠ A♠"), decks=2).is_valid


@pytest.mark.parametrize("decks", [1, 6])
def test_a_new_stock_is_complete_until_a_card_is_drawn(decks):
    stock = Stock(decks=decks)
    assert stock.is_complete and len(stock) == 52 * decks and len(set(stock)) == 52
    assert str(stock.draw()) == "A♠"
    assert stock.is_valid and not stock.is_complete


def test_52_cards_with_one_twice_are_no_complete_deck():
    assert not Stock([*list(Stock())[1:], Card.parse("K♣")]).is_complete


def test_no_two_stocks_share_a_card_object():
    shoe = Stock(decks=2)
    everything = [*shoe, *Stock(shoe), *Stock()]
    assert len(set(map(id, everything))) == len(everything)


def test_an_empty_stock_says_so():
    with pytest.raises(OutOfCards, match="never refills or reshuffles"):
        Stock([]).draw()
