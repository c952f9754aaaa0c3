"""This module reads the cells of an .xlsx workbook as text.

openpyxl's reader builds several Python objects for each cell, and is too slow for a large collection. Here the
standard library's C parser streams the sheets, and openpyxl only says what the number formats mean.
"""

import io
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from string import digits
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import defusedxml.ElementTree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel

from core import limits

REMEMBERED_NUMBERS = 10_000


class Workbook:
    """This reads a workbook whose parts are of the size that they claim. A damaged one raises many kinds of error."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        links = self._tree("xl/_rels/workbook.xml.rels")
        parts = {link.get("Id"): _part_name(link) for link in links}
        parts_by_kind = {posixpath.basename(link.get("Type", "")): _part_name(link) for link in links}
        book = self._tree("xl/workbook.xml")
        self._namespace = _namespace(book)
        self.visible_sheets = {
            sheet.get("name", ""): parts[_link_id(sheet)]
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            if sheet.get("state", "visible") == "visible"
        }
        from_1904 = any(each.get("date1904") in ("1", "true") for each in book.iterfind("{*}workbookPr"))
        self._epoch = CALENDAR_MAC_1904 if from_1904 else CALENDAR_WINDOWS_1900
        strings, styles = parts_by_kind.get("sharedStrings"), parts_by_kind.get("styles")
        self._strings = [self._rich_text(each) for each in self._elements(strings, "si")] if strings else []
        self._formats = self._number_formats(styles) if styles else {}
        self._number_text = lru_cache(REMEMBERED_NUMBERS)(self._format_number)

    def count_filled_cells(self, part: str) -> int:
        """Count a sheet's cells that hold a value, without parsing it."""
        data = self._archive.read(part)
        return data.count(b"</v>") + data.count(b"</is>")

    def rows(self, part: str) -> Iterator[tuple[int, list[str]]]:
        """Yield the number and the cells of each row that holds anything."""
        number = 0
        for row in self._elements(part, "row"):
            number = int(row.get("r", number + 1))
            if cells := self._cells(row):
                yield number, cells

    def _cells(self, row: Element) -> list[str]:
        """Return a row's cells up to the last that is filled. A sheet leaves out empty ones."""
        cells: list[str] = []
        column, value_tag = 0, f"{self._namespace}v"
        for cell in row:
            address = cell.get("r")
            column = column_index_from_string(address.rstrip(digits)) if address else column + 1
            if column > limits.TABLE_COLUMNS:
                break
            if text := self._cell_text(cell, cell.findtext(value_tag)):
                if column > len(cells) + 1:
                    cells += [""] * (column - len(cells) - 1)
                cells.append(text)
        return cells

    def _cell_text(self, cell: Element, value: str | None) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return "".join(map(self._rich_text, cell.findall(f"{self._namespace}is")))
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            return self._number_text(value, cell.get("s", "0"))
        if kind == "b":
            return "True" if value == "1" else "False"
        return value.strip()

    def _rich_text(self, string: Element) -> str:
        """Join the runs of a string, leaving out the guide to pronunciation that Japanese text may carry."""
        runs = [string, *string.findall(f"{self._namespace}r")]
        return "".join([run.findtext(f"{self._namespace}t", "") for run in runs]).strip()

    def _format_number(self, value: str, style: str) -> str:
        """Write a number as its cell shows it: as a date, a percentage or a plain number."""
        number, number_format = float(value), self._formats.get(style, "General")
        if is_date_format(number_format):
            with suppress(OverflowError, ValueError):  # A number that no date has stays a number.
                return str(from_excel(number, self._epoch, timedelta=is_timedelta_format(number_format)))
        return f"{number * 100:.12g}%" if "%" in number_format else f"{number:.12g}"

    def _number_formats(self, part: str) -> dict[str, str]:
        """Return the number format of each cell style."""
        styles = self._tree(part)
        codes = {str(key): code for key, code in BUILTIN_FORMATS.items()}
        for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[custom.get("numFmtId", "")] = custom.get("formatCode", "")
        cell_styles = styles.findall("{*}cellXfs/{*}xf")
        return {str(at): codes.get(style.get("numFmtId", ""), "General") for at, style in enumerate(cell_styles)}

    def _tree(self, part: str) -> Element:
        root: Element = defusedxml.ElementTree.fromstring(self._archive.read(part))
        return root

    def _elements(self, part: str, name: str) -> Iterator[Element]:
        """Stream a large part's elements of one name. Each is emptied once the next is asked for."""
        data = self._archive.read(part)
        # Entities are declared above the root, so the slow parser that refuses them need read no further.
        _, root = next(defusedxml.ElementTree.iterparse(io.BytesIO(data), ["start"]))
        tag = _namespace(root) + name
        for _, element in iterparse(io.BytesIO(data)):
            if element.tag == tag:
                yield element
                element.clear()


def _namespace(element: Element) -> str:
    return element.tag[: element.tag.find("}") + 1]


def _part_name(link: Element) -> str:
    """Return the path within the archive of the part that a link points to."""
    return posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")


def _link_id(sheet: Element) -> str:
    return next(value for key, value in sheet.items() if key.endswith("}id"))
