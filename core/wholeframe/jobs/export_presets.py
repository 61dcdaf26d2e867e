"""The form of an export's copies, and presets of it."""

from dataclasses import asdict, dataclass, replace

from wholeframe.errors import UsageError
from wholeframe.library.library import Library
from wholeframe.photos.templates import UNCHANGED, Template
from wholeframe.validation import validated

UNTITLED = "Your photos"
FULL_SIZE = 65_000  # pixels on the long side: JPEG's own limit, near enough


@dataclass(frozen=True, kw_only=True)
class ExportPreset:
    """What the copies are to be like, and what goes with them."""

    embed_marks: bool = False  # full-size copies, not recompressed
    jpeg_side: int | None = None  # resized sRGB JPEGs
    quality: int = 92
    watermark: str = ""  # a text, or an image's path
    apply_crop: bool = True
    keep_location: bool = False
    name: str = UNCHANGED  # a template
    rank_prefix: bool = False
    csv: bool = False
    gallery: bool = False
    title: str = ""  # of the gallery
    names_as_keywords: bool = False  # in copies that carry marks

    @property
    def copies_originals(self) -> bool:
        return not (self.embed_marks or self.jpeg_side)

    @property
    def to_keep(self) -> "ExportPreset":
        """For the next export. Giving away the place or people's names is a choice to make each time."""
        return replace(self, keep_location=False, names_as_keywords=False, title="")

    def check(self) -> None:
        """Raises UsageError for what would fail on every photo."""
        Template(self.name)
        if self.jpeg_side and self.watermark.strip():
            from wholeframe.photos import watermark

            watermark.load(self.watermark)


BUILT_IN = {
    "Client preview": ExportPreset(jpeg_side=1600, quality=80, gallery=True),
    "Web": ExportPreset(jpeg_side=2048, quality=85),
    "Full size for the editor": ExportPreset(embed_marks=True),
}


def presets(library: Library) -> dict[str, ExportPreset]:
    own = library.settings.export_presets.items()
    return BUILT_IN | {name: validated(ExportPreset, values, forgiving=True) for name, values in own}


def preset_named(library: Library, name: str) -> ExportPreset:
    known = presets(library)
    for title, options in known.items():
        if title.casefold() == name.replace("-", " ").casefold() or title == name:
            return options
    raise UsageError(f"There is no preset “{name}”. There are: {', '.join(known)}.")


def save_preset(library: Library, name: str, options: ExportPreset | None) -> None:
    """None removes it."""
    own = {title: values for title, values in library.settings.export_presets.items() if title != name}
    if options:
        own[name] = asdict(options.to_keep)
    library.change_settings(export_presets=own)
