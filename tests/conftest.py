import os

import pytest

# The tests expect English, whatever the locale of whoever runs them.
os.environ.pop("LC_ALL", None)
os.environ["LC_MESSAGES"] = "C"


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's cache."""
    folder = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setenv("DESKCHECK_CACHE_DIR", str(folder))
    return folder
