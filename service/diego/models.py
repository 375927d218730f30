"""The server's checker."""

from functools import cached_property
from typing import Annotated

from fastapi import Depends

from emptyseat.models.diego.checker import Checker, load_checker
from emptyseat.models.diego.judging import judge_pair
from emptyseat.service.http.dependencies import models_of
from emptyseat.service.models import Models


class DiegoModels(Models):
    @cached_property
    def checker(self) -> Checker:
        return load_checker(self.settings.checker)

    def warm_up(self) -> None:
        judge_pair(self.checker, "1/2", "0,5")


ModelsDep = Annotated[DiegoModels, Depends(models_of("diego"))]
