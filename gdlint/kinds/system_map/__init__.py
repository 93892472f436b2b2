"""Do a game's systems talk to each other as designed?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__,
    model="SystemMap",
    signs=(Sign({"systems": list, "couplings": list}),),
    own_fields=("layer", "via"),
)
