"""Every sample input against the reading that stands beside it.

A sample has `text` or `sheets`, and then either a `refusal` or a `grid`, with `;` between rows and `|` between cells.
`notes` has a part of each note that is expected, in order. The samples are model-labelled.
"""

import io
import tomllib
import zipfile
from pathlib import Path

import openpyxl
import pytest

from core import InputError, Source
from core.grids.readers.read import read_grid

SAMPLES = {
    f"{path.stem}/{name}": sample
    for path in sorted(Path(__file__).with_name("samples").glob("*.toml"))
    for name, sample in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def source_of(sample):
    if "text" in sample:
        return Source.of(sample["text"])
    workbook, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, text in sample["sheets"].items():
        sheet = workbook.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    workbook.save(data)
    return Source("grid.xlsx", data.getvalue())


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_sample_is_read_as_expected(sample):
    if "refusal" in sample:
        with pytest.raises(InputError) as refusal:
            read_grid(source_of(sample), [])
        assert sample["refusal"] in str(refusal.value)
        return
    notes = []
    grid = read_grid(source_of(sample), notes)
    assert "; ".join("|".join(row) for row in grid.table()) == sample["grid"]
    for note, part in zip(notes, sample.get("notes", []), strict=True):
        assert part in note


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("A,50,50\n" * 300, "200 decks"),
        ("A 50 50\n" * 300, "200 decks"),
        ("50 " * 1_100, "200 decks"),
        ("".join(f"D{n} vs X 50\n" for n in range(201)), "200 decks"),
        ("x\n" * 200_002, "200,000 lines"),
        ("5" * 50_001, "50,000 characters"),
        (f"Deck,{'x' * 101}\nA,50", "100 characters"),
    ],
    ids=["rows", "spaced rows", "columns", "phrases", "lines", "line", "name"],
)
def test_input_past_a_limit_is_refused(text, limit):
    with pytest.raises(InputError, match=limit):
        read_grid(Source.of(text), [])


def test_a_zip_of_two_grids_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.csv", "56,48")
        archive.writestr("b.csv", "39,57")
    with pytest.raises(InputError, match="exactly one file"):
        read_grid(Source("grids.zip", data.getvalue()), [])
