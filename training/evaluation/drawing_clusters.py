"""Which photo a drawing was made from, and by which hand: its row says so, or its file's name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from emptyseat.data.dekalko.drawing_sets import Entry
from emptyseat.engine.errors import InputError

_NUMBERED = re.compile(r"^(.+)-\d+\.\w+$")  # as in Sketchy: cat/<photo>-<n>.png


class DrawingClusters:
    """`photo` and `hand` are regular expressions, to look for in a drawing's place: `cat/ana_2.png`."""

    def __init__(self, photo: str | None = None, hand: str | None = None) -> None:
        given = {way: text for way, text in (("photo", photo), ("hand", hand)) if text is not None}
        self._patterns = {"photo": _NUMBERED} | {way: _compiled(way, text) for way, text in given.items()}
        self._given = {way for way, text in given.items() if text}
        self._in_rows: set[str] = set()
        self._in_names: defaultdict[str, set[str]] = defaultdict(set)

    def of(self, entry: Entry) -> dict[str, str]:
        return self._from_name(entry) | dict(entry.clusters)

    def noting(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """For the first pass, after which `ways` is known."""
        for entry in entries:
            self._in_rows.update(entry.clusters)
            for way, name in self._from_name(entry).items():
                self._in_names[way].add(name)
            yield entry

    @property
    def ways(self) -> set[str]:
        # `cat/cat-1.png` and `cat/cat-2.png` are only numbered: photos need a folder with several names.
        photos = self._in_names["photo"]
        has_photos = len(photos) > len({name.rpartition("/")[0] for name in photos})
        return self._in_rows | self._given | ({"photo"} if has_photos else set())

    @property
    def warnings(self) -> list[str]:
        unmatched = sorted(way for way in self._given if not self._in_names[way])
        return [f"--{way} is found in no file's name." for way in unmatched]

    def _from_name(self, entry: Entry) -> dict[str, str]:
        matches = {way: pattern.search(entry.where) for way, pattern in self._patterns.items()}
        names = {way: match[min(1, match.re.groups)] for way, match in matches.items() if match}
        return {way: name for way, name in names.items() if name}


def _compiled(way: str, text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise InputError("bad_option", f"--{way} is not a regular expression: {error}.") from error
