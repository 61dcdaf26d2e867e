"""The menus, and the places in them where a command can go."""

from enum import Enum, auto


class Menu(Enum):
    """A menu of the menu bar, from left to right. The value is its title."""

    FILE = "&File"
    EDIT = "&Edit"
    PHOTO = "&Photo"
    VIEW = "&View"
    CULL = "&Cull"
    PEOPLE = "Pe&ople"
    MODELS = "&Models"
    HELP = "&Help"


class Section(Enum):
    """A run of menu items between separators, or a submenu."""

    IMPORT = auto()
    ALBUM = auto()
    DELIVERY = auto()
    REJECTS = auto()
    APPLICATION = auto()
    HISTORY = auto()
    SELECTION = auto()
    FLAGS = auto()
    STARS = auto()
    LABELS = auto()
    MARKING = auto()
    STACKS = auto()
    FILES = auto()
    MODES = auto()
    DISPLAY = auto()
    MOVING = auto()
    ARRANGING = auto()
    REVIEW = auto()
    PICKS = auto()
    CROPS = auto()
    SEARCH = auto()
    PEOPLE = auto()
    MODELS = auto()
    HELP = auto()


SECTIONS: dict[Menu, tuple[Section, ...]] = {
    Menu.FILE: (Section.IMPORT, Section.ALBUM, Section.DELIVERY, Section.REJECTS, Section.APPLICATION),
    Menu.EDIT: (Section.HISTORY, Section.SELECTION),
    Menu.PHOTO: (Section.FLAGS, Section.STARS, Section.LABELS, Section.MARKING, Section.STACKS, Section.FILES),
    Menu.VIEW: (Section.MODES, Section.DISPLAY, Section.MOVING, Section.ARRANGING),
    Menu.CULL: (Section.REVIEW, Section.PICKS, Section.CROPS, Section.SEARCH),
    Menu.PEOPLE: (Section.PEOPLE,),
    Menu.MODELS: (Section.MODELS,),
    Menu.HELP: (Section.HELP,),
}
SUBMENUS = {Section.FLAGS: "Flag", Section.STARS: "Stars", Section.LABELS: "Label"}
