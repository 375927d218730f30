"""Photos and families as someone would bring them."""

import csv
import io

import openpyxl
from PIL import ExifTags, Image, ImageDraw

FAMILIES = [
    ["1/2", "0,5", "50 %", "2/4", "5/10", "1/4 + 1/4", "1 - 1/2", "4 × 1/8"],
    ["1/4", "0,25", "25 %", "2/8", "3/12", "1/8 + 1/8", "1 - 3/4", "2 × 1/8"],
    ["7/4", "1,75", "175 %", "14/8", "1 3/4", "1 + 3/4", "2 - 1/4", "1</<2"],
]
PHONE = "Maker of the phone"


def cut_out(colour="red"):
    image = Image.new("RGBA", (120, 80))
    ImageDraw.Draw(image).ellipse((10, 20, 90, 70), colour)
    return image


def two_things():
    """A red disc, and on its right a small blue square, whose middle is at 0.85 of the width."""
    photo = Image.new("RGB", (400, 300), (205, 200, 185))
    ImageDraw.Draw(photo).ellipse((70, 60, 250, 240), "red")
    ImageDraw.Draw(photo).rectangle((305, 115, 375, 185), "blue")
    return photo


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def phone_photo(kind="JPEG"):
    """Upright it is 120 by 200, with a red disc in its upper half. It is stored sideways, with a place."""
    upright = Image.new("RGB", (120, 200), "white")
    ImageDraw.Draw(upright).ellipse((20, 20, 100, 100), "red")
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.Base.Make] = PHONE
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (48.0, 51.0, 30.0)}
    return saved(upright.rotate(90, expand=True), kind, exif=tags.tobytes())


def is_upright(image):
    return image.size == (120, 200) and image.getpixel((60, 60))[1] < 60 < image.getpixel((60, 150))[1]


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows, notes=(), **cells):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for place, value in cells.items():
        workbook.active[place] = value
    if notes:
        first = workbook.create_sheet(index=0)
        for note in notes:
            first.append([note])
    workbook.save(file)
    return file.getvalue()
