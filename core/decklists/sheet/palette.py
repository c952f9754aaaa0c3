"""Name the colours of a deck sheet, and save a picture that is made of them."""

import io
from functools import cache

from PIL import Image, ImageColor

PAPER, STRIPE, INK, MUTED, RULE = "#ffffff", "#f0f4f8", "#1b1f24", "#59636e", "#b8c0c8"
BANNER, BANNER_INK, BANNER_MUTED, CURVE_BAR = "#1c2330", "#ffffff", "#c3cbd6", "#7fb6ea"
HEADING_INK, UNKNOWN_INK, OWNED_INK, TO_BUY_INK, TO_BUY_PAPER = "#1d4f8c", "#b3261e", "#1a7f37", "#8a4b00", "#fff1cf"
MANA_COLOURS = {"W": "#f6e7a1", "U": "#8fc7f0", "B": "#a195a6", "R": "#f59a7b", "G": "#86cc9a", "C": "#d9dcdf"}

# Smooth edges need the shades between each ink and what it is drawn on.
INKS_ON_PAPERS = [
    *((ink, PAPER) for ink in (INK, MUTED, HEADING_INK, UNKNOWN_INK, OWNED_INK)),
    *((ink, TO_BUY_PAPER) for ink in (INK, TO_BUY_INK)),
    *((ink, BANNER) for ink in (BANNER_INK, BANNER_MUTED)),
    *((INK, paper) for paper in (STRIPE, *MANA_COLOURS.values())),
]
SHADES = 12


def to_png(image: Image.Image) -> bytes:
    """Encode a sheet with one byte a pixel, which is several times faster and smaller than with three."""
    png = io.BytesIO()
    image.quantize(palette=_palette(), dither=Image.Dither.NONE).save(png, "png", compress_level=1)
    return png.getvalue()


@cache
def _palette() -> Image.Image:
    channels = [*ImageColor.getrgb(RULE), *ImageColor.getrgb(CURVE_BAR)]
    for ink, paper in INKS_ON_PAPERS:
        ends = list(zip(ImageColor.getrgb(ink), ImageColor.getrgb(paper), strict=True))
        for shade in range(SHADES):
            channels += [start + (end - start) * shade // (SHADES - 1) for start, end in ends]
    palette = Image.new("P", (1, 1))
    palette.putpalette(channels)
    return palette
