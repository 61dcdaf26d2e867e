import subprocess
import sys
import threading

from PySide6.QtWidgets import QApplication, QLabel

from wholeframe.errors import WholeframeError
from wholeframe_app.logs import log_folder, start_logging
from wholeframe_app.window.crashes import report_errors_to, report_last_crash


def test_an_unexpected_error_is_shown_and_logged(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr("logging.root.handlers", [])
    start_logging()
    report_errors_to(user.window)
    user.window.jobs.run(lambda task: 1 / 0, print)
    assert "division by zero" in user.dialog().text() and user.window.isVisible()
    assert "ZeroDivisionError" in (log_folder() / "wholeframe.log").read_text()
    QApplication.activeModalWidget().close()


def test_an_error_in_a_listener_to_the_state_is_shown_in_its_own_words(user, monkeypatch):
    def fail():
        raise WholeframeError("The disk is full.")

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors_to(user.window)
    user.window.state.events.query.connect(fail)
    user.window.toolbar.search.setText("cake")
    assert user.dialog().text() == "The disk is full."
    QApplication.activeModalWidget().close()


def test_a_crash_is_owned_up_to_once_at_the_next_start(user):
    crash = (
        "import os; from wholeframe_app.window.crashes import recording_crashes\nwith recording_crashes(): os.abort()"
    )
    assert subprocess.run([sys.executable, "-c", crash], cwd=log_folder()).returncode
    report_last_crash(user.window.banners)
    assert "closed unexpectedly" in user.window.banners.shown["crash"].findChild(QLabel).text()
    user.click("OK")
    report_last_crash(user.window.banners)
    assert not user.window.banners.shown


def test_garbage_is_collected_and_never_on_a_jobs_thread(user):
    collected_on = set()

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            collected_on.add(threading.current_thread())

    user.window.jobs.run(lambda task: all(Cycle() for _ in range(20_000)), bool)
    user.wait(lambda: collected_on)
    assert collected_on == {threading.main_thread()}
