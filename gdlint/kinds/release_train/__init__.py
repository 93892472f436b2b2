"""Does the schedule hold?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="ReleaseTrain",
    signatures=(
        KindSignature({"teamCapacity": dict}),
        KindSignature({"versions": list}, fields=("milestones",)),
    ),
    own_fields=("milestones",),
)
