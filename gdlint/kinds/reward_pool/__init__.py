"""Will a "pick one of three" still offer a build something it wants, late in a run?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="RewardPool",
    signatures=(KindSignature({"pools": list, "builds": list}),),
    own_fields=("useful",),
)
