"""In place of pytest.raises, which MicroPython lacks."""


def refusal(kind, function, *arguments, **options):
    """The text of the error, of that kind, that the call must raise."""
    try:
        function(*arguments, **options)
    except kind as error:
        return str(error)
    raise AssertionError(f"{arguments} was not refused")
