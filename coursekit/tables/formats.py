"""Recognizing the kinds of file that cannot be read, so that the refusal can name them."""

import re
from pathlib import PurePath

from coursekit.errors import CourseError

GZIP, ZIP, OLD_OFFICE = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".dat", ".gz", ".xlsx", ".xls", ".ods")

_BY_START = {
    rb"PAR1.*\0": "a Parquet file",
    rb"ARROW1\0|FEA1\0": "a Feather file",
    rb"SQLite format 3\0": "an SQLite database",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x89HDF": "an HDF5 file",
    rb"\x93NUMPY": "a NumPy file",
    rb"MATLAB \d\.\d MAT": "a MATLAB file",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"\x80[\x02-\x05]": "a pickle",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]": "an archive",
    rb"\s*(?i:<!doctype html|<html|<table[ >])": "a web page",
    rb"\s*<\?xml": "an XML file",
    rb'\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*\[': "a JSON file",
    rb"(\s*%[^\n]*\n)*+\s*(?i:@relation)\s": "an ARFF file",
    rb"\{\\rtf": "a document",
}
_BY_SUFFIX = {
    (".json", ".jsonl", ".ndjson"): "a JSON file",
    (".xml",): "an XML file",
    (".html", ".htm"): "a web page",
    (".arff",): "an ARFF file",
    (".parquet",): "a Parquet file",
    (".dta",): "a Stata file",
    (".sas7bdat", ".xpt"): "a SAS file",
    (".rds", ".rda", ".rdata"): "an R file",
    (".npz",): "a NumPy file",
    (".numbers",): "an Apple Numbers file",
    (".doc", ".docx", ".odt", ".ppt", ".pptx"): "a document",
    (".zip",): "an archive",
}


def refuse_others(name: str, content: bytes) -> None:
    start = content[:20_000].removeprefix(b"\xef\xbb\xbf")
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    kinds = [kind for mark, kind in _BY_START.items() if re.match(mark, start, re.DOTALL)]
    kinds += [kind for suffixes, kind in _BY_SUFFIX.items() if suffix in suffixes]
    if kinds:
        remedy = "unpack it" if kinds[0] == "an archive" else "save the table as CSV or .xlsx"
        raise CourseError(f"{name} is {kinds[0]}, which cannot be read: {remedy}.")
