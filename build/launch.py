"""Sets up .venv if need be, then opens the window or, given `test`, runs the tests. Needs only Python 3.11."""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What Qt needs on Linux, and the Debian or Ubuntu package that has it.
QT_LIBRARIES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def is_missing(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return True
    return False


def install_qt_libraries() -> None:
    packages = [package for library, package in QT_LIBRARIES.items() if sys.platform == "linux" and is_missing(library)]
    if not packages:
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"Install these for Qt, and run this again:\n  sudo apt-get install {' '.join(packages)}")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=True)


def install_packages(extras: str) -> None:
    done = (
        ROOT / ".venv" / f"installed{extras}-{hashlib.sha256((ROOT / 'pyproject.toml').read_bytes()).hexdigest()[:12]}"
    )
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    if not done.exists():
        subprocess.run([PYTHON, "-m", "pip", "install", "--editable", f".{extras}"], cwd=ROOT, check=True)
        done.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked)
        sys.exit("Wholeframe needs Python 3.11 or newer.")
    testing = sys.argv[1:2] == ["test"]
    install_qt_libraries()
    install_packages("[dev]" if testing else "")
    if testing:
        return subprocess.run([PYTHON, "-m", "pytest", *sys.argv[2:]], cwd=ROOT).returncode
    return subprocess.run([PYTHON, "-m", "wholeframe_app", *sys.argv[1:]]).returncode


if __name__ == "__main__":
    sys.exit(main())
