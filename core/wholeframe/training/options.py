"""The closed choices of a training run. Plain data, so that `--help` can list them."""

from enum import StrEnum


class LabelSource(StrEnum):
    """Where the labels come from. The values are the command line's options."""

    MARKS = "marks"
    CHOICES = "choices"  # between pairs, in the wizard
    FOLDERS = "folders"
    CSV = "labels"
    AVA = "ava"


class Optimiser(StrEnum):
    """How the weights are updated."""

    ADAMW = "adamw"
    SGD = "sgd"  # the paper's, whose rate stays fixed
