"""What a user's pairs teach: new words, new phrases, and a tree for each card. Nobody tags anything.

Where one card of a true pair has a known value, the other must be read so that it has the same. So
`einundzwanzig = 21`, among other pairs, teaches three words and the order in which they join.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from emptyseat.data.diego.checker_folder import StoredChecker
from emptyseat.data.diego.pair_files import Pair
from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import MAX_LENGTH, Tree
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import SURE, Candidate, Checker
from emptyseat.models.diego.reader.operations import ACTIONS
from emptyseat.models.diego.reader.pieces import Piece, pieces_of
from emptyseat.models.diego.reader.tags import NUMBER_TAGS, TAGS, WORD
from emptyseat.models.diego.reader.tokens import Sense, Token, tokens_of
from emptyseat.training.diego.examples import ParsedCard, replayed
from emptyseat.training.diego.teaching.derivations import Derivations, NewPhrase
from emptyseat.training.diego.teaching.word_parts import cut_up, number_words_in

_ROUNDS, _CARDS_A_WORD = 8, 8
# A new phrase with no new word in it must explain this many cards: one row may be a mistake.
_LEAST_CARDS_FOR_AN_ORDER = 3


@dataclass
class Lesson:
    """`words` has the tag of every word taught so far, and `taught` the tree of each newly read card."""

    words: dict[str, str] = field(default_factory=dict)
    taught: list[ParsedCard] = field(default_factory=list)


@dataclass(frozen=True)
class _Card:
    pieces: list[Piece]
    locale: str
    value: Fraction
    partner: Tree


@dataclass(frozen=True)
class _Guess:
    """What would explain a card: a new word's tag, a new phrase, or both."""

    word: str = ""
    tag: str = WORD
    phrase: NewPhrase | None = None

    def rank(self) -> tuple[int, int, int]:
        """The simplest comes first."""
        operation, words = self.phrase or (ACTIONS[0], ())
        return ACTIONS.index(operation), len(words), TAGS.index(self.tag)


def lesson_of(pairs: Sequence[Pair], start: StoredChecker) -> Lesson:
    if not pairs:
        return Lesson(dict(start.own_words))
    return _Pupil(start).learn(pairs)


class _Pupil:
    def __init__(self, start: StoredChecker) -> None:
        self._checker = Checker(start)
        self._derivations = Derivations(start.phrases)
        self._lesson = Lesson(dict(start.own_words))

    def learn(self, pairs: Sequence[Pair]) -> Lesson:
        waiting = list({(card.locale, *card.pieces): card for card in self._unread_cards(pairs)}.values())
        evidence = [
            ([piece.text.lower() for piece in card.pieces if self._is_new(piece)], card.value, card.partner)
            for card in waiting
        ]
        self._lesson.words = number_words_in(evidence) | self._lesson.words
        waiting = [card for card in waiting if not self._explain(card)]
        for _ in range(_ROUNDS):
            if not self._adopt([set(self._guesses(card)) for card in self._most_useful(waiting)]):
                break
            waiting = [card for card in waiting if not self._explain(card)]
        return self._lesson

    def _unread_cards(self, pairs: Sequence[Pair]) -> Iterator[_Card]:
        """Each card whose partner has one sure value, which the checker does not yet give it."""
        for pair in filter(lambda pair: pair.same, pairs):
            exact = [_exact(card, pair.locale) for card in (pair.a, pair.b)]
            learned = [self._learned(card, pair.locale) for card in (pair.a, pair.b)]
            for text, index in ((pair.a, 0), (pair.b, 1)):
                own = exact[index] or learned[index]
                partner = exact[1 - index] or (None if own else learned[1 - index])
                # The referee's word counts first: a pair that it knows to be false is a mistake in the file.
                if (
                    exact[index]
                    or not partner
                    or (own and own.value == partner.value)
                    or len(text) > MAX_LENGTH
                ):
                    continue
                if isinstance(partner.value, Fraction) and (pieces := pieces_of(text)):
                    yield _Card(pieces, pair.locale, partner.value, partner.tree)

    def _learned(self, card: str, locale: str) -> Candidate | None:
        """A card with a new word is not sure, even where that word passes for a slip."""
        with suppress(InputError):
            best = self._checker.read(card, locale)[0]
            if best.probability >= SURE and not any(map(self._is_new, pieces_of(card))):
                return best
        return None

    def _is_new(self, piece: Piece) -> bool:
        return (
            piece.text.isalpha()
            and len(piece.text) > 1
            and not self._checker.reader.vocabulary.is_sure_of(piece.text)
        )

    def _parts(self, card: _Card) -> list[tuple[Piece, Sense | None]]:
        """Its pieces, with compounds cut up. A word that is still unknown has no sense."""
        pieces: list[Piece] = []
        senses: dict[int, Sense | None] = {}
        for piece in card.pieces:
            for index, word in enumerate(
                cut_up(piece.text.lower(), self._lesson.words) if self._is_new(piece) else [""]
            ):
                if word:
                    tag = self._lesson.words.get(word)
                    senses[len(pieces)] = Sense(tag, word * (tag == WORD)) if tag else None
                pieces.append(piece._replace(text=word or piece.text, spaced=piece.spaced or index > 0))
        reader = self._checker.reader
        for at, (piece, row) in enumerate(zip(pieces, reader.tagger(pieces, card.locale), strict=True)):
            if at not in senses:
                choices = reader.vocabulary.choices(piece, row)
                senses[at] = max(choices, key=choices.__getitem__, default=Sense("unknown"))
        return [(piece, senses[at]) for at, piece in enumerate(pieces)]

    def _explain(self, card: _Card) -> bool:
        parts = self._parts(card)
        tokens = _tokens(parts) if all(sense for _, sense in parts) else []
        for joins, _ in self._derivations.of(tokens, card.value, may_invent=False):
            self._lesson.taught.append(replayed(tokens, joins))
            return True
        return False

    def _most_useful(self, cards: Sequence[_Card]) -> list[_Card]:
        """For each unknown word, its few shortest cards. A card with two waits until one is settled."""
        by_word = defaultdict(list)
        for parts, card in sorted(((self._parts(card), card) for card in cards), key=lambda one: len(one[0])):
            by_word[_unknown_words(parts)].append(card)
        return [card for words, own in by_word.items() if len(words) < 2 for card in own[:_CARDS_A_WORD]]

    def _guesses(self, card: _Card) -> Iterator[_Guess]:
        parts = self._parts(card)
        (word,) = _unknown_words(parts) or ("",)
        for tag in (*NUMBER_TAGS, WORD) if word else (WORD,):
            tokens = _tokens(parts, Sense(tag, word * (tag == WORD)))
            for _, phrase in self._derivations.of(tokens, card.value, may_invent=tag == WORD):
                yield _Guess(word, tag, phrase)

    def _adopt(self, guesses_by_card: list[set[_Guess]]) -> bool:
        """The guess that explains most cards, then the best for those that are left. Says whether any was."""
        adopted = False
        while votes := Counter(guess for guesses in guesses_by_card for guess in guesses):
            best = min(votes, key=lambda guess: (-votes[guess], guess.rank(), repr(guess)))
            if not best.word and votes[best] < _LEAST_CARDS_FOR_AN_ORDER:
                guesses_by_card = [guesses - {best} for guesses in guesses_by_card]
                continue
            if best.word:
                self._lesson.words[best.word] = best.tag
            if best.phrase:
                self._derivations.add(best.phrase)
            adopted = True
            # Cards that share a word with it are looked at again, in its light.
            guesses_by_card = [
                guesses
                for guesses in guesses_by_card
                if best not in guesses
                and not any(guess.word and guess.word == best.word for guess in guesses)
            ]
        return adopted


def _unknown_words(parts: Sequence[tuple[Piece, Sense | None]]) -> frozenset[str]:
    return frozenset(piece.text for piece, sense in parts if not sense)


def _exact(card: str, locale: str) -> Candidate | None:
    with suppress(InputError):
        reading = referee.read(card, locale)
        return Candidate(reading.tree, reading.value, 1)
    return None


def _tokens(parts: Sequence[tuple[Piece, Sense | None]], unknown: Sense = Sense("unknown")) -> list[Token]:  # noqa: B008
    with suppress(InputError):
        return tokens_of([piece for piece, _ in parts], [sense or unknown for _, sense in parts])
    return []
