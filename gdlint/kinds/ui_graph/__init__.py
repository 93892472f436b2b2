"""Can the player find every screen, and get back?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="UiGraph",
    signatures=(
        KindSignature({"screens": list, "edges": list}),
        KindSignature({"screens": list}, fields=("level",)),
    ),
    own_fields=("level",),
    limits={"max-depth": 3, "max-hub-fanout": 9},
)
