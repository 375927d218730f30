"""What the matcher knows: the names of things, the kinds that they belong to, and what is a word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from emptyseat.engine.dekalko.answers.words import joined, normalise, singulars

LOCALES = ("en", "fr")

Names = Mapping[str, tuple[str, ...]]
"""By locale, the usual name first."""
Role = Literal["name", "family", "class"]
Frequency = Callable[[str, str], float]
"""Of a word without accents in a locale, as a share of all text. It is 0 for what is not a word."""


@dataclass(frozen=True)
class Kind:
    """Things that go together. `members` are the ids of things and of other kinds.

    The role says what the kind's own name is worth, as an answer for a member:
    - `name`: it is right (`car` for a police car), and the other members are close;
    - `family`: it is close (`bird` for an owl), and so are the other members;
    - `class`: it is close (`animal` for an owl), and the other members are wrong.
    """

    names: Names
    role: Role
    members: tuple[str, ...]


def key_of(name: str) -> str:
    return joined(normalise(name))


class Spellings:
    """Names by key: what is left of one without its case, accents, article and spaces."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        self.by_locale: dict[str, dict[str, str]] = {locale: {} for locale in LOCALES}
        self._plurals: dict[str, set[str]] = defaultdict(set)
        for locale, name in names:
            if spelt := normalise(name):
                self.by_locale[locale][joined(spelt)] = spelt
                for singular in singulars(spelt) - {spelt}:
                    self._plurals[joined(singular)].add(joined(spelt))

    def __contains__(self, key: str) -> bool:
        return any(key in keys for keys in self.by_locale.values())

    def plurals_of(self, key: str) -> set[str]:
        """The names that are only ever said in the plural, such as `scissors` for `scissor`."""
        return self._plurals.get(key, set())


class Lexicon:
    """`things` and `kinds` are by id. An id that is in both is a thing with sorts of its own, such as `bird`.

    `false_compounds` look like a sort of something and are not (`sea cucumber`). `homophones` are, by locale,
    real words that are said exactly as a name is.
    """

    def __init__(
        self,
        things: Mapping[str, Names],
        kinds: Mapping[str, Kind],
        false_compounds: Iterable[str],
        homophones: Mapping[str, Iterable[tuple[str, str]]],
        frequency: Frequency,
    ) -> None:
        self.frequency = frequency
        self._kinds = kinds
        self._parents: dict[str, list[str]] = defaultdict(list)
        for kind_id, kind in kinds.items():
            for member in kind.members:
                self._parents[member].append(kind_id)
        self._keys: dict[str, set[str]] = defaultdict(set)
        self._meanings: dict[tuple[str, str], list[tuple[bool, str]]] = defaultdict(list)
        spelt = [(locale, compound) for compound in false_compounds for locale in LOCALES]
        for thing, names in [*things.items(), *((kind_id, kind.names) for kind_id, kind in kinds.items())]:
            for locale, in_locale in names.items():
                for rank, name in enumerate(in_locale):
                    key = key_of(name)
                    self._keys[thing].add(key)
                    self._meanings[locale, key].append((rank == 0, thing))
                    spelt.append((locale, name))
        self.spellings = Spellings(spelt)
        self.homophones: dict[tuple[str, str], set[str]] = defaultdict(set)
        for locale, pairs in homophones.items():
            for word, name in pairs:
                self.homophones[locale, key_of(word)].add(key_of(name))

    def thing_named(self, key: str, locale: str) -> str | None:
        """The thing whose usual name this is or, failing that, the only one that has the name."""
        meanings = self._meanings.get((locale, key), [])
        usual = [thing for is_usual, thing in meanings if is_usual]
        named = {thing for _, thing in meanings}
        widest = {thing for thing in named if named.isdisjoint(self.kinds_of(thing))}
        return usual[0] if usual else widest.pop() if len(widest) == 1 else None

    def things_named(self, key: str, locale: str) -> set[str]:
        return {thing for _, thing in self._meanings.get((locale, key), ())}

    def own_names(self, thing: str) -> set[str]:
        """Its names, and those of its sorts: a `taxi` is right for a car."""
        return self._names_of([thing, *self._sorts(thing)])

    def everyday_names(self, thing: str) -> set[str]:
        kinds = (self._kinds[kind] for kind in self.kinds_of(thing, "name"))
        return {key_of(name) for kind in kinds for names in kind.names.values() for name in names}

    def general_names(self, thing: str) -> set[str]:
        return self._names_of(self.kinds_of(thing))

    def close_names(self, thing: str) -> set[str]:
        """The names of every kind that it belongs to, and of its cousins."""
        families = [thing, *self.kinds_of(thing, "name", "family")]
        return self.general_names(thing) | self._names_of(set().union(*map(self.members, families)))

    def kinds_of(self, thing: str, *roles: Role) -> set[str]:
        """All that it belongs to, however far up. With `roles`, only through kinds that have one of them."""
        parents = [
            kind for kind in self._parents.get(thing, ()) if not roles or self._kinds[kind].role in roles
        ]
        return {*parents, *(kind for parent in parents for kind in self.kinds_of(parent, *roles))}

    def members(self, kind: str) -> set[str]:
        """All that belongs to it, however far down."""
        direct = self._kinds[kind].members if kind in self._kinds else ()
        return {*direct, *(member for each in direct for member in self.members(each))}

    def _sorts(self, thing: str) -> set[str]:
        """A family within a family has shapes of its own: a `penguin` is only close for a garden bird."""
        if thing not in self._kinds:
            return set()
        if self._kinds[thing].role == "class":
            return self.members(thing)
        kinds = self._kinds
        direct = [each for each in kinds[thing].members if each not in kinds or kinds[each].role == "name"]
        return {*direct, *(sort for each in direct for sort in self._sorts(each))}

    def _names_of(self, things: Iterable[str]) -> set[str]:
        return {key for thing in things for key in self._keys.get(thing, ())}
