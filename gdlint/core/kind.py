"""A kind of design file. Its folder holds `schema.json`, `model.py` and `rules.py`, loaded on first use."""

from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from gdlint.core.model import Context, SchemaModel
from gdlint.core.rule import Rule, rules_in
from gdlint.core.shape import Schema


class Sign(NamedTuple):
    """Top-level keys, with their types, that together show a file's kind."""

    keys: dict[str, type | tuple[type, ...]]
    fields: tuple[str, ...] = ()
    """Fields that the first key's records, or the object that it holds, must have."""


class Kind:
    def __init__(
        self, package: str, model: str = "", signs: tuple[Sign, ...] = (), own_fields: tuple[str, ...] = ()
    ) -> None:
        """Where records have one of `own_fields`, a sign is forgiven one misspelled key."""
        self.name = package.rpartition(".")[2].replace("_", "-")
        self.signs = signs
        self.own_fields = own_fields
        self._package = package
        self._model = model

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self._package}.{name}")

    @cached_property
    def rules(self) -> list[Rule]:
        return rules_in(self.module("rules"))

    @cached_property
    def schema(self) -> Schema:
        return Schema.beside(import_module(self._package).__file__, "schema.json")

    def build(self, value: Any, context: Context) -> SchemaModel:
        model: type[SchemaModel] = getattr(self.module("model"), self._model)
        return model(value, self.schema, context)
