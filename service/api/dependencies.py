"""What a route can ask for in its signature."""

from typing import Annotated

from fastapi import Depends, Request

from emptyseat.service.api.callers import address_of
from emptyseat.service.loaded import Loaded
from emptyseat.service.settings import Settings


# These are async only so that FastAPI does not hand each to a thread.
async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


async def _loaded(request: Request) -> Loaded:
    loaded: Loaded = request.app.state.loaded
    return loaded


async def client_address(request: Request) -> str:
    return address_of(request.scope)


ServerSettings = Annotated[Settings, Depends(_settings)]
Models = Annotated[Loaded, Depends(_loaded)]
ClientAddress = Annotated[str, Depends(client_address)]
