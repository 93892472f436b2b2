import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Tests read English, and must not reach the repository whose hook may be running them.
os.environ["LC_ALL"] = "C.UTF-8"
for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT_")) or name == "NO_COLOR"]:
    del os.environ[name]


@pytest.fixture(autouse=True, scope="session")
def cache_of_their_own(tmp_path_factory):
    os.environ["GDLINT_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
