"""The table on which the rules of this package show their examples."""

TECH = '[tables.tech]\nfiles = "design.json"\nid = "id"\n'
TECHS = '[{"id": "rope", "cost": 10}, {"id": "net", "cost": 25, "needs": ["rope"]}]'
