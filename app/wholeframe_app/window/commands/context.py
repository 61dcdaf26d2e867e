"""All that a command may touch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtWidgets import QWidget

from wholeframe.library.library import Library
from wholeframe_app.window.controllers.albums import AlbumSwitcher
from wholeframe_app.window.controllers.intake import Intake
from wholeframe_app.window.controllers.jobs import JobRunner
from wholeframe_app.window.controllers.navigation import Navigation
from wholeframe_app.window.controllers.review import ReviewSession
from wholeframe_app.window.controllers.sidecars import SidecarKeeper
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.preferences import Preferences
from wholeframe_app.window.state import WindowState
from wholeframe_app.window.workspace import Workspace


class StatusLine(Protocol):
    """Where a few words can be shown for a moment."""

    def showMessage(self, text: str, milliseconds: int, /) -> None: ...

    def clearMessage(self) -> None: ...


@dataclass(frozen=True)
class Context:
    """What a command and its conditions are given. It holds no view: a command changes state, and views follow."""

    parent: QWidget  # for dialogs and tasks
    space: Workspace
    state: WindowState
    navigation: Navigation
    review: ReviewSession
    albums: AlbumSwitcher
    intake: Intake
    sidecars: SidecarKeeper
    preferences: Preferences
    jobs: JobRunner
    banners: Banners
    status: StatusLine

    @property
    def library(self) -> Library:
        return self.space.library

    def on_change(self, listener: Callable[[], None]) -> None:
        """Call `listener` whenever something that a condition may read has changed."""
        signals = (
            self.space.moved,  # which also follows each new arrangement and album
            self.space.updated,
            self.state.events,
            self.navigation.display.events,
            self.navigation.panes.changed,
            self.preferences.changed,
            self.review.changed,
            self.intake.changed,
        )
        for signal in signals:
            signal.connect(listener)
