"""Routes for a teacher's class, and for the pupils who join it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from emptyseat.engine.locales import Locale
from emptyseat.service.diego.choices import DiegoChoices
from emptyseat.service.diego.classes.schemas import (
    ClassInvitation,
    ClassReport,
    CreatedClass,
    NewClass,
    NewPupil,
)
from emptyseat.service.diego.classes.spreadsheet import class_csv
from emptyseat.service.diego.classes.store import ClassStore, unknown_class
from emptyseat.service.http.dependencies import BearerToken, ClientTag, TablesDep
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import answers_file, exactly_typed
from emptyseat.service.http.table_schemas import Seating, TableSchemas
from emptyseat.service.http.table_views import seating
from emptyseat.service.storage.tokens import hashed, new_token
from emptyseat.service.tables.entries import Person


async def _store(request: Request, tables: TablesDep) -> ClassStore:
    return ClassStore(tables, request.app.state.settings)


async def _class_id(class_id: str) -> str:
    if not (class_id.isascii() and class_id.isalnum()):  # PostgreSQL cannot even be asked about a NUL
        raise unknown_class()
    return class_id


Store = Annotated[ClassStore, Depends(_store)]
ClassId = Annotated[str, Depends(_class_id)]


def class_routes(schemas: TableSchemas) -> APIRouter:
    router = new_router(prefix="/v1/classes", tags=["classes"])

    @router.post("", status_code=201)
    async def create_class(
        body: Annotated[NewClass, exactly_typed(NewClass)], store: Store, tables: TablesDep, client: ClientTag
    ) -> CreatedClass:
        """Set a game up once for a whole class. Give pupils the `invite`, and keep the `token`."""
        choices = DiegoChoices(**{name: getattr(body, name) for name in DiegoChoices.model_fields})
        token = new_token()
        await tables.database.run(tables.lobby.check_deck_token, choices, body.deck_token)
        tables.bots.check(choices)
        class_id = await tables.dealing.run(store.create, client, body.name, choices, token)
        return CreatedClass(token=token, **dict(await tables.database.run(store.report, class_id, token)))

    @router.get("/{class_id}")
    async def get_class(
        class_id: ClassId, token: BearerToken, store: Store, tables: TablesDep
    ) -> ClassReport:
        """Who is playing, who has finished, and the class's misconceptions. Poll it for a live view."""
        return await tables.dealing.run(store.report, class_id, token)

    @router.get("/{class_id}/csv", **answers_file("text/csv"))
    async def get_class_csv(
        class_id: ClassId,
        token: BearerToken,
        store: Store,
        tables: TablesDep,
        locale: Annotated[Locale | None, Query(description="By default, the class's own.")] = None,
    ) -> Response:
        """One row a game. French has semicolons between cells, and English commas."""
        report = await tables.dealing.run(store.report, class_id, token)
        content = await tables.dealing.run(class_csv, report, locale or report.choices.locale)
        headers = {"Content-Disposition": 'attachment; filename="diego.csv"'}
        return Response(content, media_type="text/csv", headers=headers)

    @router.delete("/{class_id}", status_code=204, response_class=Response)
    async def delete_class(class_id: ClassId, token: BearerToken, store: Store, tables: TablesDep) -> None:
        """Delete the class and its pupils' tables, finished or not."""
        await tables.dealing.run(store.delete, class_id, token)

    @router.get("/{class_id}/invitation")
    async def get_class_invitation(
        class_id: ClassId, invite: BearerToken, store: Store, tables: TablesDep
    ) -> ClassInvitation:
        """What a pupil is told before joining. The bearer token is the invite."""
        return ClassInvitation(name=await tables.database.run(store.name_of, class_id, invite))

    @router.post("/{class_id}/pupils", status_code=201, response_model=schemas.seating)
    async def join_class(
        class_id: ClassId,
        body: NewPupil,
        invite: BearerToken,
        store: Store,
        tables: TablesDep,
        client: ClientTag,
    ) -> Seating:
        """Start a new pupil's game. The bearer token is the invite. Their rematches stay in the class."""
        token = new_token()
        seat = await tables.dealing.run(
            store.join, class_id, invite, Person(body.name, hashed(token)), client
        )
        return seating(schemas, seat, token, tables.clock.now())

    return router
