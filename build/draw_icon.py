"""Draws the program's icon: a whole frame with a sun and a hill on its thirds."""

from PIL import Image, ImageDraw

from wholeframe_resources import FOLDER

icon = Image.new("RGBA", (1024, 1024))
draw = ImageDraw.Draw(icon)
draw.rounded_rectangle((32, 32, 992, 992), 190, "#262626")
draw.ellipse((570, 350, 710, 490), "#ffc857")
draw.polygon([(190, 750), (400, 440), (560, 650), (650, 570), (834, 750)], "#6ea8e0")
draw.rounded_rectangle((150, 250, 874, 774), 30, outline="#f0f0f0", width=44)
icon.resize((256, 256), Image.Resampling.LANCZOS).save(FOLDER / "icon.png")
