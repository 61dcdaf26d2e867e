"""Reads and edits single properties of an XMP packet, leaving all else as it was."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import product
from typing import Any

from lxml import etree

from wholeframe.errors import WholeframeError

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmpDM": "http://ns.adobe.com/xmp/1.0/DynamicMedia/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "crs": "http://ns.adobe.com/camera-raw-settings/1.0/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "xmpRights": "http://ns.adobe.com/xap/1.0/rights/",
    "Iptc4xmpCore": "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "plus": "http://ns.useplus.org/ldf/xmp/1.0/",
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0/",
    "darktable": "http://darktable.sf.net/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "wholeframe": "urn:wholeframe:xmp:1.0/",
}
# Any other list is an rdf:Bag.
_ARRAYS = {
    "darktable:colorlabels": "rdf:Seq",
    "dc:creator": "rdf:Seq",
    "dc:description": "rdf:Alt",
    "dc:rights": "rdf:Alt",
    "dc:title": "rdf:Alt",
    "xmpRights:UsageTerms": "rdf:Alt",
}
_DEFAULT_LANGUAGE = {"{http://www.w3.org/XML/1998/namespace}lang": "x-default"}
MAX_BYTES = 64_000_000
_WRAPPER = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n%s\n<?xpacket end="w"?>'.encode()
_EMPTY = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="{NAMESPACES["rdf"]}">
 </rdf:RDF>
</x:xmpmeta>""".encode()


class BadXmp(WholeframeError):
    """The packet cannot be parsed, and so must not be rewritten."""


def _tag(name: str) -> str:
    prefix, local = name.split(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


class Packet:
    """One XMP document. `changed` tells whether any edit has altered it."""

    def __init__(self, data: bytes = b"") -> None:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
        try:
            self._root: Any = etree.fromstring(data or _EMPTY, parser)
        except etree.XMLSyntaxError as error:
            raise BadXmp(f"it is not well-formed XML ({error.msg})") from error
        if self._root.getroottree().docinfo.internalDTD is not None:
            raise BadXmp("it declares a document type, which XMP does not allow")
        self._rdf: Any = next(self._root.iter(_tag("rdf:RDF")), None)
        if self._rdf is None:
            raise BadXmp("it holds no XMP")
        self.changed = False

    def _blocks(self) -> Iterator[Any]:
        # Only the top level: a develop preset or a face region nests blocks with properties of its own.
        return self._rdf.iterfind(_tag("rdf:Description"))

    def items(self, name: str) -> list[str] | None:
        """A list's items, or a plain property as a list of one."""
        tag = _tag(name)
        for block in self._blocks():
            if tag in block.attrib:
                return [block.get(tag).strip()]
            if (child := block.find(tag)) is not None:
                return [(item.text or "").strip() for item in list(child.iter(_tag("rdf:li"))) or [child]]
        return None

    def get(self, name: str) -> str | None:
        """A property's text; for a list, its first item's."""
        items = self.items(name)
        return None if items is None else items[0]

    def _clear(self, name: str) -> Any:
        """Returns the block that held the property, if any did."""
        self.changed = True
        tag, home = _tag(name), None
        for block in self._blocks():
            children = block.findall(tag)
            if block.attrib.pop(tag, None) is not None or children:
                home = block
            for child in children:
                block.remove(child)
        return home

    def set(self, name: str, value: str | None) -> None:
        """None removes the property."""
        if self.get(name) != value:
            self._write(name, [] if value is None else [value], _ARRAYS.get(name))

    def set_items(self, name: str, items: list[str]) -> None:
        """No items remove the property."""
        self._write(name, items, _ARRAYS.get(name, "rdf:Bag"))

    def _write(self, name: str, items: list[str], array_kind: str | None) -> None:
        if (self.items(name) or []) == items:
            return
        home = self._clear(name)
        if not items:
            return
        home = self._block_for(name) if home is None else home
        if array_kind is None:
            home.set(_tag(name), items[0])
            return
        array = etree.SubElement(etree.SubElement(home, _tag(name)), _tag(array_kind))
        for item in items:
            etree.SubElement(array, _tag("rdf:li"), _DEFAULT_LANGUAGE if array_kind == "rdf:Alt" else {}).text = item

    def copy(self, source: "Packet", names: Iterable[str]) -> None:
        """Take whichever of these properties the source has."""
        for name, block in product(names, list(source._blocks())):
            if (text := block.get(_tag(name))) is not None:
                self.set(name, text)
            for element in block.findall(_tag(name)):
                self._clear(name)
                self._block_for(name).append(deepcopy(element))

    def remove_all(self, prefix: str) -> None:
        start = _tag(f"{prefix}:")
        for block in self._blocks():
            for tag in [tag for tag in (*block.attrib, *(child.tag for child in block)) if str(tag).startswith(start)]:
                self._clear(f"{prefix}:{tag.removeprefix(start)}")

    def _block_for(self, name: str) -> Any:
        prefix = name.split(":")[0]
        about = ""
        for block in self._blocks():
            if NAMESPACES[prefix] in block.nsmap.values():
                return block
            about = about or block.get(_tag("rdf:about"), "")  # XMP wants it the same in every block
        block = etree.SubElement(self._rdf, _tag("rdf:Description"), nsmap={prefix: NAMESPACES[prefix]})
        block.set(_tag("rdf:about"), about)
        block.tail = "\n "
        return block

    def to_bytes(self, wrapped: bool = False) -> bytes:
        """`wrapped` is the form for embedding in a photo."""
        if wrapped:
            return _WRAPPER % etree.tostring(self._root, encoding="UTF-8", xml_declaration=False)
        # Readers know a sidecar by how it starts: with the packet wrapper, or else with a declaration.
        bare = self._root.getprevious() is None
        return etree.tostring(self._root.getroottree(), encoding="UTF-8", xml_declaration=bare) + b"\n"
