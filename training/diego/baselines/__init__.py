"""The judges that the checker is compared with. Each is made on first use, since that takes seconds."""

from collections.abc import Callable
from functools import cache

# Two cards and their locale give the probability of one family, or None for a refusal.
Judge = Callable[[str, str, str], float | None]


@cache
def _direct() -> Judge:
    from emptyseat.training.diego.baselines.direct import fit_direct

    return fit_direct()


@cache
def _lookup() -> Judge:
    from emptyseat.training.diego.baselines.lookup import lookup_checker
    from emptyseat.training.diego.scores import judge_of

    return judge_of(lookup_checker())


def _math_verify() -> Judge:
    from emptyseat.training.diego.baselines.peers import math_verify_judge

    return math_verify_judge()


def _sympy() -> Judge:
    from emptyseat.training.diego.baselines.peers import sympy_judge

    return sympy_judge()


BASELINES: dict[str, Callable[[], Judge]] = {
    "lookup": _lookup,
    "direct": _direct,
    "math-verify": _math_verify,
    "sympy": _sympy,
}
