"""Do a game's systems talk to each other as designed?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="SystemMap",
    signatures=(KindSignature({"systems": list, "couplings": list}),),
    own_fields=("layer", "via"),
)
