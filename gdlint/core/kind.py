"""Describes a kind of design.

Its folder holds its rules, measures and picture, which are loaded on first use.
"""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from gdlint.core.model import Context, Limit, SchemaModel
from gdlint.core.rule import Rule, rules_in
from gdlint.core.shape import Schema


class KindSignature(NamedTuple):
    """A signature names the top-level keys, with their types, that together show a file's kind."""

    keys: dict[str, type | tuple[type, ...]]
    fields: tuple[str, ...] = ()
    """These are fields that the first key's records, or the object that it holds, must have."""


class Kind:
    def __init__(self, package: str, rule_modules: tuple[str, ...] = ("rules",)) -> None:
        self.name = package.rpartition(".")[2].replace("_", "-")
        self._package = package
        self._rule_modules = rule_modules

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self._package}.{name}")

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for name in self._rule_modules for rule in rules_in(self.module(name))]


class BuiltInKind(Kind):
    """This is a kind that is recognised by its keys, and held to the `schema.json` in its folder."""

    def __init__(
        self,
        package: str,
        model: str,
        signatures: tuple[KindSignature, ...],
        own_fields: tuple[str, ...] = (),
        limits: Mapping[str, Limit] | None = None,
        rule_modules: tuple[str, ...] = ("rules",),
    ) -> None:
        super().__init__(package, rule_modules)
        self.signatures = signatures
        self.own_fields = own_fields
        """Where records have one of these, a signature is forgiven one misspelled key."""
        self.limits = limits or {}
        """These are the keys that the kind has in the settings' `[limits]`, with their defaults."""
        self._model = model

    @cached_property
    def schema(self) -> Schema:
        return Schema.beside(import_module(self._package).__file__, "schema.json")

    def build(self, value: Any, context: Context) -> SchemaModel:
        model: type[SchemaModel] = getattr(self.module("model"), self._model)
        return model(value, self.schema, context)
