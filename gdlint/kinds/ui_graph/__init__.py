"""Can the player find every screen, and get back?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__,
    model="UiGraph",
    signs=(Sign({"screens": list, "edges": list}), Sign({"screens": list}, fields=("level",))),
    own_fields=("level",),
)
