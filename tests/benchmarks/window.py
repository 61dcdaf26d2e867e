"""Times the window: python -m benchmarks.window SCRATCH [PART…], on a display, after benchmarks.commands."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks import inputs
from benchmarks.commands import show, timed
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.jobs.searching import nearest
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe_app.window.main_window import MainWindow
from wholeframe_app.window.start import prepare
from wholeframe_app.window.state import Mode

# The real program, told to leave when the grid first paints photos.
UNTIL_USABLE = """
import os
from wholeframe_app.window.views.grid import Grid
paint = Grid.paintEvent
Grid.paintEvent = lambda grid, event: (paint(grid, event), len(grid.space.shown) and os._exit(0))
from wholeframe_app.__main__ import main
main()
"""


def wait(condition=lambda: False, seconds=300.0):
    start, loop, timer = time.perf_counter(), QEventLoop(), QTimer(interval=2)
    timer.timeout.connect(lambda: loop.quit() if condition() or time.perf_counter() - start > seconds else None)
    timer.start()
    if not condition():
        loop.exec()
    timer.stop()
    return time.perf_counter() - start


def opened(home):
    window = MainWindow(Library(Path(home)))
    window.resize(1366, 740)
    window.show()
    wait(seconds=2)
    return window


def milliseconds(times):
    return f"median {1000 * np.median(times):.0f} ms, worst {1000 * max(times):.0f} ms"


def launch(scratch):
    with Library(home := scratch / "home-3000") as library:
        rescan(library, create_album(library, [scratch / "3000"]), Progress())
    command, environment = [sys.executable, "-c", UNTIL_USABLE], os.environ | {"WHOLEFRAME_HOME": str(home)}
    show(
        "Launch to a usable window, 3,000 photos",
        milliseconds([timed(lambda: subprocess.run(command, env=environment)) for _ in range(3)]),
    )


def scroll_for(window, seconds):
    """How late a 10 ms timer is that also scrolls the grid."""
    ticks, timer, bar = [], QTimer(interval=10, timerType=Qt.TimerType.PreciseTimer), window.grid.verticalScrollBar()
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), len(ticks) % 2 or bar.setValue(bar.value() + 15)))
    timer.start()
    wait(seconds=seconds)
    timer.stop()
    return np.diff(ticks) - 0.01


def while_scoring(scratch):
    with tempfile.TemporaryDirectory(dir=scratch) as home:
        window = opened(home)
        space, grid, canvas = window.space, window.grid, window.viewer.canvases[0]
        folder, scored = inputs.linked(scratch / "3000", inputs.CAMERA_JPEGS, 3000), []
        dropped = time.perf_counter()
        space.updated.connect(lambda: (space.table["score"] > 0).any() and scored.append(time.perf_counter()))
        window.albums.import_paths([folder])

        def first_screen():
            photos = space.photos(space.shown[grid.visible()].tolist())
            return len(photos) > 8 and all(map(space.images.thumbnail, photos))

        show("Drop of 3,000 to the first screen of thumbnails", f"{wait(first_screen):.2f} s")
        show("From there to all 3,000 listed", f"{wait(lambda: len(space.table) == 3000):.1f} s")
        wait(lambda: (space.table["score"] > 0).sum() > 5)
        show("Drop of 3,000 to the first score", f"{scored[0] - dropped:.1f} s")
        late = scroll_for(window, 10)
        show(
            "Lateness of a 10 ms timer, scoring and scrolling",
            f"99th percentile {1000 * np.quantile(late, 0.99):.0f} ms",
        )
        window.navigation.enter(Mode.LOUPE)
        steps, marks = [], []
        for number in range(25):
            wait(seconds=0.5)
            start = time.perf_counter()
            window.navigation.step(1)
            wait(lambda: space.images.picture(space.photo, canvas.requests(space.photo)[0]))
            canvas.repaint()
            steps.append(time.perf_counter() - start)
            action = window.commands[f"mark.stars.{2 + number % 3}"]
            marks.append(timed(lambda action=action: (action.trigger(), canvas.repaint())))
        show("Next photo in the loupe, two a second, while scoring", milliseconds(steps))
        show("A mark committed and shown, while scoring", milliseconds(marks))
        window.commands["view.zoom"].trigger()
        show("First 100% view, while scoring", f"{wait(lambda: canvas._detail):.2f} s")
        window.commands["view.zoom"].trigger()
        window.navigation.enter(Mode.REVIEW)

        def next_moment():
            window.review.decide(window.review.moment.go_on())
            wait(lambda: space.images.picture(space.photo, canvas.requests(space.photo)[0]))
            canvas.repaint()

        moments = [wait(seconds=0.7) and timed(next_moment) for _ in range(25)]
        show("A moment decided and the next shown, while scoring", milliseconds(moments))
        window.navigation.enter(Mode.CROP)
        for _ in range(12):
            window.navigation.step(1)
            wait(seconds=0.1)
        show(
            "Crops after arrowing past twelve, while scoring",
            f"{wait(lambda: window.crop_view.canvas.suggestions):.1f} s",
        )
        window.close()


def crops(scratch):
    with tempfile.TemporaryDirectory(dir=scratch) as home:
        window = opened(home)
        window.albums.import_paths(inputs.CAMERA_JPEGS)
        wait(lambda: not window.loader.job.running)
        view, quick = window.crop_view, []
        window.navigation.enter(Mode.CROP)
        for _ in range(8):
            wait(lambda: view.analysis and not view.job.running)
            quick.append(timed(lambda: (window.navigation.step(1), wait(lambda: view.canvas.suggestions))))
        wait(lambda: not view.job.running)
        show("Crop suggestions and map, from opening a photo", milliseconds(quick))
        box = view.canvas.box
        show("A dragged crop's score", milliseconds([timed(lambda: view.analysis.score(box)) for _ in range(20)]))
        slow = timed(lambda: view.analysis.search("free", Progress()))
        show("The exhaustive search", f"{slow:.1f} s; suggestions are {slow / np.median(quick):.0f}× faster")
        window.close()


def large_albums(scratch):
    shutil.rmtree(home := scratch / "home-invented", ignore_errors=True)
    with Library(home) as library:
        albums = [inputs.invented_album(library, count) for count in (3000, 30_000, 100_000)]
        for album in albums[:2]:
            table = library.sheet(library.catalog.album_ids(album.id))
            works = table.regroup, lambda s=table: s.best(len(s) // 10), lambda s=table: nearest(s, s.embeddings[0])
            times = (min(timed(work) for _ in range(3)) for work in works)
            show(
                f"Bursts, best 10% and search, {len(table):,} photos",
                ", ".join(f"{1000 * seconds:.1f} ms" for seconds in times),
            )
    window = opened(home)
    space, grid = window.space, window.grid
    show("Opening 100,000 photos", f"{2 + wait(lambda: len(space.shown)):.1f} s")
    wait(lambda: not window.loader.job.running)
    views = [{"sort": sort} for sort in ("taken", "scene", "name", "score")]
    views += [{"chosen": {"Scene": "Human"}}, {"chosen": {}}, {"stacked": False}]
    show(
        "Sort or filter, 100,000",
        milliseconds([timed(lambda view=view: (space.sort(**view), grid.viewport().repaint())) for view in views]),
    )
    bar = grid.verticalScrollBar()
    frames = [
        timed(lambda at=at: (bar.setValue(at), grid.viewport().repaint()))
        for at in range(0, bar.maximum(), bar.maximum() // 100)
    ]
    show("A scroll frame, 100,000", milliseconds(frames))
    window.close()


if __name__ == "__main__":
    sys.modules["__main__"] = import_module("wholeframe_app.__main__")  # or each worker would import Qt with this file
    prepare(application := QApplication([]))
    for part in sys.argv[2:] or ["launch", "while_scoring", "crops", "large_albums"]:
        globals()[part](Path(sys.argv[1]).absolute())
