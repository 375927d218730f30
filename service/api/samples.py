"""Input for the examples in the OpenAPI document."""

from typing import Any

from fastapi import Body

FISH_PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAGAAAAAwAQMAAADU2O2MAAAABlBMVEX////mbhQZCe04AAAAAXRSTlMAQObYZgAAALpJREFUeNq9"
    "0bFNA1EQhOHv9hB2gGQiRGaXQAkuxZ1wpTmgAEp4EBIROjh5CO4snXEMk/16O293Z/k/rfINduiSHKFhm2RE14oDetyjT5I0tq08"
    "gOepYptMprRyAL0eMmnYpFU3d96/UGU3td+jP2+SJB9Jq7vzCTyhLtOuUevF+LXE0j0uQFvCwnO6+mDWCTXO8LV8yUCdZ2hHKjMc"
    "3+F1Wk6f9iuDKdqR4Tq3iwmrm6w/8Ybc3Oev9AOHQGZr/LS+YAAAAABJRU5ErkJggg=="
)
HOUSE = [
    [[200, 200, 800, 800], [450, 950, 950, 450]],
    [[150, 500, 850, 150], [450, 100, 450, 450]],
    [[430, 430, 570, 570], [950, 700, 700, 950]],
]


def examples(**bodies: dict[str, Any]) -> Any:
    """A request body's examples, by name."""
    return Body(openapi_examples={name: {"value": body} for name, body in bodies.items()})
