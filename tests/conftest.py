from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"


@pytest.fixture(scope="session")
def reference():
    """The folder of NIST's and R's answers, which is kept outside the project."""
    if not REFERENCE.is_dir():
        pytest.skip("the reference data is not in ../shared/reference")
    return REFERENCE
