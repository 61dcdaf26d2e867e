"""A line of text or an image, laid over the lower right corner of a copy."""

import os
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from wholeframe.errors import UsageError
from wholeframe.photos import formats

LONGEST = 200  # letters
OPACITY = 0.75
# Shares of the photo's shorter side.
TEXT_HEIGHT, LOGO_WIDTH, LOGO_HEIGHT, MARGIN = 0.06, 0.3, 0.16, 0.025
_DRAWN_AT = 240  # pixels; the text is then scaled, so that it looks the same at any size
# Windows', macOS's and Linux's. Pillow's own has few letters beyond ASCII.
_FONTS = (
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttc", "Helvetica.ttc", "Arial Unicode.ttf"),
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc"),
)


def is_image(watermark: str) -> bool:
    return formats.suffix(watermark) in formats.PHOTO | {".gif", ".svg"} or os.path.isfile(watermark)


def _font_for(text: str) -> ImageFont.FreeTypeFont:
    letters = set("".join(text.split()))
    for name in (*_FONTS, None):
        with suppress(OSError):
            font = ImageFont.truetype(name, _DRAWN_AT) if name else ImageFont.load_default(_DRAWN_AT)
            assert isinstance(font, ImageFont.FreeTypeFont)
            blank = bytes(font.getmask("\U0010ffff"))
            if all(bytes(font.getmask(letter)) != blank for letter in letters):
                return font
    raise UsageError(f"No font here has every letter of the watermark “{text}”. Give an image of it instead.")


@lru_cache(2)
def _written(text: str) -> Image.Image:
    if len(text) > LONGEST:
        raise UsageError(f"A watermark can have at most {LONGEST} letters.")
    text, outline = " ".join(text.split()), _DRAWN_AT // 20
    font = _font_for(text)
    left, _, right, _ = font.getbbox(text, stroke_width=outline)
    mark = Image.new("RGBA", (max(1, round(right - left)), sum(font.getmetrics()) + 2 * outline))
    ImageDraw.Draw(mark).text((-left, outline), text, "white", font, stroke_width=outline, stroke_fill=(0, 0, 0, 200))
    return mark


def load(watermark: str) -> Image.Image:
    """Raises UsageError for one that cannot be drawn."""
    if not is_image(watermark):
        return _written(watermark)
    try:
        with Image.open(watermark, formats=["PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP"]) as logo:
            if logo.width * logo.height > 50_000_000:
                raise UsageError(f"The watermark {watermark} has more than 50 megapixels.")
            return logo.convert("RGBA")
    except (OSError, ValueError, SyntaxError) as error:
        reason = getattr(error, "strerror", None) or "it is not a whole PNG, JPEG, WebP or TIFF image"
        raise UsageError(f"The watermark {watermark} cannot be read: {reason}.") from None


def stamped(picture: Image.Image, watermark: str) -> Image.Image:
    mark, side = load(watermark), min(picture.size)
    margin = round(MARGIN * side)
    if is_image(watermark):
        room = LOGO_WIDTH * side, LOGO_HEIGHT * side
    else:
        room = picture.width - 2 * margin, TEXT_HEIGHT * side
    scale = min(room[0] / mark.width, room[1] / mark.height)
    mark = mark.resize(
        (max(1, round(mark.width * scale)), max(1, round(mark.height * scale))), Image.Resampling.LANCZOS
    )
    corner = picture.width - margin - mark.width, picture.height - margin - mark.height
    picture = picture.copy()
    picture.paste(mark, corner, mark.getchannel("A").point(lambda alpha: round(alpha * OPACITY)))
    return picture
