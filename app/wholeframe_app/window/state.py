"""How the window shows the album. Set a field, and whatever depends on it follows: `state.events.mode.connect(…)`."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from psygnal import SignalGroupDescriptor


class Mode(StrEnum):
    """What fills the middle of the window."""

    GRID = auto()
    REVIEW = auto()
    LOUPE = auto()
    COMPARE = auto()
    SURVEY = auto()
    FACES = auto()
    CROP = auto()
    COMPOSITION = auto()

    @property
    def is_side_by_side(self) -> bool:
        return self in (Mode.COMPARE, Mode.SURVEY)

    @property
    def shows_whole_bursts(self) -> bool:
        return self in (Mode.REVIEW, Mode.FACES)

    @property
    def uses_viewer(self) -> bool:
        return self in (Mode.LOUPE, Mode.REVIEW) or self.is_side_by_side


@dataclass
class WindowState:
    """What views and commands share. `events` has a signal for each field, which carries its new value."""

    events: ClassVar[SignalGroupDescriptor] = SignalGroupDescriptor()

    mode: Mode = Mode.GRID
    panels_shown: bool = True
    suggesting: bool = False  # whether the photos on show are suggested picks
    tile_width: int = 220
    crop_shape: str = "original"
    all_people: bool = False  # whether the People panel lists the hidden, and those seen once
    dragging_over: bool = False  # whether files are held over the window
    query: str = ""  # the words in the search field


@dataclass
class DisplayOptions:
    """The viewer's zoom and overlays. `events` has a signal for each field, which carries its new value.

    All canvases share them, so that they zoom and pan in step and hold their place from frame to frame.
    """

    events: ClassVar[SignalGroupDescriptor] = SignalGroupDescriptor()

    zoomed: bool = False
    centre: tuple[float, float] = (0.5, 0.5)
    clipping: bool = False
    peaking: bool = False
