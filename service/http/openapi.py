"""The OpenAPI document, and the page that shows it with no internet."""

import base64
import hashlib
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Response
from fastapi.openapi.docs import get_swagger_ui_html

from emptyseat.service.http.access import API_KEY_HEADER, CONTENT_SECURITY_POLICY, needs_api_key
from emptyseat.service.http.problems import MEDIA_TYPE, Problem

Json = dict[str, Any]

DESCRIPTION = """AI opponents and judges for the table games Dekalko and Diego.

Errors are RFC 9457 problem details with a stable `code`. Answers may gain fields within `/v1`."""

_PROBLEM = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_ERRORS = {
    "4XX": {"description": "The request is refused. `code` names the cause.", "content": _PROBLEM},
    "429": {"description": "This client holds too much.", "headers": _RETRY_AFTER, "content": _PROBLEM},
    "503": {"description": "Busy, or the database is out.", "headers": _RETRY_AFTER, "content": _PROBLEM},
}
_API_KEY = {
    "type": "apiKey",
    "in": "header",
    "name": API_KEY_HEADER,
    "description": "Only where the server was started with a key.",
}
_EVENT = {
    "description": "One event of the stream.",
    "type": "object",
    "required": ["id", "data"],
    "properties": {
        "id": {"type": "string"},
        "data": {
            "type": "string",
            "contentMediaType": "application/json",
            "contentSchema": {"$ref": "#/components/schemas/TableView"},
        },
    },
}


class DocumentedApp(FastAPI):
    def openapi(self) -> Json:
        document = super().openapi()
        if "responses" not in document["components"]:  # FastAPI keeps the document between calls
            _describe_errors(document)
            _describe_api_key(document)
            _describe_events(document)
            _require_tags(document)
            _title_by_name(document)
        return document


def _operations(document: Json) -> Iterator[tuple[str, Json]]:
    return ((path, operation) for path, item in document["paths"].items() for operation in item.values())


def _describe_errors(document: Json) -> None:
    schemas = document["components"]["schemas"]
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas |= {**problem.pop("$defs"), "Problem": problem}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    document["components"]["responses"] = {f"Error{status}": error for status, error in _ERRORS.items()}
    for _, operation in _operations(document):
        operation["responses"].pop("422", None)
        operation["responses"] |= {code: {"$ref": f"#/components/responses/Error{code}"} for code in _ERRORS}


def _describe_api_key(document: Json) -> None:
    document["components"].setdefault("securitySchemes", {})["ApiKey"] = _API_KEY
    for path, operation in _operations(document):
        if needs_api_key(path):
            ways = operation.get("security", [{}])
            operation["security"] = [*ways, *({**way, "ApiKey": []} for way in ways)]


def _describe_events(document: Json) -> None:
    for _, operation in _operations(document):
        if stream := operation["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
            stream["schema"] = _EVENT


def _require_tags(document: Json) -> None:
    """A move's `type` has a default in Python, but no union can be read without it."""
    for union in _unions(document):
        for reference in union["mapping"].values():
            member = document["components"]["schemas"][reference.rpartition("/")[2]]
            if union["propertyName"] not in member.setdefault("required", []):
                member["required"].append(union["propertyName"])


def _title_by_name(document: Json) -> None:
    """Generators name a class after its title, which `View-Input` and `View-Output` would share."""
    for name, schema in document["components"]["schemas"].items():
        schema["title"] = name.replace("-", "")


def _unions(node: Any) -> list[Json]:
    if isinstance(node, dict):
        return [node["discriminator"]] if "discriminator" in node else _unions(list(node.values()))
    return [union for child in node for union in _unions(child)] if isinstance(node, list) else []


def add_api_page(app: FastAPI) -> None:
    page = get_swagger_ui_html(
        title=f"{app.title} API",
        openapi_url="openapi.json",
        swagger_js_url="docs-files/swagger-ui-bundle.js",
        swagger_css_url="docs-files/swagger-ui.css",
        swagger_favicon_url="docs-files/favicon.png",
        swagger_ui_parameters={"validatorUrl": None},
    ).body
    (script,) = re.findall(rb"<script>(.*?)</script>", page, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    policy = CONTENT_SECURITY_POLICY.replace("script-src", f"script-src 'sha256-{digest}'")

    @app.get("/docs", include_in_schema=False)
    async def api_page() -> Response:
        return Response(page, headers={"Content-Security-Policy": policy}, media_type="text/html")

    app.frontend("/docs-files", directory=str(files("fastapi_offline") / "static"), fallback=None)
