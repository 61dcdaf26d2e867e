"""Errors whose text is written for the user."""


class WholeframeError(Exception):
    """Something the user can understand and act on."""


class UnreadablePhoto(WholeframeError):
    """One file cannot be decoded; the others go on."""


class ModelUnavailable(WholeframeError):
    """A pretrained model is neither on disk nor downloadable."""


class Cancelled(Exception):
    """The user stopped a job."""


class UsageError(WholeframeError):
    """What was asked for makes no sense, so nothing was done."""
