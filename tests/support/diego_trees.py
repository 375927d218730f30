"""Random expressions that have a value."""

from hypothesis import strategies as st

from emptyseat.engine.diego.expression import Mixed, Negative, Number, Operation, Percent, Root, calculate
from emptyseat.engine.errors import InputError

_wholes = st.integers(0, 12) | st.sampled_from((100, 250, 1000))
_leaves = (
    st.builds(Number, _wholes.map(str))
    | st.builds(
        Number, _wholes.map(str), st.sampled_from(("5", "05", "125", "")), st.sampled_from(("", "", "3"))
    )
    | st.builds(Mixed, _wholes, _wholes, _wholes)
)


def _grown(smaller):
    return (
        st.builds(Operation, st.sampled_from("+-×÷/^"), smaller, smaller)
        | st.builds(Negative, smaller)
        | st.builds(Percent, smaller)
        | st.builds(lambda base: Root(Operation("×", base, base)), smaller)
    )


def _has_short_value(tree):
    try:
        return len(str(calculate(tree))) < 30 and len(repr(tree)) < 700
    except InputError:
        return False


expressions = st.recursive(_leaves, _grown, max_leaves=5).filter(_has_short_value)
