import base64
from urllib.parse import quote

import pytest
from own_cards import saved
from PIL import Image

from emptyseat.data.dekalko.drawing_formats import open_picture
from emptyseat.engine.errors import InputError

RED_PNG = saved(Image.new("RGB", (8, 8), "red"))
RED = '<rect id="red" width="9" height="9" fill="red"/>'


def svg(body, prolog=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink"'
    return f'{prolog}<svg {spaces} viewBox="0 0 9 9">{body}</svg>'


def image(link, attribute="href"):
    return f'<image width="9" height="9" {attribute}="{link}"/>'


def data_url(content, kind="image/svg+xml"):
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def filtered(link):
    return f'<filter id="f"><feImage href="{link}"/></filter><rect width="9" height="9" filter="url(#f)"/>'


@pytest.fixture
def centre_of(tmp_path):
    """Draws an SVG that lies beside red files, whose folder it may call HERE."""
    (tmp_path / "red.png").write_bytes(RED_PNG)
    (tmp_path / "red.svg").write_text(svg(RED))
    (tmp_path / "red.xml").write_text(RED)
    (tmp_path / "red.css").write_text("rect { fill: red }")

    def draw(text):
        text = text(tmp_path) if callable(text) else text.replace("HERE", str(tmp_path))
        (tmp_path / "drawing.svg").write_text(text, encoding="utf-8")
        return open_picture(tmp_path / "drawing.svg").getpixel((400, 400))

    return draw


@pytest.mark.parametrize(
    "text",
    [
        svg(image("HERE/red.png")),
        svg(image("HERE/red.svg", "l:href")),
        svg(image("red.png")),
        svg(image("file://HERE/red.png")),
        svg(image("#/../red.png")),
        svg(image("data:/../red.png")),
        svg(filtered("HERE/red.png")),
        svg(filtered("#missing")),
        svg('<use href="HERE/red.svg#red"/>'),
        svg(image("&path;"), '<!DOCTYPE svg [<!ENTITY path "HERE/red.png">]>'),
        svg("&tag;", f"<!DOCTYPE svg [<!ENTITY tag '{image('HERE/red.png')}'>]>"),
        svg('<image width="9" height="9"/>', '<!DOCTYPE svg [<!ATTLIST image href CDATA "HERE/red.png">]>'),
        lambda here: svg(image(data_url(svg(image(here / "red.png")).encode()))),
        lambda here: svg(image(data_url(svg(image(here / "red.png")).encode(), "image/png"))),
    ],
)
def test_a_link_to_another_file_is_refused(centre_of, text):
    with pytest.raises(InputError, match="outside it"):
        centre_of(text)


def test_an_outside_entity_is_refused(centre_of):
    with pytest.raises(InputError, match="entity"):
        centre_of(svg("&red;", '<!DOCTYPE svg [<!ENTITY red SYSTEM "HERE/red.xml">]>'))


@pytest.mark.parametrize(
    "text",
    [
        svg('<style>@import url("HERE/red.css");</style><rect width="9" height="9"/>'),
        svg('<rect width="9" height="9"/>', '<?xml-stylesheet href="HERE/red.css"?>'),
        svg('<style>image { href: HERE/red.png }</style><image width="9" height="9"/>'),
        svg('<image width="9" height="9" style="href: HERE/red.png"/>'),
        svg('<rect width="9" height="9" fill="url(HERE/red.svg#red)"/>'),
    ],
)
def test_styles_fetch_nothing(centre_of, text):
    assert centre_of(text) in ((0, 0, 0), (255, 255, 255))


@pytest.mark.parametrize(
    "text",
    [
        svg(image(data_url(RED_PNG, "image/png").replace("A", "A\n"), "l:href")),
        svg(image(f"data:image/svg+xml;utf8,{quote(svg(RED))}")),
        svg(f'<defs>{RED}</defs><use l:href="#red"/>'),
        svg(f"<defs>{RED}</defs>{filtered('#red')}"),
        svg('<style>rect { fill: red }</style><a href="page.html"><rect width="9" height="9"/></a>'),
        svg("&red;", f"<?xml version='1.0' encoding='iso-8859-1'?><!DOCTYPE svg [<!ENTITY red '{RED}'>]>"),
        svg("<g>" * 150 + RED + "</g>" * 150),
    ],
)
def test_what_a_file_holds_itself_is_drawn(centre_of, text):
    assert centre_of(text) == (255, 0, 0)


def chain(link, length):
    return "".join(link.format(n=n, next=n + 1) for n in range(length))


LAUGHS = "<!DOCTYPE svg [" + chain('<!ENTITY e{n} "&e{next};&e{next};">', 40) + '<!ENTITY e40 "ha">]>'
MASKS = chain('<mask id="m{n}"><rect width="9" height="9" fill="white" mask="url(#m{next})"/></mask>', 9000)
ENDLESS = {
    "groups": svg("<g>" * 900 + RED + "</g>" * 900),
    "uses": svg(chain('<g id="u{n}"><use href="#u{next}"/></g>', 2000)),
    "masks": svg(f'{MASKS}<rect width="9" height="9" mask="url(#m0)"/>'),
    "entities": svg("<title>&e0;</title>", LAUGHS),
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_endless_nesting_is_an_error_and_the_next_file_is_drawn(centre_of, kind):
    with pytest.raises(InputError, match="The SVG"):
        centre_of(ENDLESS[kind])
    assert centre_of(svg(RED)) == (255, 0, 0)
