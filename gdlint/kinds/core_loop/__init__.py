"""Does everything that the player spends come back?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__,
    model="CoreLoop",
    signs=(Sign({"stages": list, "root": (str, int)}), Sign({"stages": list, "edges": list})),
    own_fields=("carrier",),
)
