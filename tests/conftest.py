import pytest

from support.oracle import Oracle


@pytest.fixture(scope="session")
def oracle():
    """The published SDK. Tests that use it carry `pytest.mark.sdk`."""
    with Oracle() as running:
        yield running
