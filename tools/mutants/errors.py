"""The one error of this tool."""


class MutantsError(Exception):
    """The run could not be made, so it says nothing about the vectors."""
