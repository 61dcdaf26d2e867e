import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from wholeframe.library.library import Library
from wholeframe_app.window.main_window import MainWindow
from wholeframe_app.window.start import prepare


class User:
    """Does to the window only what a person could."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.open()

    def open(self):
        self.window = MainWindow(Library())
        self.space = self.window.space
        self.window.resize(1366, 740)
        self.window.show()
        self.focus()

    def focus(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def settle(self):
        self.wait(lambda: not self.window.loader.job.running)

    def drop(self, *paths, settle=True):
        data, actions = QMimeData(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPoint(300, 300), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
            QApplication.sendEvent(self.window, event)
            assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
        if settle:
            self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window, combination.key(), combination.keyboardModifiers()
            )
            QApplication.processEvents()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def click(self, text, within=None):
        def found():
            buttons = (within or QApplication.activeModalWidget() or self.window).findChildren(QPushButton)
            return [
                one for one in buttons if one.text().replace("&", "") == text and one.isVisible() and one.isEnabled()
            ]

        self.wait(found)
        QTest.mouseClick(found()[0], Qt.MouseButton.LeftButton)

    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        self.wait(dialog.isActiveWindow)
        return dialog

    def export_to(self, folder):
        self.press("Ctrl+E")
        self.dialog()
        self.press("Ctrl+A")
        self.type(str(folder))
        self.press("Return")
        self.wait(lambda: "export" in self.window.banners.shown)
        self.focus()

    @property
    def shown(self):
        return self.space.photos(self.space.shown.tolist())

    def stored(self, photo):
        with Library() as other:
            return other.photos([photo.id])[0]


@pytest.fixture
def user(qtbot, qapp):
    if not qapp.styleSheet():
        prepare(qapp)
    made = User(qtbot)
    yield made
    made.window.close()
    made.window.deleteLater()
