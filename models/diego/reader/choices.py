"""The places where a card's words can be joined in two ways."""

from dataclasses import dataclass, field

from emptyseat.models.diego.reader.tokens import Token


@dataclass(slots=True)
class Choices:
    """One pass over a card takes the usual way everywhere but at `other`, and notes each place in `met`."""

    other: Token | None = None
    met: dict[Token, None] = field(default_factory=dict)

    def takes_other(self, place: Token) -> bool:
        self.met[place] = None
        return place is self.other
