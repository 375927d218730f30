"""What Dekalko hands to the server."""

from emptyseat.service.dekalko import (
    bot_routes,
    deck_routes,
    deck_tracing_routes,
    model_routes,
    table_routes,
    tracing_routes,
)
from emptyseat.service.dekalko.choices import DekalkoChoices
from emptyseat.service.dekalko.models import DekalkoModels
from emptyseat.service.dekalko.table import DekalkoSide
from emptyseat.service.http.game import ServedGame
from emptyseat.service.settings import Settings
from emptyseat.service.workers.pool import Workers


def serve_dekalko(settings: Settings, workers: Workers) -> ServedGame:
    models = DekalkoModels(settings, workers)
    return ServedGame(
        name="dekalko",
        choices_type=DekalkoChoices,
        table_side=lambda database: DekalkoSide(database, models).erased(),
        models=models,
        routers=lambda _: [
            model_routes.router,
            bot_routes.router,
            table_routes.router,
            tracing_routes.router,
            deck_routes.router,
            deck_tracing_routes.router,
        ],
        decks=deck_routes.PhotoDeckApi(models),
        example_table={"name": "Léa"},
    )
