# The desktop bundle. Build it with build/bundle.py.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
icon = str(root / "resources/wholeframe_resources/icon.png")
# Workers' functions are named in strings, and Alembic reads its migrations as files.
hidden = collect_submodules("wholeframe") + collect_submodules("transformers.models.siglip")
datas = collect_data_files("wholeframe_resources")
datas.append((str(root / "core/wholeframe/catalog/migrations"), "wholeframe/catalog/migrations"))
binaries = []
for package in ("openvino", "onnx", "onnxruntime", "exiv2", "pillow_jxl", "qtawesome", "torchvision", "kernels"):  # transformers imports the last
    more_datas, more_binaries, more_hidden = collect_all(package)
    datas, binaries, hidden = datas + more_datas, binaries + more_binaries, hidden + more_hidden
datas += copy_metadata("transformers", recursive=True) + copy_metadata("torch")

analysis = Analysis(
    [str(root / "app/wholeframe_app/__main__.py")],
    pathex=[str(root / folder) for folder in ("core", "app", "resources")],
    binaries=binaries,
    datas=datas,
    hiddenimports=hidden,
    excludes=["tkinter", "triton", "pytest", "mypy", "skimage", "hypothesis"],
)
# Qt may bring in the system's copy of a library of which Python has its own, newer one, such as OpenSSL.
pythons = {library.name: str(library) for library in Path(sys.base_prefix).glob("lib/*.so*")}
binaries = [(name, pythons.get(name, path) if kind == "BINARY" else path, kind) for name, path, kind in analysis.binaries]
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="wholeframe",
    icon=None if sys.platform == "linux" else icon,
    hide_console="hide-early" if sys.platform == "win32" else None,  # unless it was started from a terminal
)
folder = COLLECT(program, binaries, analysis.datas, name="wholeframe")
if sys.platform == "darwin":
    plist = {"NSHighResolutionCapable": True, "LSBackgroundOnly": False}
    BUNDLE(folder, name="Wholeframe.app", icon=icon, bundle_identifier="org.wholeframe.Wholeframe", info_plist=plist)
