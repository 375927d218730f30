"""People's text files, in the encodings that editors, shells and spreadsheets save French and English in."""

import contextlib
import io
import re
import zlib
from typing import BinaryIO

from charset_normalizer import from_bytes

UNDECODED = re.compile("[\udc80-\udcff]")
"""What `open_text` gives for a byte that does not fit the encoding of the file's start."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
_SAMPLE_BYTES = 1 << 20


def decode(content: bytes) -> str:
    return content.decode(_encoding_of(content), errors="replace").removeprefix("\ufeff")


def open_text(file: BinaryIO) -> io.TextIOWrapper:
    """Streams a file of any size. A UTF-8 byte-order mark is left for the caller."""
    sample = bytearray()
    with contextlib.suppress(EOFError, OSError, zlib.error):  # the caller meets the damage where it is
        while len(sample) < _SAMPLE_BYTES and (more := file.read(1 << 10)):
            sample += more
    if len(sample) >= _SAMPLE_BYTES:
        while sample[-1:] >= b"\x80":  # end on a whole character
            del sample[-4:]
    file.seek(0)
    return io.TextIOWrapper(file, _encoding_of(bytes(sample)), errors="surrogateescape")


def _encoding_of(content: bytes) -> str:
    # Cards and lists of names are not prose: none is too messy to be text, and no language is looked for.
    fitting = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, language_threshold=2)
    return min(fitting, key=lambda match: match.encoding != "utf_8").encoding
