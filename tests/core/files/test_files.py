"""Unpacking, decoding and CSV."""

import datetime
import gzip
import io
import zipfile

import openpyxl
import pytest

from core import InputError, Source, limits
from core.files.tables import read_sheets, write_csv
from core.files.text import decode_text
from core.files.unpacking import unpack

NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_survives_its_encoding(encoding):
    assert decode_text(Source("", "1 Lim-Dûl’s Vault".encode(encoding))) == "1 Lim-Dûl’s Vault"


def test_an_archive_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MIB)
    contents, archive = b"1 Opt\n" * limits.MIB, io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packing:
        packing.writestr("lists.txt", contents)
    for data in (gzip.compress(contents), archive.getvalue()):
        with pytest.raises(InputError, match="1 MiB"):
            list(unpack([Source("lists", data)]))


def test_a_formula_is_written_as_text_and_a_number_as_a_number():
    written = write_csv([["=SUM(A1)", "+2 Opt", "@x", "-3", -3]])
    assert written.decode("utf-8-sig").strip() == "'=SUM(A1),'+2 Opt,'@x,-3,-3"


def workbook(*rows, **parts):
    """A workbook with a hidden sheet, whose parts may be rewritten."""
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.active["B1"].number_format = "0.0%"
    book.create_sheet("Hidden").sheet_state = "hidden"
    book.save(saved)
    with zipfile.ZipFile(saved) as before, zipfile.ZipFile(changed, "w") as after:
        contents = {name: before.read(name) for name in before.namelist()}
        if "strings" in parts:
            link = b'<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/></Relationships>'
            links = "xl/_rels/workbook.xml.rels"
            contents[links] = contents[links].replace(b"</Relationships>", link)
            contents["xl/strings.xml"] = parts["strings"]
        if "sheet" in parts:
            contents["xl/worksheets/sheet1.xml"] = parts["sheet"]
        for name, data in contents.items():
            after.writestr(name, data)
    return Source("", changed.getvalue())


def cells(source):
    return {name: list(rows) for name, rows in read_sheets(source)}


def test_a_workbook_gives_its_cells_as_a_spreadsheet_shows_them():
    source = workbook([" Opt ", 0.565, 4.0, None, True], [], [None, datetime.date(2026, 3, 2), "=A1"])
    assert cells(source) == {"Sheet": [(1, ["Opt", "56.5%", "4", "", "True"]), (3, ["", "2026-03-02 00:00:00"])]}


def test_shared_strings_formulas_and_cells_with_no_address_are_read():
    strings = f"<sst {NAMESPACE}><si><r><t>Sol </t></r><r><t>Ring</t></r><rPh><t>sound</t></rPh></si></sst>"
    sheet = f'<worksheet {NAMESPACE}><row><c t="s"><v>0</v></c><c t="str"><f>A9</f><v>two</v></c></row></worksheet>'
    assert cells(workbook(strings=strings, sheet=sheet)) == {"Sheet": [(1, ["Sol Ring", "two"])]}


@pytest.mark.parametrize("sheet", ["<worksheet><row>", '<!DOCTYPE w [<!ENTITY a "b">]><worksheet>&a;</worksheet>'])
def test_a_damaged_workbook_is_refused(sheet):
    with pytest.raises(InputError, match="not a workbook"):
        cells(workbook(sheet=sheet))


def test_a_workbook_past_its_limit_is_refused_before_its_first_row(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_CELLS", 3)
    assert len(cells(workbook(["Name"], [], ["Opt", 4]))["Sheet"]) == 2
    with pytest.raises(InputError, match=r"4 filled cells.*CSV"):
        next(read_sheets(workbook(["Name", "Count"], ["Opt", 4])))
