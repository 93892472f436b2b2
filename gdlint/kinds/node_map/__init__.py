"""Is every route of a roguelike map playable and well paced, and can the generator's rules be met at all?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="NodeMap",
    signatures=(
        KindSignature({"nodes": list}, fields=("layer", "column")),
        KindSignature({"pacing": dict}, fields=("layers",)),
    ),
    own_fields=("column", "maxSameType", "maxCombat", "maxNonCombat", "combatPercent", "mixedFrom"),
    limits={"max-inbound": 3},
    rule_modules=("layout_rules", "pacing_rules", "proof_rules"),
)
