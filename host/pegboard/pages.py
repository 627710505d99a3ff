"""The HTML templates that a package keeps in its `templates` folder."""

import jinja2


def templates(package: str) -> jinja2.Environment:
    """Every value is escaped, so names and notes stay text."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
