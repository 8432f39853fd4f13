import pytest

from licet.retrieval import check
from tests.scanning.trees import write


@pytest.fixture
def checked(tmp_path):
    """Add files to a folder, and check it."""

    def checked(policy, files, index=None, **options):
        write(tmp_path, {"policy.toml": policy})
        return check(index, write(tmp_path / "project", files), tmp_path / "policy.toml", **options)

    return checked
