import pytest
from screen_tours import TOURS

pytestmark = pytest.mark.live

# From a script, since an open dialog covers the switch.
SWITCH_LANGUAGE = "document.querySelector('.language').click()"


@pytest.mark.parametrize("device", ["desktop", "phone"])
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_accessible_fits_in_both_languages_and_keeps_markup_as_text(visit, axe, tour, device):
    visitor = visit(device)
    faults = []
    for screen in tour(visitor):
        faults += [f"{screen}: {fault}" for fault in visitor.accessibility_faults()]
        if visitor.find('img[src="x"]').count():
            faults.append(f"{screen}: someone's text became an element")
        for language in ("English", "French"):
            if visitor.overflows_sideways():
                faults.append(f"{screen}: wider than the screen in {language}")
            visitor.page.evaluate(SWITCH_LANGUAGE)
    assert faults == []


def test_the_page_runs_no_inline_script(visit):
    visitor = visit()
    visitor.excuse("Content Security Policy")
    visitor.open()
    script = """() => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return "ran" in window;
    }"""
    assert visitor.page.evaluate(script) is False
