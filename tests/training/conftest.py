import pytest
from PIL import ImageOps

from helpers import sample, save


@pytest.fixture(scope="session")
def ava(tmp_path_factory):
    """A miniature in AVA's layout, by a voter who likes only warm colours. Ids 1 to 4 lie near the middle."""
    root, lines = tmp_path_factory.mktemp("ava"), []
    for number in range(1, 25):
        warm, grey = number % 2, sample((number - 1) // 2).convert("L").rotate(90 * (number % 2), expand=True)
        image = ImageOps.colorize(grey, "black", "orange" if warm else "cyan").resize(
            (96, 64) if number % 3 else (64, 80)
        )
        save(root / f"images/{number}.jpg", image, seconds=100 * number)
        votes = [0] * 10
        votes[(4 if warm else 3) if number <= 4 else (7 if warm else 1)] = 9
        votes[4 + warm] += 9
        lines.append(" ".join(map(str, [number, number, *votes, 0, 0, 1])))
    (root / "AVA.txt").write_text("\n".join(lines))
    (root / "test.txt").write_text("1\n2\n23\n24\n")
    return root
