"""Sets up .venv if need be, then opens the window or, given `test`, runs the tests. Needs only Python."""

import ctypes
import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSION = (ROOT / ".python-version").read_text().strip()  # the newest for which every library has a build
TORCH_BUILDS, CUDA = "https://download.pytorch.org/whl", "cu132"
# Most of the libraries' modules are never imported, so Python is left to compile the rest, where it may.
PIP_INSTALL = [str(PYTHON), "-m", "pip", "install", *["--no-compile"] * (not sys.dont_write_bytecode)]
# A fifth of the install without CUDA: for building extensions, for Intel's accelerators, and for Qt's other toolkit.
NEVER_USED = ("torch/include", "torch/lib/*.lib", "openvino/libs/*_[gn]pu_*", "PySide6/qml", "PySide6/Qt/qml")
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


def is_the_version(command: list[str]) -> bool:
    if not shutil.which(command[0]):
        return False
    printed = subprocess.run([*command, "--version"], capture_output=True, text=True).stdout
    return printed.startswith(f"Python {VERSION}.")


def interpreter() -> list[str]:
    for command in ([sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"]):
        if is_the_version(command):
            return command
    sys.exit(f"Wholeframe runs on Python {VERSION}. Install that beside any other, and run this again.")


def torch_index() -> str | None:
    """pip's default is a CUDA build of several GB on Linux, and has no CUDA on Windows."""
    has_nvidia = (
        bool(shutil.which("nvidia-smi")) and subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0
    )
    return {("linux", False): f"{TORCH_BUILDS}/cpu", ("win32", True): f"{TORCH_BUILDS}/{CUDA}"}.get(
        (sys.platform, has_nvidia)
    )


def install_torch() -> None:
    if index := torch_index():
        only_there = ["--no-deps", "--retries", "0", "--timeout", "10", "--index-url", index]
        if subprocess.run([*PIP_INSTALL, *only_there, "torch", "torchvision"]).returncode:
            print("The build of torch for this computer cannot be reached, so pip's default is installed.", flush=True)


def trim(environment: Path) -> None:
    for packages in (*environment.glob("Lib/site-packages"), *environment.glob("lib/*/site-packages")):
        for path in [path for pattern in NEVER_USED for path in packages.glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def install_packages(extras: str) -> None:
    done = (
        ROOT / ".venv" / f"installed{extras}-{hashlib.sha256((ROOT / 'pyproject.toml').read_bytes()).hexdigest()[:12]}"
    )
    if not is_the_version([str(PYTHON)]):
        subprocess.run([*interpreter(), "-m", "venv", "--clear", ROOT / ".venv"], check=True)
    if not any((ROOT / ".venv").glob("installed*")):
        install_torch()
    if not done.exists():
        subprocess.run([*PIP_INSTALL, "--editable", f".{extras}"], cwd=ROOT, check=True)
        trim(ROOT / ".venv")
        done.touch()


def main() -> int:
    if sys.platform == "darwin" and platform.machine() != "arm64":
        sys.exit(
            "Wholeframe cannot run on an Intel Mac, or on an Intel build of Python: PyTorch is no longer made for them."
        )
    testing = sys.argv[1:2] == ["test"]
    install_qt_libraries()
    install_packages("[dev]" if testing else "")
    if testing:
        subprocess.run([PYTHON, "-m", "compileall", "-q", "core", "app"], cwd=ROOT)  # tests start many processes
        spread = ["-n", "logical", "--maxprocesses", "4", "--dist", "worksteal"]
        return subprocess.run([PYTHON, "-m", "pytest", *spread, *sys.argv[2:]], cwd=ROOT).returncode
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the program too, which must be left to end itself
    return subprocess.run([PYTHON, "-m", "wholeframe_app", *sys.argv[1:]]).returncode


if __name__ == "__main__":
    sys.exit(main())
