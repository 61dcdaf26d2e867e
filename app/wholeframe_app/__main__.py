"""The `wholeframe` program: a command if one is named, and otherwise the window."""

import multiprocessing


def main() -> None:
    multiprocessing.freeze_support()  # in a bundle, this is where worker processes turn off
    from wholeframe_app.cli.program import run

    run(open_window)


def open_window(paths: list[str]) -> int:
    from wholeframe_app.window.start import start

    return start(paths)


if __name__ == "__main__":
    main()
