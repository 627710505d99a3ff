"""Where the PC keeps its data."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder of the log. It may not exist yet."""
    named = os.environ.get("PEGBOARD_HOME")
    if named:
        return Path(os.path.expanduser(named))  # noqa: PTH111  Path's own raises on ~nobody
    return platformdirs.user_data_path("pegboard", appauthor=False)
