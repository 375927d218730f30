"""One request past each limit of the model routes."""

import base64
import json
import struct
import zlib

from emptyseat.service.dekalko.examples import FISH_PNG, HOUSE

GUESS, CHECK = "/v1/dekalko/guess", "/v1/diego/check"


def png_that_claims(width, height):
    png = bytearray(base64.b64decode(FISH_PNG))
    png[16:24] = struct.pack(">II", width, height)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    return base64.b64encode(png).decode()


def oversized_requests():
    """By limit: the path, the body, and the status and code of the refusal."""
    written = {
        "points": (GUESS, {"strokes": [[[1] * 60_000] * 2]}, "too_many_points"),
        "strokes": (GUESS, {"strokes": [[[1], [1]]] * 3_000}, "too_many_strokes"),
        "labels": (GUESS, {"strokes": HOUSE, "labels": ["cat"] * 50_000}, "invalid_request"),
        "pixels": (GUESS, {"image": png_that_claims(60_000, 60_000)}, "too_many_pixels"),
        "pairs": (f"{CHECK}/batch", {"pairs": [{"a": "1", "b": "1"}] * 10_000}, "invalid_request"),
        "card length": (CHECK, {"a": "7" * 1_000_000, "b": "1"}, "card_too_long"),
        "nesting": (CHECK, {"a": "(" * 99 + "1" + ")" * 99, "b": "1"}, "nested_too_deep"),
        "exponent": (CHECK, {"a": "9^9^9", "b": "1"}, "exponent_too_large"),
    }
    return {
        "body size": (GUESS, b" " * 25_000_000, 413, "body_too_large"),
        "JSON values": (GUESS, b"[" + b"[]," * 7_000_000 + b"[]]", 413, "too_many_values"),
        **{
            name: (path, json.dumps(body).encode(), 422, code) for name, (path, body, code) in written.items()
        },
    }
