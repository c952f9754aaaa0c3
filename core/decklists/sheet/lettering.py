"""Draw words and mana symbols with Pillow, which loads and draws many times faster than matplotlib."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from core.cards.mana import SYMBOL
from core.decklists.sheet.palette import INK, MANA_COLOURS

NARROWING = 0.86  # DejaVu is a wide face. Narrowed, it fits a phone's columns at a larger size.
OVERSAMPLING = 2  # Pillow smooths no edges of shapes, so symbols are drawn larger and then reduced.
REMEMBERED_LETTERS = 2_000
NO_SUCH_LETTER = "\uffff"


class Font(NamedTuple):
    size: int
    bold: bool = False

    def width(self, text: str) -> float:
        return sum(_letter(character, self).advance for character in text)

    def wrap(self, text: str, width: float) -> list[str]:
        """Break text into lines that fit a width: between words, or inside a word that is too long by itself."""
        lines, line = [], ""
        for word in text.split():
            if line and self.width(f"{line} {word}") > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while len(line) > 1 and self.width(line) > width:
                fitting = next(end for end in range(1, len(line)) if self.width(line[: end + 1]) > width)
                lines.append(line[:fitting])
                line = line[fitting:]
        return [*lines, line] if line else lines


class Letter(NamedTuple):
    mask: Image.Image  # The letter starts at `margin` from the left, and is centred from top to bottom.
    margin: int
    advance: float


def write(image: Image.Image, x: float, y: float, text: str, font: Font, colour: str, align: float = 0) -> None:
    """Write a line whose middle is at height y. With `align` of 0, 0.5 or 1, it starts, is centred or ends at x."""
    draw = ImageDraw.Draw(image)
    x -= align * font.width(text)
    for character in text:
        letter = _letter(character, font)
        draw.bitmap((round(x) - letter.margin, round(y) - letter.mask.height // 2), letter.mask, colour)
        x += letter.advance


def drawable(text: str) -> str:
    """Return the text without the characters that the font lacks, such as Japanese and most emoji."""
    if text.isascii():
        return text
    face = _face(12, bold=True)
    missing = bytes(face.getmask(NO_SUCH_LETTER))
    return " ".join("".join(character for character in text if bytes(face.getmask(character)) != missing).split())


@lru_cache(REMEMBERED_LETTERS)
def _letter(character: str, font: Font) -> Letter:
    """Draw one letter, once. Setting a line from kept letters is several times faster than Pillow's own text."""
    face = _face(font.size * OVERSAMPLING, font.bold)
    across = OVERSAMPLING / NARROWING
    margin, advance = font.size // 4, face.getlength(character) / across
    width, height = round(advance) + 2 * margin, font.size * 3 // 2
    large = Image.new("L", (round(width * across), height * OVERSAMPLING))
    ImageDraw.Draw(large).text((margin * across, large.height / 2), character, 255, face, anchor="lm")
    return Letter(large.resize((width, height), Image.Resampling.BOX), margin, round(advance))


@cache
def _face(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Open one of the fonts that matplotlib ships, without the time that importing it takes."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    folder = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    file = folder / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def mana_symbols(cost: str) -> list[str]:
    """Return the symbols of a cost, such as "2" and "G/W". An empty one parts the halves of a split card."""
    return SYMBOL.findall(cost.replace(" // ", "{}"))


@lru_cache(REMEMBERED_LETTERS)
def mana_pip(symbol: str, size: int) -> Image.Image:
    """Draw a mana symbol as a coloured disc. It bears its letter too, for readers who cannot tell the colours apart."""
    side = size * OVERSAMPLING
    disc = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(disc)
    halves = symbol.removesuffix("/P").split("/")
    label = "Φ" if symbol.endswith("/P") else "".join(halves) or "/"
    if symbol:
        for half, start in ((halves[0], 90), (halves[-1], 270)):
            draw.pieslice((0, 0, side - 1, side - 1), start, start + 180, MANA_COLOURS.get(half, MANA_COLOURS["C"]))
    label_width = _face(side, bold=True).getlength(label)
    letter_size = side * min(0.66, 0.86 * side / max(1, label_width))  # Two letters shrink to stay on the disc.
    draw.text((side / 2, side / 2), label, INK, _face(max(1, round(letter_size)), bold=True), anchor="mm")
    return disc.reduce(OVERSAMPLING)
