import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
KEPT = Path(__file__).parents[1] / ".cache" / "tests"
# No test downloads a model, or finds one that the user has downloaded.
os.environ |= {"EMPTYSEAT_MODEL": "shipped", "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(KEPT / "hub")}


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keep tests, and the servers that they start, out of the user's cache.

    Only the guesser's fast form is kept between runs, since it takes long to make.
    """
    cache = tmp_path_factory.mktemp("cache")
    for name in ("guessers", "labels"):
        (KEPT / name).mkdir(parents=True, exist_ok=True)
        (cache / name).symlink_to(KEPT / name)
    os.environ["EMPTYSEAT_CACHE"] = str(cache)
