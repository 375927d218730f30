"""Everyday words that are one slip from the name of something else. Whoever types one means it."""

_FRENCH = """
ambre aviron bidon bisou boisson canari chapeau chenal cheveu chine cocon coussin cousin dessert desert
foret fraise frise gateau bateau chateau moche moquette mousse muette orage orgue palier pavillon perle
pignon poison poele poulie pompe prince regard retard rosse sanglot signe songe tige titre voile
"""
_ENGLISH = """
badge beard bread breed chain chair dress floor flour glove globe grade grave horde horse house mouse
plane plant plate roaster shake shape share sharp sheet shore short sleep snack spade steep stair sweep
track trick trunk while whole witch watch
"""

LOOK_ALIKES = frozenset((_FRENCH + _ENGLISH).split())
