"""The one error that users are meant to read."""


class InputError(ValueError):
    """A fault in the user's files or settings. Its message names the place, cause and fix."""
