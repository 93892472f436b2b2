"""Is every route of a roguelike map playable and well paced, and can the generator's rules be met at all?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__,
    model="NodeMap",
    signs=(Sign({"nodes": list}, fields=("layer", "column")), Sign({"pacing": dict}, fields=("layers",))),
    own_fields=("column", "maxSameType", "maxCombat", "maxNonCombat", "combatPercent", "mixedFrom"),
)
