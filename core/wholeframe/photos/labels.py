"""Colour labels in XMP, where each editor has its own property and its own words."""

from wholeframe.photos.marks import Label
from wholeframe.photos.xmp import Packet

COLOURS = dict(zip(Label, ("Red", "Yellow", "Green", "Blue", "Purple"), strict=True))
BRIDGE = dict(zip(Label, ("Select", "Second", "Approved", "Review", "To Do"), strict=True))
# Adobe's programs colour a label only if it is a word of the set in use. Lightroom's "Review Status", Bridge's set in
# German, and the colours in the languages of Lightroom.
_OTHER_SETS = """
To Delete, Color Correction Needed, Good to Use, Retouching Needed, To Print
Auswählen, Zweite Wahl, Genehmigt, Überprüfen, Aufgabe
Rot, Gelb, Grün, Blau, Lila
Rouge, Jaune, Vert, Bleu, Violet
Rojo, Amarillo, Verde, Azul, Púrpura
Rosso, Giallo, Verde, Blu, Viola
Vermelho, Amarelo, Verde, Azul, Roxo
Rood, Geel, Groen, Blauw, Paars
Röd, Gul, Grön, Blå, Lila
Красный, Желтый, Зеленый, Синий, Фиолетовый
レッド, イエロー, グリーン, ブルー, パープル
빨강, 노랑, 초록, 파랑, 자주
红色, 黄色, 绿色, 蓝色, 紫色
紅色, 黃色, 綠色, 藍色, 紫色
"""
LABEL_SETS = {
    ", ".join(words): dict(zip(Label, words, strict=True))
    for words in (COLOURS.values(), BRIDGE.values(), *(line.split(", ") for line in _OTHER_SETS.strip().splitlines()))
}
_BY_WORD = {word.casefold(): label for words in LABEL_SETS.values() for label, word in words.items()} | {
    "violett": Label.PURPLE,
    "pourpre": Label.PURPLE,
    "morado": Label.PURPLE,
    "porpora": Label.PURPLE,
}
WORD, DARKTABLE = "xmp:Label", "darktable:colorlabels"
_CODES: dict[str, dict[Label | None, str | None]] = {
    "photoshop:LabelColor": {None: None} | {label: label for label in Label},
    "digiKam:ColorLabel": dict(zip((None, *Label), "013456", strict=True)),
    DARKTABLE: dict(zip((None, *Label), (None, *"01234"), strict=True)),
}


def read_label(packet: Packet) -> dict[str, Label | None]:
    """Empty where the packet says nothing of a label."""
    word = (packet.get(WORD) or "").casefold()
    worded, said = _BY_WORD.get(word), []
    for name, codes in _CODES.items():
        texts = [text.lower() for text in packet.items(name) or ()]
        said.append([label for text in texts for label, code in codes.items() if code == text])
    adobes, digikams, darktables = said
    if darktables and worded not in (*darktables, *filter(None, digikams)):  # darktable never updates the word
        return {"label": darktables[0]}
    is_a_colour = worded and word == COLOURS[worded].lower()  # any other may be given to another colour
    label = next(filter(None, [worded if is_a_colour else None, *adobes, worded, *digikams]), None)
    return {"label": label} if label or digikams or "" in map(packet.get, (WORD, "photoshop:LabelColor")) else {}


def write_label(packet: Packet, label: Label | None, words: dict[Label, str] | None, own: tuple[str, ...]) -> None:
    """In the editor's `words` and `own` properties, leaving no other editor's stale.

    With no `words` there is none either, since darktable would prefer it for ever to the label that is given there.
    """
    shown, word = read_label(packet).get("label"), packet.get(WORD)
    if not (label or shown):  # a label of the user's own wording stays
        return
    for name, codes in _CODES.items():
        there = packet.items(name)
        if label and name in own if there is None else label != shown or codes[label] not in there:
            packet.set(name, codes[label])
    if DARKTABLE in own and packet.items(DARKTABLE) and packet.get("darktable:xmp_version") is None:
        # Without these, darktable takes it for a sidecar of its own from long ago, and drops the caption and credits.
        packet.set("darktable:xmp_version", "5")
        packet.set("darktable:auto_presets_applied", "0")
    is_plain = word is None or _BY_WORD.get(word.casefold()) not in (label, None) or word in COLOURS.values()
    if not (label and words):
        packet.set(WORD, None)
    elif label != shown or is_plain:  # else keep its wording, in another set or language
        packet.set(WORD, words[label])
