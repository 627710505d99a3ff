"""The one exception that the user sees."""


class PegboardError(Exception):
    """Its text is a single line that names the cause and the cure."""
