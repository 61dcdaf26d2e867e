"""Files as phones, cameras and editors really save them, built from plain ones."""

import io
import struct

import cv2
import numpy as np
import tifffile
from PIL import Image, ImageCms, PngImagePlugin

from helpers import sample, save
from wholeframe.photos.heif_items import boxes

TO_BT_2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])


def small():
    return sample().resize((192, 128))


def light(image):
    levels = np.asarray(image) / 255
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


def pq(image):
    power = (light(image) @ TO_BT_2020.T * 203 / 10_000) ** 0.1593017578125
    codes = ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    return Image.fromarray((codes * 255).round().astype(np.uint8))


def pq_avif(path):
    data = save(path, pq(small()), subsampling="4:4:4", quality=100).read_bytes()
    at = data.index(b"nclx") + 4
    path.write_bytes(data[:at] + struct.pack(">HH", 9, 16) + data[at + 4 :])
    return path


def pq_png(path):
    (chunks := PngImagePlugin.PngInfo()).add(b"cICP", bytes([9, 16, 0, 1]))
    return save(path, pq(small()), pnginfo=chunks)


def linear_profile():
    """Which calls itself sRGB, as those of several editors do."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    at = profile.index(b"para")
    return profile[: at + 8] + struct.pack(">HHi", 0, 0, 65536) + profile[at + 16 :]


def linear_png(path):
    return save(path, Image.fromarray((light(small()) * 255).round().astype(np.uint8)), icc_profile=linear_profile())


def float_tiff(path):
    turned = np.rot90(light(small())).astype(np.float32)
    tifffile.imwrite(path, turned, photometric="rgb", iccprofile=linear_profile(), extratags=[(274, "H", 1, 6)])
    return path


def float_tiff_with_no_profile(path):
    path.write_bytes(cv2.imencode(".tif", light(small())[..., ::-1].astype(np.float32), [259, 8])[1].tobytes())
    return path


def samsung_panorama(path):
    """It has no end marker, and its trailer holds what looks like markers."""
    block = b"\0\0\xe1\x08\4\0\0\0Clip" + b"\xff\xc4\xff\xd9\xff\xda" * 50
    directory = b"SEFH" + struct.pack("<IIHHII", 106, 1, 0, 0x08E1, len(block), len(block))
    path.write_bytes(
        save(path, small()).read_bytes()[:-2] + block + directory + struct.pack("<I4s", len(directory), b"SEFT")
    )
    return path


def heif_with_meta_last(path):
    """Turned by its container, with the same turn in its EXIF."""
    data = save(path, small(), orientation=6).read_bytes()
    start, end = next((start - 8, end) for kind, start, end in boxes(data, 0, len(data)) if kind == b"meta")
    path.write_bytes(data[: start + 4] + b"free" + bytes(end - start - 8) + data[end:] + data[start:end])
    return path


def turned_in_xmp_alone(path):
    xmp = b"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="6"/></rdf:RDF>"""
    small().transpose(Image.Transpose.ROTATE_90).save(path, quality=92, xmp=xmp)
    return path


def with_gain_map(path):
    """As an iPhone has it: the index comes before the segments after which XMP is put."""
    small().save(
        buffer := io.BytesIO(), "MPO", quality=95, save_all=True, append_images=[small().convert("L").reduce(2)]
    )
    path.write_bytes(buffer.getvalue() + b"a trailer")
    return path


def padded_raw(path):
    """A DNG whose picture of 1200×800 lies in tiles that reach further."""
    mosaic = np.zeros((1024, 1280), np.uint16)
    mosaic[:800, :1200] = 20_000
    tags = [(33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2)), (50706, "B", 4, (1, 4, 0, 0))]
    tags += [(50719, "I", 2, (0, 0)), (50720, "I", 2, (1200, 800)), (271, "s", 0, "Test"), (272, "s", 0, "One")]
    tifffile.imwrite(path, mosaic, photometric="cfa", tile=(256, 256), extratags=tags, metadata=None)
    return path


LIKE_THE_SAMPLE = {
    "pq.avif": pq_avif,
    "pq.png": pq_png,
    "linear.png": linear_png,
    "float.tif": float_tiff,
    "bare.tif": float_tiff_with_no_profile,
    "panorama.jpg": samsung_panorama,
    "samsung.heic": heif_with_meta_last,
    "xmp.jpg": turned_in_xmp_alone,
    "gain.jpg": with_gain_map,
}
