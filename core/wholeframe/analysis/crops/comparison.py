"""What cropping, squashing and padding do to a photo's composition: the paper's Figure 6."""

from typing import NamedTuple

from PIL import Image

from wholeframe.geometry import Box
from wholeframe.inference.framing import centre_cropped, padded, squashed
from wholeframe.photos.pixels import cut
from wholeframe.signals import Prediction
from wholeframe.wording import counted

ORIGINAL, ACCEPTED = "original", "accepted crop"
TRANSFORMS = {"centre-cropped": centre_cropped, "squashed": squashed, "padded": padded}
DELIVERED = {"4:5": "4:5", "square": "1:1", "16:9": "16:9"}  # shapes, by their names
_DOING = {
    **{name: f"The best {name} crop" for name in DELIVERED},
    "centre-cropped": "Cropping to the centre",
    "squashed": "Squashing",
    "padded": "Padding",
    ACCEPTED: "Your crop",
}


class Version(NamedTuple):
    """The photo or one transformed copy of it, with what the models make of it."""

    name: str
    image: Image.Image
    prediction: Prediction
    change: float  # in P(high), from the original
    baselines: dict[str, float]  # P(high) by the name of a fixed-input model

    @property
    def points(self) -> int:
        """The change between the two percentages as they are shown, so that the sum adds up."""
        return round(100 * self.prediction.aesthetic) - round(100 * (self.prediction.aesthetic - self.change))

    @property
    def heading(self) -> str:
        points = self.points
        return f"{self.name.capitalize()}: {self.prediction.aesthetic:.0%}" + (f"  ({points:+})" if points else "")

    @property
    def sentence(self) -> str:
        if self.name == ORIGINAL:
            return "The frame as it was composed."
        points = self.points
        if not points:
            return f"{_DOING[self.name]} leaves the score as it is."
        return f"{_DOING[self.name]} {'costs' if points < 0 else 'gains'} {counted(abs(points), 'point')}."


def transformed(image: Image.Image, accepted: Box | None) -> dict[str, Image.Image]:
    copies = {name: transform(image) for name, transform in TRANSFORMS.items()}
    return copies | {ACCEPTED: cut(image, accepted)} if accepted else copies


def summary(versions: list[Version]) -> str:
    if versions[0].image.width == versions[0].image.height:
        return "This photo is already square, so none of the three transforms changes it."
    worst = min((version for version in versions if version.name in TRANSFORMS), key=lambda found: found.change)
    if worst.points >= 0:
        return "None of the three transforms costs this photo anything."
    before, after = (f"{version.prediction.aesthetic:.0%}" for version in (versions[0], worst))
    return f"{_DOING[worst.name]} costs this photo most: its chance of being rated high falls from {before} to {after}."
