"""`--serverless` runs only the tests that need no Postgres and no model."""

import pytest

# For a test that gets there by some other way than its arguments.
_WAYS_TO_A_SERVER = (
    "app.startup.database_url",
    "app.inference.models.find_model",
    "app.inference.tokenizer.find_tokenizer",
    "tests.database.postgres.new_database",
)


def pytest_addoption(parser):
    parser.addoption("--serverless", action="store_true", help="Need no Postgres and no model.")


def pytest_collection_modifyitems(config, items):
    if config.option.serverless:
        config.hook.pytest_deselected(items=list(filter(_needs_a_server, items)))
        items[:] = [item for item in items if not _needs_a_server(item)]


def _needs_a_server(item):
    """It rests on the run's Postgres, or its module starts the command in other processes."""
    imported = (getattr(value, "__module__", None) for value in vars(item.module).values())
    return "_server" in item.fixturenames or "loadtests.service" in imported


@pytest.fixture(scope="session", autouse=True)
def _skip_on_the_way_to_a_server(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        for way in _WAYS_TO_A_SERVER if pytestconfig.option.serverless else ():
            patch.setattr(way, lambda *_, **__: pytest.skip("It needs Postgres or a model."))
        yield
