"""Diego's commands. They import their heavy parts when they run."""

from emptyseat.service.cli.options import CommandGroups
from emptyseat.service.diego.commands import arena, checker, evaluate


def add_diego_commands(groups: CommandGroups) -> None:
    # A card may open with a minus sign, and is then no option.
    groups.top.command(context_settings={"ignore_unknown_options": True})(checker.check)
    groups.train.command("diego")(checker.train_checker)
    groups.evaluate.command("diego")(evaluate.evaluate)
    groups.arena.command("diego")(arena.arena)
