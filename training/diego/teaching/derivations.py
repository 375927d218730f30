"""Every way to join a short card's tokens so that it has a given value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from emptyseat.engine.diego.expression import evaluate
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.operations import OPERANDS, operate
from emptyseat.models.diego.reader.parser import tree_of
from emptyseat.models.diego.reader.stack import SLOT, Phrase, Stack
from emptyseat.models.diego.reader.tokens import Token
from emptyseat.training.diego.generator.marks import Join

NewPhrase = tuple[str, Phrase]
"""An operation, and the words that ask for it."""
Joins = tuple[tuple[int, Join], ...]
_MOST_STEPS, _MOST_OPERANDS = 3000, 3
# A longer card has too many ways to be right by chance.
_MOST_TOKENS_TO_INVENT = 8


class Derivations:
    def __init__(self, phrases: Mapping[str, Iterable[str]]) -> None:
        self._operations: dict[Phrase, list[str]] = defaultdict(list)
        for operation in OPERANDS:
            for phrase in phrases.get(operation, ()):
                self.add((operation, tuple(phrase.split())))

    def add(self, new: NewPhrase) -> None:
        self._operations[new[1]].append(new[0])

    def of(
        self, tokens: Sequence[Token], value: Fraction, may_invent: bool
    ) -> Iterator[tuple[Joins, NewPhrase | None]]:
        """By known phrases, and with `may_invent`, by one new one too. Late joins come first."""
        may_invent = may_invent and len(tokens) <= _MOST_TOKENS_TO_INVENT
        ways: list[tuple[Stack, Joins, NewPhrase | None]] = [(Stack(), (), None)]
        for _ in range(_MOST_STEPS):
            if not ways:
                return
            stack, joins, new = ways.pop()
            if _is_worth(stack, len(tokens), value):
                yield joins, new
                continue
            for join, phrase, is_known in reversed(list(self._joins(stack, may_invent and not new))):
                spans = stack.spans(join.operands) or []
                try:
                    meaning = operate(join.operation, [span.meaning for span in spans])[0]
                except InputError:
                    continue
                after = stack.joined(spans[0], join.lead, meaning)
                ways.append(
                    (after, (*joins, (stack.at, join)), new if is_known else (join.operation, phrase))
                )
            if stack.at < len(tokens):
                ways.append((stack.shifted(tokens[stack.at]), joins, new))

    def _joins(self, stack: Stack, may_invent: bool) -> Iterator[tuple[Join, Phrase, bool]]:
        for count in range(1, _MOST_OPERANDS + 1):
            spans = stack.spans(count)
            for lead in range(len(spans[0].before) + 1) if spans else ():
                phrase = stack.phrase(spans or [], lead)
                known = self._operations.get(phrase, [])
                is_free = may_invent and phrase != (SLOT,)
                for operation in _TAKING[count] if is_free else known:
                    # With no word of its own, a new phrase can only be another order of a quantity's words.
                    if operation in known or len(phrase) > count or operation.split()[0] in _OF_QUANTITIES:
                        yield Join(operation, count, lead, False), phrase, operation in known


_TAKING = {
    count: [name for name in OPERANDS if count in OPERANDS[name]] for count in range(1, _MOST_OPERANDS + 1)
}
_OF_QUANTITIES = ("add_on", "units_first", "scaled", "counted", "gathered")


def _is_worth(stack: Stack, tokens: int, value: Fraction) -> bool:
    meaning = stack.whole(tokens)
    try:
        return meaning is not None and evaluate(tree_of(meaning)) == value
    except InputError:
        return False
