"""The app in this process, with the shipped models loaded once for all tests."""

import base64
import functools
import io
from contextlib import contextmanager

from fastapi.testclient import TestClient

from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.service.app import create_app
from emptyseat.service.settings import Settings

shipped_guesser = functools.cache(load_guesser)


@contextmanager
def api_client(folder, **settings):
    settings = Settings(**{"database": f"sqlite:///{folder / 'tables.db'}", **settings})
    app = create_app(settings)
    app.state.games["dekalko"].models.guesser = shipped_guesser()
    with TestClient(app, base_url="http://localhost") as client:
        yield client


def problem(response, status):
    """The body of a refusal, once its form is checked."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == status
    assert all(body[member] for member in ("type", "title", "detail", "code"))
    return body


def as_base64(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return base64.b64encode(file.getvalue()).decode()
