"""`emptyseat export`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from emptyseat.engine.errors import InputError
from emptyseat.service.cli.options import Language


def export(
    out: Annotated[Path, typer.Argument(help="The .ndjson file to write.")],
    database: Annotated[str | None, typer.Option(help="The server's database, as for `serve`.")] = None,
    locale: Annotated[Language, Language.option("The language of the labels.")] = Language.en,
) -> None:
    """Write people's tracings from a server that ran with --keep-tracings, for `eval` and `train`."""
    from emptyseat.data.files import write_file
    from emptyseat.service.console import progress
    from emptyseat.service.dekalko.export import exportable_tables, tracings_of
    from emptyseat.service.settings import read_settings
    from emptyseat.service.storage.upgrade import open_database

    store = open_database(database or read_settings().database, must_exist=True)
    try:
        tables = exportable_tables(store)
        rows = [
            json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n"
            for table_id in progress(tables, "Tables", len(tables))
            for row in tracings_of(store, table_id, locale.value)
        ]
    finally:
        store.close()
    if not rows:
        raise InputError(
            "nothing_to_export",
            "No tracings are kept. Only Dekalko tables opened while the server runs with "
            "--keep-tracings, on a built-in deck, are exported.",
        )
    write_file(out, "".join(rows))
    typer.echo(f"Wrote {len(rows)} tracings to {out}.", err=True)
