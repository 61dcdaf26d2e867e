"""The text prompts that give the aesthetic prior and the scene labels."""

import numpy as np

from wholeframe.inference.text import TextEncoder
from wholeframe.signals import SCENES

GOOD = "outstanding award-winning beautiful stunning excellent superb magnificent striking masterful gorgeous"
BAD = "ugly amateur bad poor boring dull terrible mediocre awful unappealing"
TEMPLATES = ("{} photo", "a photo that is {}", "{} photograph", "this picture is {}")
GOOD_SCENES = (
    "a fine art photograph with beautiful light",
    "a professional photograph with a strong composition",
    "an atmospheric, evocative photograph from a magazine",
    "a breathtaking photograph with harmonious colours and a clear subject",
)
BAD_SCENES = (
    "a cluttered phone snapshot",
    "a careless snapshot with harsh, flat light",
    "a badly framed photo with a messy background",
    "an accidental photo of nothing in particular",
)
SUBJECTS = {
    "human": "a person, a man, a woman, a child, a baby, a portrait of someone, a group of people, a crowd, "
    "a family, a bride and groom, an athlete, a musician on stage, people at work, an old person, "
    "people in traditional dress, a dancer, friends at a party, a face, villagers, a rider",
    "plant": "a flower, flowers, a rose, a tulip, a blossom, a plant, leaves, a fern, a cactus, a mushroom, "
    "berries on a branch, a tree trunk, grass up close, a flower bed, a houseplant, an orchid",
    "architecture": "a building, a house, a church, a temple, a castle, ancient ruins, a monument, a bridge, "
    "a tower, a city street, a skyline, a facade, the interior of a hall, stone columns, an old town, "
    "a staircase, a palace, a doorway",
    "landscape": "a landscape, mountains, a beach, the sea, a coast, a lake, a river, a waterfall, a forest, "
    "a field, a desert, a valley, a sunset, clouds in the sky, a glacier, snowy peaks, the countryside, "
    "a seaside resort",
    "static": "an object, a still life, food, a meal on a table, a drink, fruit, a car, a bus, a train, a bicycle, "
    "an aircraft, a boat, a toy, furniture, a gadget, a sign, a tool, jewellery, a product, a figurine, books",
    "animal": "an animal, a dog, a cat, a bird, a horse, an elephant, a cow, a sheep, an insect, a butterfly, "
    "a fish, a reptile, a wild animal, a monkey, a big cat, a deer, a herd of animals, a duck",
    "night": "a night scene, a city at night, a street at night, the night sky, stars, the moon at night, "
    "fireworks, a building lit up at night, light trails at night, northern lights, a landscape at night, "
    "lights in the dark, a bridge at night",
}


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector, axis=-1, keepdims=True)


def aesthetic_direction(encoder: TextEncoder) -> np.ndarray:
    adjectives = [[form.format(word) for word in side.split() for form in TEMPLATES] for side in (GOOD, BAD)]
    sides = adjectives, (GOOD_SCENES, BAD_SCENES)
    return np.sum([_unit(encoder.embed(good).mean(0) - encoder.embed(bad).mean(0)) for good, bad in sides], 0)


def scene_prompts(encoder: TextEncoder) -> tuple[np.ndarray, np.ndarray]:
    """An embedding for each subject, and the index of its scene."""
    named = [(subject, SCENES.index(scene)) for scene in SCENES for subject in SUBJECTS[scene].split(", ")]
    forms = ("a photo of {}.", "{}")
    embeddings = sum(encoder.embed([form.format(subject) for subject, _ in named]) for form in forms)
    return _unit(np.asarray(embeddings)), np.array([scene for _, scene in named])
