"""Does everything that the player spends come back?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="CoreLoop",
    signatures=(
        KindSignature({"stages": list, "root": (str, int)}),
        KindSignature({"stages": list, "edges": list}),
    ),
    own_fields=("carrier",),
    limits={"loop-length": (3, 4)},
)
