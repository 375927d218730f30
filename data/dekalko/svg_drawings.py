"""Draws a stranger's SVG from its own bytes alone."""

import base64
import re
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import resvg_py

from emptyseat.data.text_files import decode
from emptyseat.engine.errors import InputError, LimitError

MAX_SVG_DEPTH = 200
_PIXELS = 800
_BITMAPS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
_DATA_URL = re.compile(r"data:([^,]*),(.*)", re.IGNORECASE | re.DOTALL)


def svg_as_png(content: bytes) -> bytes:
    """Run it confined: references can make a small file as deep or as large as its author likes."""
    try:
        text = _self_contained(content)
        # Without system fonts, the picture is the same on every machine.
        return resvg_py.svg_to_bytes(
            text, background="white", width=_PIXELS, height=_PIXELS, dpi=96, skip_system_fonts=True
        )
    except (ValueError, ElementTree.ParseError) as error:
        raise InputError("bad_svg", f"The SVG cannot be read: {error}.") from error


def _self_contained(content: bytes) -> str:
    """Written anew, with entities replaced, so that the renderer reads only what was checked."""
    root = ElementTree.fromstring(decode(content).strip())
    level = [root]
    for _ in range(MAX_SVG_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise LimitError("deep_svg", f"The SVG's elements are nested over {MAX_SVG_DEPTH} deep.")
    for element in root.iter():
        if (tag := _local(element.tag)) in ("image", "feImage", "use"):
            for name, link in element.items():
                if _local(name) == "href":
                    element.set(name, _checked_link(tag, link.strip(), root))
    return ElementTree.tostring(root, encoding="unicode")


def _checked_link(tag: str, link: str, root: ElementTree.Element) -> str:
    """The renderer takes for a file's path any link to a picture that it cannot resolve otherwise."""
    if not link or (link.startswith("#") and tag == "use"):
        return link
    if (
        tag == "feImage"
        and re.fullmatch(r"#[\w.:-]+", link)
        and root.find(f".//*[@id='{link[1:]}']") is not None
    ):
        return link
    if tag == "use" or not (url := _DATA_URL.fullmatch(link)):
        raise InputError("svg_link", f"The SVG's <{tag}> links to something outside it. Embed that instead.")
    content = unquote_to_bytes(url[2])
    if url[1].lower().endswith("base64"):
        content = base64.b64decode(content + b"==")
    kind = next((kind for start, kind in _BITMAPS.items() if content.startswith(start)), None)
    if kind is None:
        kind, content = "svg+xml", _self_contained(content).encode()
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _local(name: str) -> str:
    return name.rpartition("}")[2]
