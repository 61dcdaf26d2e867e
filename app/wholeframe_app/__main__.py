"""The `wholeframe` program: a command if one is named, and otherwise the window."""

import gc
import multiprocessing


def main() -> None:
    multiprocessing.freeze_support()  # in a bundle, this is where worker processes turn off
    from wholeframe_app.cli.program import run

    try:
        run(open_window)
    finally:
        gc.freeze()  # collecting torch's objects on the way out takes most of a second


def open_window(paths: list[str]) -> int:
    from wholeframe_app.window.start import start

    return start(paths)


if __name__ == "__main__":
    main()
