"""Is the paper prototype complete?"""

from gdlint.core.kind import BuiltInKind, KindSignature

KIND = BuiltInKind(
    __name__,
    model="RuleTable",
    signatures=(KindSignature({"state_vars": list}), KindSignature({"rules": list}, fields=("state_delta",))),
    own_fields=("state_delta",),
)
