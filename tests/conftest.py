import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run every campaign and chip test in full")


@pytest.fixture(scope="session")
def long(request):
    return request.config.getoption("--long")
