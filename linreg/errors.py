"""The one exception that linreg raises for input it will not take."""


class DataError(ValueError):
    """Input was refused. The message names the thing, the cause and the way out."""
