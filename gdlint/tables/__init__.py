"""A studio's own data, by declaration: declare the tables, extract each file, link them, then check."""

from gdlint.core.kind import Kind

TABLES = Kind(
    __name__, rule_modules=("progression.rules", "checks.rules", "link.rules", "link.unsure", "history.rules")
)
TABLE_LIMITS = {"economy-budget": 500}
