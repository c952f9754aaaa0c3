"""Unpacking, decoding and CSV."""

import gzip
import io
import zipfile

import pytest

from core import InputError, Source, files, limits


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_survives_its_encoding(encoding):
    assert files.decode(Source("", "1 Lim-Dûl’s Vault".encode(encoding))) == "1 Lim-Dûl’s Vault"


def test_an_archive_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MIB)
    contents, archive = b"1 Opt\n" * limits.MIB, io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packing:
        packing.writestr("lists.txt", contents)
    for data in (gzip.compress(contents), archive.getvalue()):
        with pytest.raises(InputError, match="1 MiB"):
            list(files.unpack([Source("lists", data)]))


def test_a_formula_is_written_as_text_and_a_number_as_a_number():
    written = files.write_csv([["=SUM(A1)", "+2 Opt", "@x", "-3", -3]])
    assert written.decode("utf-8-sig").strip() == "'=SUM(A1),'+2 Opt,'@x,-3,-3"
