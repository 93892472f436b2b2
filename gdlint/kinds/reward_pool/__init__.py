"""Will a "pick one of three" still offer a build something it wants, late in a run?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__, model="RewardPool", signs=(Sign({"pools": list, "builds": list}),), own_fields=("useful",)
)
