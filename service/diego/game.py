"""What Diego hands to the server."""

from emptyseat.service.diego import bot_routes, check_routes, misconception_routes
from emptyseat.service.diego.choices import DiegoChoices, DiegoRematch
from emptyseat.service.diego.classes.routes import class_routes
from emptyseat.service.diego.deck_routes import FamilyDeckApi
from emptyseat.service.diego.models import DiegoModels
from emptyseat.service.diego.table import DiegoSide
from emptyseat.service.http.game import ServedGame
from emptyseat.service.settings import Settings
from emptyseat.service.workers.pool import Workers


def serve_diego(settings: Settings, workers: Workers) -> ServedGame:
    models = DiegoModels(settings, workers)
    return ServedGame(
        name="diego",
        choices_type=DiegoChoices,
        table_side=lambda database: DiegoSide(database, models).erased(),
        models=models,
        routers=lambda schemas: [
            check_routes.router,
            misconception_routes.router,
            bot_routes.router,
            class_routes(schemas),
        ],
        decks=FamilyDeckApi(models),
        rematch_fields=DiegoRematch,
        example_table={"start": True},
    )
