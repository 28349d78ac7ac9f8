"""The failures that are reported in one line, each with its exit status."""


class CensusError(Exception):
    """A failure that the user can act on."""

    exit_status = 2


class InputError(CensusError):
    """Bad input or usage. The message names the place and the cause."""


class StorageError(CensusError):
    """A file could not be written, or a stored one is damaged."""


class CheckFailed(CensusError):
    """A computed or stored answer did not survive a check."""

    exit_status = 1
