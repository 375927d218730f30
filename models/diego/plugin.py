"""A user's function `check(a, b, locale)` as a checker."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

from emptyseat.data.diego.checker_folder import BUILT_IN
from emptyseat.engine.diego.expression import quote
from emptyseat.engine.errors import InputError, UnreadableCardError
from emptyseat.models.diego.checker import Checker, LearnedVerdict, read_compatible
from emptyseat.models.plugins import Plugin


class PluginChecker(Checker):
    """The function gives every verdict. It reads no values, so those shown are the shipped checker's."""

    def __init__(self, plugin: Plugin) -> None:
        super().__init__(read_compatible(BUILT_IN))
        self.name, self.fingerprint = plugin.title, plugin.sha256 or plugin.name
        self._probability = lru_cache(32_768)(partial(plugin_probability, plugin))

    def check(self, a: str, b: str, locale: str | None = "fr") -> LearnedVerdict:
        readings = super().check(a, b, locale)
        probability = self._probability(a, b, locale or "fr")
        if probability is None:
            raise UnreadableCardError("unreadable_card", f"{self.name} refuses {quote(a)} with {quote(b)}.")
        return replace(readings, same_family=probability > 0.5, probability=probability)

    def families(self, cards: Iterable[str], locale: str) -> dict[str, int]:
        """Each card joins the first family whose first card the function pairs it with."""
        firsts: list[str] = []
        families = {}
        for card in sorted(set(cards)):
            matches = (n for n, one in enumerate(firsts) if (self._probability(card, one, locale) or 0) > 0.5)
            families[card] = next(matches, len(firsts))
            if families[card] == len(firsts):
                firsts.append(card)
        return families


def plugin_probability(plugin: Plugin, a: str, b: str, locale: str) -> float | None:
    """The probability that the cards are of one family, or None for a refusal."""
    answer = plugin(a, b, locale)
    if answer is None:
        return None
    try:
        probability = float(answer)
    except (TypeError, ValueError):
        probability = -1
    if not 0 <= probability <= 1:
        wanted = f"{plugin.name} must return a probability, True, False or None"
        raise InputError("bad_model", f"{wanted}, but gave {answer!r:.60} for {quote(a)} and {quote(b)}.")
    return probability
