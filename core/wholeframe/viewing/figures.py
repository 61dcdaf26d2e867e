"""Pictures of results: a crop overlay, the quality map and the comparison sheet."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

from wholeframe.analysis.crops.comparison import Version, summary
from wholeframe.analysis.crops.suggestions import CropSuggestions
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


def crop_overlay(image: Image.Image, advice: CropSuggestions) -> Image.Image:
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


def comparison_sheet(versions: list[Version], photo_name: str, model_name: str) -> Image.Image:
    side, gap = 400, 20
    large, small = ImageFont.load_default(20), ImageFont.load_default(15)
    pictures = [ImageOps.contain(version.image, (side, side)) for version in versions]
    height = side + 230 + 22 * len(versions[0].baselines)
    sheet = Image.new("RGB", (len(versions) * (side + gap) + gap, height), _PAPER)
    draw = ImageDraw.Draw(sheet)
    for column, (version, picture) in enumerate(zip(versions, pictures, strict=True)):
        left = gap + column * (side + gap)
        sheet.paste(picture, (left, gap + side - picture.height))
        draw.text((left, side + 30), version.heading, _INK, large)
        subnets = "  ".join(f"{value:.0%}" for value in version.prediction.subnets)
        lines = [version.sentence, f"Sub-networks, fine to coarse: {subnets}"]
        lines += [f"{name}: {value:.0%}" for name, value in version.baselines.items()]
        draw.multiline_text((left, side + 62), "\n".join(lines), _FAINT, small, spacing=7)
    draw.text((gap, height - 80), summary(versions), _INK, large)
    draw.text((gap, height - 44), f"{photo_name}, judged by the model “{model_name}”.", _FAINT, small)
    return sheet
