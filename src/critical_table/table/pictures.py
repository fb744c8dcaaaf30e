"""Pictures on their way into a campaign: checked, bounded and stored as WebP."""

import base64
import io
import warnings
from collections.abc import Mapping
from importlib import resources
from pathlib import PurePosixPath

from critical_table.content import limits
from critical_table.content.faults import Report
from critical_table.errors import BadInput
from critical_table.table.campaign import Campaign

MEDIA_TYPE = "image/webp"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def cleaned(data: bytes, *, keep_ours: bool = False) -> bytes:
    """Upright, within bounds and without metadata such as where a photo was taken.

    With `keep_ours`, one that is already so keeps its bytes, and thereby its id and its quality.
    """
    from PIL import Image, ImageOps

    limits.require_size("The picture", len(data))
    side, saved = limits.LONGEST_SIDE, io.BytesIO()
    too_large = BadInput(f"The picture has over {limits.MOST_PIXELS // 10**6} megapixels. Scale it down.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > limits.MOST_PIXELS:
                raise too_large
            image.draft("RGB", (side, side))
            image.load()
            extras = {"exif", "xmp"} & image.info.keys() or getattr(image, "is_animated", False)
            if keep_ours and image.format == "WEBP" and max(image.size) <= side and not extras:
                return data
            upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
            upright.thumbnail((side, side))
            upright.info.clear()
            upright.save(saved, "WEBP", quality=85, method=2)
    except Image.DecompressionBombError:
        raise too_large from None
    except BadInput:
        raise
    except Exception as error:  # A damaged file can raise nearly anything from a decoder.
        raise BadInput("That is not a readable picture. Use a PNG, JPEG, WebP or GIF file.") from error
    return saved.getvalue()


def as_data_uri(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def from_data_uri(text: str) -> bytes:
    try:
        return cleaned(base64.b64decode(text.partition(",")[2], validate=True), keep_ours=True)
    except BadInput:
        raise
    except ValueError:
        raise BadInput("The picture's data is damaged. Export the file again.") from None


class Gallery:
    """Turns the pictures that imported entries give, inline or by a name in their pack, into stored ones."""

    def __init__(self, campaign: Campaign, packed: Mapping[str, bytes], report: Report) -> None:
        self._campaign, self._packed, self._report = campaign, packed, report
        self._ids: dict[str, str] = {}

    def __call__(self, given: str) -> str:
        if given not in self._ids:
            self._ids[given] = self._store(given)
        return self._ids[given]

    def _store(self, given: str) -> str:
        store = self._campaign.store
        if given.startswith("data:"):
            return store.add_picture(from_data_uri(given), MEDIA_TYPE)
        if len(given) > 80:
            raise BadInput("That is too long for a picture's name. Upload the picture or put it in a pack.")
        if packed := self._packed.get(PurePosixPath(given.replace("\\", "/")).name.casefold()):
            return store.add_picture(cleaned(packed, keep_ours=True), MEDIA_TYPE)
        if not store.picture(given) and not self._is_the_games(given):
            self._report.note(
                f'The picture "{given}" is not here. Upload it, or import a pack that holds it.'
            )
        return given

    def _is_the_games(self, name: str) -> bool:
        folder = resources.files(self._campaign.game.package) / "pictures"
        return folder.is_dir() and any(each.name == name for each in folder.iterdir())
