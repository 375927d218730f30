"""Names of things, from WordNet's nouns and from CLDR's emoji annotations."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from emptyseat.data.dekalko.vocabulary import vocabulary
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.prompts import plain_label

# WordNet's files of animals, artefacts, body parts, food, natural objects and plants.
_CONCRETE_NOUNS = {"05", "06", "08", "13", "17", "20"}


@dataclass
class WordLists:
    things: set[str] = field(default_factory=set)  # nouns whose commonest sense can be seen
    english: set[str] = field(default_factory=set)  # every word, the things included
    keywords: set[str] = field(default_factory=set)  # the English ones of emoji
    french: set[str] = field(default_factory=set)
    translations: dict[str, str] = field(default_factory=dict)  # from French


def read_word_lists(sources: Sequence[Path]) -> WordLists:
    lists = WordLists()
    for source in sources:
        if (source / "data.noun").is_file():
            _add_nouns(lists, source)
        elif (source / "fr.xml").is_file():
            _add_emoji_words(lists, source)
        else:
            raise InputError("bad_words", f"{source} is neither WordNet's folder nor CLDR's annotations.")
    lists.translations |= {plain_label(word.fr): plain_label(word.en) for word in vocabulary()}
    lists.english |= {*lists.keywords, *lists.translations.values()}
    lists.french |= set(lists.translations)
    return lists


def _add_nouns(lists: WordLists, folder: Path) -> None:
    def rows(name: str) -> list[list[str]]:
        lines = (folder / name).read_text(encoding="utf-8").splitlines()
        return [line.split() for line in lines if not line.startswith(" ")]

    concrete = {sense[0] for sense in rows("data.noun") if sense[1] in _CONCRETE_NOUNS and sense[4].islower()}
    for noun, _, count, *rest in rows("index.noun"):
        lists.english.add(plain_label(noun))
        if rest[-int(count)] in concrete:  # a row ends with its senses, commonest first
            lists.things.add(plain_label(noun))


def _add_emoji_words(lists: WordLists, folder: Path) -> None:
    (names, keywords), (french_names, french_keywords) = (
        _emoji_words(folder / file) for file in ("en.xml", "fr.xml")
    )
    lists.translations |= {french_names[emoji]: names[emoji] for emoji in names if emoji in french_names}
    lists.keywords |= keywords
    lists.french |= french_keywords


def _emoji_words(file: Path) -> tuple[dict[str, str], set[str]]:
    """Each emoji's name, and all their keywords."""
    names, keywords = {}, set()
    for note in ElementTree.parse(file).iter("annotation"):
        if note.attrib["cp"] < "\U0001f300" or not note.text:
            continue
        if note.get("type") == "tts":
            names[note.attrib["cp"]] = plain_label(note.text)
        else:
            keywords |= {plain_label(word) for word in note.text.split("|")}
    return names, keywords
