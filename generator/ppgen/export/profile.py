"""The ICC profile of a press."""

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ppgen.model.problems import BadValue, Place, error, placed
from ppgen.read.folder import read_bytes

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform


class Profile(NamedTuple):
    """`separate` takes sRGB to inks, and `show` takes inks back. `version` is ICC's major one."""

    path: Path
    data: bytes
    name: str
    version: int
    separate: "ImageCmsTransform"
    show: "ImageCmsTransform"


def read_profile(path: Path) -> Profile:
    """Raises InputError for anything but a CMYK output profile."""
    if not os.path.exists(path):
        hint = "give the path of the .icc file, from the folder where you run ppgen"
        raise error("missing-file", "there is no such profile", Place(str(path)), hint)
    with placed(Place(str(path))):
        return _profile(path, read_bytes(path))


def _profile(path: Path, data: bytes) -> Profile:
    from PIL import ImageCms

    hint = "ask your printer for the CMYK .icc file of their press"
    try:
        press = ImageCms.ImageCmsProfile(io.BytesIO(data))
        if (data[12:16], data[16:20]) != (b"prtr", b"CMYK"):  # the header's class and space
            raise BadValue("this is not the profile of a CMYK press", hint, "bad-profile")
        screen = ImageCms.createProfile("sRGB")
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
        separate = ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags)
        show = ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent)
    except (OSError, ImageCms.PyCMSError):
        message = "this is not an ICC profile, or it is damaged"
        raise BadValue(message, hint, "bad-profile") from None
    name = (press.profile.profile_description or "").strip() or path.stem
    return Profile(path.resolve(), data, name, data[8], separate, show)
