"""The program, marking until it is killed. Says each mark before giving it, and again once it has been confirmed.

python -m marking_forever window|command SHOOT SEED
"""

import random
import sys
from pathlib import Path


def say(*words):
    print(*words, flush=True)


def in_the_window(shoot, chance):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from wholeframe.library.library import Library
    from wholeframe_app.window.main_window import MainWindow

    application, window = QApplication([]), MainWindow(Library())
    window.albums.import_paths([shoot])
    window.show()
    window.activateWindow()
    while not (len(window.space.shown) and window.isActiveWindow()):
        application.processEvents()
    while True:
        window.space.select(row := chance.choice(window.space.shown.tolist()))
        name, stars = window.space.table.photos[row].name, chance.randint(1, 5)
        say("giving", name, stars)
        QTest.keyClick(application.focusWidget() or window, Qt.Key(Qt.Key.Key_0 + stars))
        application.processEvents()
        say("given", name, window.space.table.photos[row].stars)


def on_the_command_line(shoot, chance):
    from wholeframe_app.cli.program import run

    while True:
        path, stars = chance.choice(sorted(shoot.glob("*.jpg"))), chance.randint(1, 5)
        say("giving", path.name, stars)
        sys.argv[1:] = ["mark", str(path), "--stars", str(stars)]
        try:
            run(sys.exit)
        except SystemExit as ended:
            assert not ended.code
        say("given", path.name, stars)


if __name__ == "__main__":
    front_end, folder, seed = sys.argv[1:]
    {"window": in_the_window, "command": on_the_command_line}[front_end](Path(folder), random.Random(seed))
