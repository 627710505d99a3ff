"""Where the PC keeps its data."""

import os
from pathlib import Path

import platformdirs

from pegboard.files import expanded


def data_folder() -> Path:
    """The folder of the log. It may not exist yet."""
    named = os.environ.get("PEGBOARD_HOME")
    if named:
        return expanded(named)
    return platformdirs.user_data_path("pegboard", appauthor=False)
