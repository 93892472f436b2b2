"""Is the paper prototype complete?"""

from gdlint.core.kind import Kind, Sign

KIND = Kind(
    __name__,
    model="RuleTable",
    signs=(Sign({"state_vars": list}), Sign({"rules": list}, fields=("state_delta",))),
    own_fields=("state_delta",),
)
