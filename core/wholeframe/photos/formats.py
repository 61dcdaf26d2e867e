"""Which files are photos."""

import os

RAW = frozenset(
    ".3fr .ari .arw .bay .cap .cr2 .cr3 .crw .cs1 .dc2 .dcr .dcs .dng .drf .eip .erf .fff .gpr .iiq .k25 "
    ".kc2 .kdc .mdc .mef .mos .mrw .nef .nrw .orf .ori .pef .ptx .pxn .qtk .raf .raw .rdc .rw2 .rwl .rwz "
    ".sr2 .srf .srw .sti .x3f".split()
)
JPEG = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"})
HEIF = frozenset({".heic", ".heif", ".hif"})
TIFF = frozenset({".tif", ".tiff"})
PHOTO = RAW | JPEG | HEIF | TIFF | {".png", ".bmp", ".webp", ".avif", ".jxl"}
VIDEO = frozenset(".3gp .avi .braw .crm .lrv .m2ts .m4v .mkv .mov .mp4 .mpg .mts .mxf .r3d .webm .wmv".split())
CLIP = frozenset({".mov", ".mp4", ".wav"})  # beside a photo: a Live Photo's, or a voice note
SIDECAR = frozenset({".xmp", ".pp3", ".dop", ".arp", ".on1", ".acr", ".aae", ".thm"})
MAX_PIXELS = 300_000_000


def suffix(path: str | os.PathLike[str]) -> str:
    return os.path.splitext(path)[1].lower()


def is_raw(path: str | os.PathLike[str]) -> bool:
    return suffix(path) in RAW


def holds_own_xmp(path: str) -> bool:
    """Adobe's programs keep XMP inside these files, and ignore a sidecar beside them."""
    return suffix(path) in JPEG | TIFF | {".dng", ".png"}


FULL_SIZE_FROM = 0.95  # of the sensor's side: a camera's JPEG leaves out a border
