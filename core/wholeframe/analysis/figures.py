"""Pictures of results: a crop overlay, the quality map and the comparison sheet."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

from wholeframe.analysis.comparison import Version, summary
from wholeframe.analysis.crops import Advice
from wholeframe.photos.pixels import cut

CROP_COLOURS = ("#ffffff", "#ffc857", "#6ec6ff")
HEAT = ("#1b2a8a", "#c2407e", "#ffe14d")  # worst to best; it also runs from dark to light
_PAPER, _INK, _FAINT = "#232323", "#eeeeee", "#a8a8a8"


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def heat_picture(quality_map: np.ndarray) -> Image.Image:
    levels = (quality_map - quality_map.min()) / (np.ptp(quality_map) + 1e-9)
    return ImageOps.colorize(Image.fromarray((levels * 255).astype(np.uint8)), HEAT[0], HEAT[2], HEAT[1])


def crop_overlay(image: Image.Image, advice: Advice) -> Image.Image:
    font, best = ImageFont.load_default(15), advice.crops[0].box
    canvas = Image.new("RGB", (max(image.width, 420), image.height + 30), _PAPER)
    canvas.paste(ImageEnhance.Brightness(image).enhance(0.4))
    left, top, right, bottom = best.pixels(*image.size)
    canvas.paste(cut(image, best), (left, top))
    draw = ImageDraw.Draw(canvas, "RGBA")
    for third in (1 / 3, 2 / 3):
        x, y = left + third * (right - left), top + third * (bottom - top)
        draw.line((x, top, x, bottom), "#ffffff60")
        draw.line((left, y, right, y), "#ffffff60")
    for number, crop in reversed(list(enumerate(advice.crops))):
        left, top, right, bottom = crop.box.pixels(*image.size)
        draw.rectangle((left, top, right - 1, bottom - 1), outline=CROP_COLOURS[number], width=1 if number else 2)
        label = f"{number + 1}: {crop.score:.0f}"
        at = left + 5, top + 3 + 18 * number
        draw.text(at, label, CROP_COLOURS[number], font, stroke_width=2, stroke_fill="black")
    draw.text((6, image.height + 6), f"Whole frame: {advice.whole.score:.0f}. {advice.sentence}", _INK, font)
    return canvas


def comparison_sheet(versions: list[Version]) -> Image.Image:
    side = 400
    gap = 20
    large = ImageFont.load_default(20)
    small = ImageFont.load_default(15)
    height = side + 190 + 22 * len(versions[0].baselines)
    sheet = Image.new("RGB", (len(versions) * (side + gap) + gap, height), _PAPER)
    draw = ImageDraw.Draw(sheet)
    for column, version in enumerate(versions):
        left = gap + column * (side + gap)
        sheet.paste(ImageOps.pad(version.image, (side, side), color="#303030"), (left, gap))
        heading = f"{version.name.capitalize()}: {version.verdict.aesthetic:.0%}"
        draw.text((left, side + 30), heading, _INK, large)
        lines = [version.sentence, "Sub-networks: " + "  ".join(f"{p:.0%}" for p in version.verdict.subnets)]
        lines += [f"{name}: {value:.0%}" for name, value in version.baselines.items()]
        draw.multiline_text((left, side + 62), "\n".join(lines), _FAINT, small, spacing=7)
    draw.text((gap, height - 45), summary(versions), _INK, large)
    return sheet
