"""Every error leaves the server as RFC 9457 problem details."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from emptyseat.engine.errors import EmptySeatError, IllegalMoveError
from emptyseat.service.errors import ServiceError

MEDIA_TYPE = "application/problem+json"
_MOST_FAULTS_LISTED = 10
_LONGEST_DETAIL = 1000
_PLUGIN_FAULTS = ("model_failed", "bad_model")


class Fault(BaseModel):
    where: str = Field(examples=["body.top_k"])
    detail: str


class Problem(BaseModel):
    """RFC 9457 problem details. Some have more members, such as the `card` at fault."""

    model_config = ConfigDict(extra="allow")

    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="A stable name for the cause, for programs.", examples=["no_strokes"])
    detail: str = Field(description="The cause, for people.")
    errors: list[Fault] | None = Field(default=None, description="The fields that do not fit the schema.")


def problem_of(error: EmptySeatError) -> Problem:
    """An error may carry `details`: more members, such as the card at fault."""
    if error.code in _PLUGIN_FAULTS:  # the owner's to read, in the log: it names their files
        raise RuntimeError(error.message) from error
    usual = 409 if isinstance(error, IllegalMoveError) else 422
    status = error.status if isinstance(error, ServiceError) else usual
    return _problem(status, error.code, error.message).model_copy(update=getattr(error, "details", {}))


def refusal(error: EmptySeatError) -> Response:
    problem = problem_of(error)
    headers = {}
    if isinstance(error, ServiceError) and error.status in (429, 503):
        headers["Retry-After"] = str(error.retry_after)
    if problem.status == 401:
        headers["WWW-Authenticate"] = "APIKey" if error.code == "api_key_required" else "Bearer"
    return _response(problem, headers)


def answer_errors_as_problems(app: FastAPI, routers: Sequence[APIRouter]) -> None:
    routes = [route for router in routers for route in router.routes if isinstance(route, APIRoute)]

    @app.exception_handler(EmptySeatError)
    async def _ours(request: Request, error: EmptySeatError) -> Response:
        return refusal(error)

    @app.exception_handler(HTTPException)
    async def _routing(request: Request, error: HTTPException) -> Response:
        code = HTTPStatus(error.status_code).name.lower()
        headers = dict(error.headers or {})
        path = getattr(request.scope.get("route"), "path", None)
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED and path:  # Starlette names one route's only
            allowed = (method for route in routes if route.path == path for method in route.methods or ())
            headers["Allow"] = ", ".join(sorted(allowed)) or headers["Allow"]
        return _response(_problem(error.status_code, code, str(error.detail)), headers)

    @app.exception_handler(RequestValidationError)
    async def _schema(request: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return refusal(
                ServiceError(415, "not_json", "Send the body with Content-Type: application/json.")
            )
        return _response(_schema_problem(error.errors()))


def _schema_problem(errors: Sequence[Mapping[str, Any]]) -> Problem:
    # The input itself is never sent back: it may be huge, or a secret.
    faults = [
        Fault(where=_printable(".".join(map(str, error["loc"]))), detail=_printable(error["msg"]))
        for error in errors[:_MOST_FAULTS_LISTED]
    ]
    problem = _problem(422, "invalid_request", f"{faults[0].where}: {faults[0].detail.rstrip('.')}.")
    problem.errors = faults
    return problem


def _problem(status: int, code: str, detail: str) -> Problem:
    return Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=_printable(detail))


def _printable(text: str) -> str:
    return text[:_LONGEST_DETAIL].encode(errors="replace").decode()


def _response(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(problem.model_dump_json(exclude_none=True), problem.status, headers, MEDIA_TYPE)
