"""Dekalko's commands. They import their heavy parts when they run."""

from emptyseat.service.cli.options import CommandGroups
from emptyseat.service.dekalko.commands import arena, evaluate, export, guesser, rebuild, trace


def add_dekalko_commands(groups: CommandGroups) -> None:
    for command in (guesser.guess, trace.trace, export.export):
        groups.top.command()(command)
    groups.train.command("dekalko")(guesser.train_guesser)
    groups.evaluate.command("dekalko")(evaluate.evaluate)
    groups.arena.command("dekalko")(arena.arena)
    groups.deck.command()(rebuild.rebuild)
