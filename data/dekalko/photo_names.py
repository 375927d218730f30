"""What a file's name says of its photo. A camera's or a browser's name for it says nothing."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import PurePosixPath

from emptyseat.data.images import IMAGE_SUFFIXES

UNNAMED = "photo 0"  # the label of a card until someone names it

# Words that are never what a photo shows.
_NO_THING = (
    r"t[ée]l[ée]charg(ements?|er)|download(s|ed)?|fullsize(render|output)|renderedimage|tempimage\w*"
    r"|untitled|unnamed|unknown|no[ _-]?name|((design|image) )?sans[ _-](titre|nom)|screen[ _-]?shot"
    r"|capture[ _-]d.[ée]cran|pasted (image|graphic)|image coll[ée]e|whatsapp[ _-]image|thumbnail"
    r"|oip|(maxres|hq|mq|sd)?default|(mv|fb[ _])?imgp?|dsc[nf]?|pxl|gopr"
)
# Words that say nothing in a file's name, though someone may type one for a card.
_ANY_PICTURE = (
    r"images?|photos?|pictures?|pics?|scan|capture|file|fichier|index|original|large|medium|media|th|p"
    r"|signal|snapchat|received|inbound|win|pano|burst|dji|cimg|pict|istockphoto|shutterstock|adobestock"
)
_NO_LABEL = re.compile(rf"(?i)({_NO_THING})[\W\d_]*|(photo|image)[\W_]*\d[\W\d_]*")
_NO_FILE_NAME = re.compile(
    rf"(?i)({_NO_THING})([\W\d_].*)?"
    rf"|({_ANY_PICTURE})?[\W\d_]*"
    rf"|({_ANY_PICTURE}|sam_)?[ _-]*\d{{3}}.*"
    r"|[0-9a-f-]{16,}|(?=(.*?\d[a-z]){3})\S{11,}"  # a hash, or a site's id
)
_COPY_MARKS = re.compile(r"(?i)([ _-]+(copy|copie)|\s*\(\d+\)|[ _-]+\d+|(?<=[^\W\d]{3})\d\d?)+$")


def name_in(file_name: str) -> str | None:
    """`02 pomme_de_terre (1).jpg` is a pomme de terre, and `téléchargement.jpg` is nothing."""
    stem = file_name.replace("\\", "/").rpartition("/")[2]
    while PurePosixPath(stem).suffix.lower() in IMAGE_SUFFIXES:  # Windows hides one, so people type another
        stem = PurePosixPath(stem).stem
    stem = unicodedata.normalize("NFC", re.sub(r"^\d+[ ._-]+(?=[^\W\d])", "", stem)).strip()
    name = _COPY_MARKS.sub("", stem).replace("_", " ").strip()
    return None if _NO_FILE_NAME.fullmatch(stem) or _NO_FILE_NAME.fullmatch(name) else name


def is_named(labels: Mapping[str, str]) -> bool:
    """A card that is not is never dealt."""
    return not all(_NO_LABEL.fullmatch(label) for label in labels.values())
