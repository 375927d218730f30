"""Tells a JPEG that lacks only its end marker, as some cameras write them, from one that is cut short."""

import re
from collections.abc import Callable
from itertools import product

END = b"\xff\xd9"
_SEGMENT = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_START_OF_SCAN = 0xDA
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_NOISE = bytes(range(1, 255, 2)) * 4


def with_its_end(content: bytes, components: int, pixels_of: Callable[[bytes], object]) -> bytes | None:
    """The mended file, or None if more is missing.

    A decoder makes up what is missing before an end marker, and says nothing. But it reads past the last
    byte only if the picture is not whole, and then noise put there changes the pixels.
    """
    content = content.rstrip(b"\xff")
    if not _has_every_scan(content, components):
        return None
    restarts = len(_RESTART.findall(content, content.rfind(bytes([0xFF, _START_OF_SCAN]))))
    noise = _NOISE + bytes([0xFF, 0xD0 + restarts % 8]) + _NOISE  # the file may stop where a restart is due
    return content + END if pixels_of(content + END) == pixels_of(content + noise + END) else None


def _has_every_scan(content: bytes, components: int) -> bool:
    """A progressive file may be cut between two scans. Each component has 64 coefficients to finish."""
    finished: set[tuple[int, int]] = set()
    place = 0
    while marker := _SEGMENT.search(content, place):
        place = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        if marker[0][1] == _START_OF_SCAN and place <= len(content):
            first, last, bits = content[place - 3 : place]
            if bits & 0x0F == 0:
                finished.update(product(content[marker.end() + 3 : place - 3 : 2], range(first, last + 1)))
    return len(finished) >= 64 * components
