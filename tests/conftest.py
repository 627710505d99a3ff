import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the fault campaigns in full")


@pytest.fixture(scope="session")
def long(request):
    return request.config.getoption("--long")
