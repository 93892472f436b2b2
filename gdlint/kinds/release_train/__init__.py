"""Does the schedule hold?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__,
    model="ReleaseTrain",
    signs=(Sign({"teamCapacity": dict}), Sign({"versions": list}, fields=("milestones",))),
    own_fields=("milestones",),
)
