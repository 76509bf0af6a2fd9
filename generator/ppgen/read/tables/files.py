"""Which reader a data file goes to, and what to say when it is not what its name says."""

import re
from pathlib import Path

from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import Place, Problems, error, placed, quoted
from ppgen.read.decoding import decode
from ppgen.read.folder import read_bytes
from ppgen.read.tables.body import tabulate
from ppgen.read.tables.delimited import read_delimited
from ppgen.read.tables.table import ReadOptions, Table, too_large
from ppgen.read.yaml import parse_yaml

_TEXT, _WORKBOOK, _YAML = "a CSV or TSV file", "a workbook", "a YAML or JSON file"
_KINDS = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), _TEXT),
    **dict.fromkeys((".xlsx", ".xlsm", ".ods"), _WORKBOOK),
    **dict.fromkeys((".yaml", ".yml", ".json"), _YAML),
}
_KEYS = {
    "sheet": (_WORKBOOK,),
    "encoding": (_TEXT, _YAML),
    "delimiter": (_TEXT,),
    "header_row": (_TEXT, _WORKBOOK),
    "columns": (_TEXT, _WORKBOOK),
    "groups": (_YAML,),
}
_CONVERT = {
    ".xls": "open it in Excel or LibreOffice, and save it as .xlsx",
    ".xlsb": "open it in Excel or LibreOffice, and save it as .xlsx",
    ".fods": "open it in LibreOffice, and save it as .ods",
    ".numbers": "in Numbers, choose File > Export To > Excel",
    ".gsheet": "in Google Sheets, choose File > Download > Microsoft Excel",
}
_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"  # the container of .xls files, and of workbooks with a password
_FOREIGN = lazy_pattern(rb"(?i)(\xef\xbb\xbf)?\s*(<!doctype html|<html|<\?xml|%PDF-|\{\\rtf)")
_NULL = lazy_pattern(r'(?s)("(?:[^"\\]++|\\.)*+"?)|\bnull\b')
_SURROGATES = lazy_pattern(r"(?i)\\\\|\\u(d[89ab]\w\w)\\u(d[c-f]\w\w)")


def read_table(path: Path, file: str, options: ReadOptions, problems: Problems) -> Table:
    """The rows of a data file, which messages call `file`.

    Guesses become warnings in `problems`. Raises InputError for what cannot be read.
    """
    kind, data = _opened(path, file)
    _check_options(options, kind, file)
    if kind == _WORKBOOK:
        from ppgen.read.tables.sheets import read_sheet

        return tabulate(read_sheet(data, file, options, problems), options, problems)
    text = decode(data, file, problems, options.encoding, options.place)
    if kind == _TEXT:
        return tabulate(read_delimited(text, file, options, problems), options, problems)
    if path.suffix.lower() == ".json":
        text = _as_yaml(text, file)
    from ppgen.read.tables.yaml_rows import table_of

    return table_of(parse_yaml(text, file), problems, options)


def is_data_file(name: str) -> bool:
    """Whether the name ends as that of a data file does, even of one that must be converted."""
    return Path(name).suffix.lower() in _KINDS.keys() | _CONVERT.keys()


def sheet_names(path: Path, file: str, visible: bool = True) -> list[str]:
    """A workbook's filled sheets, visible or hidden; none for other formats. Raises InputError."""
    if _KINDS.get(path.suffix.lower()) != _WORKBOOK:
        return []
    from ppgen.read.tables.sheets import filled_sheets

    return filled_sheets(_opened(path, file)[1], file, visible)


def _opened(path: Path, file: str) -> tuple[str, bytes]:
    suffix = path.suffix.lower()
    if suffix not in _KINDS:
        what = f"{quoted(suffix)} files" if suffix else "a file with no extension"
        hint = _CONVERT.get(suffix, "use one of " + " ".join(_KINDS))
        raise error("unreadable-file", f"ppgen cannot read data from {what}", Place(file), hint)
    with placed(Place(file)):
        data = read_bytes(path)
    if mismatch := _mismatch(data, _KINDS[suffix]):
        raise error("unreadable-file", mismatch[0], Place(file), mismatch[1])
    return _KINDS[suffix], data


def _mismatch(data: bytes, kind: str) -> tuple[str, str] | None:
    """The message and the hint for a file that is not what its name says."""
    if data.startswith(_COMPOUND):
        if "EncryptedPackage".encode("utf-16-le") in data:
            return "the workbook has a password", "save a copy without the password"
        return "this is an old .xls workbook under another name", _CONVERT[".xls"]
    if data.startswith(b"version https://git-lfs"):
        return "this is a Git LFS pointer, not the data", "fetch the file with `git lfs pull`"
    if _FOREIGN.match(data[:1000]):
        hint = "download or export the sheet itself, as .xlsx, .ods or .csv"
        return f"this is a web page or a document, not {kind}", hint
    if data.startswith(_ZIP) and kind != _WORKBOOK:
        return f"this is a workbook, not {kind}", "rename it to end in .xlsx or .ods"
    if not data.startswith(_ZIP) and kind == _WORKBOOK:
        hint = "if it is text, rename it to end in .csv; if not, save it again as .xlsx"
        return "this is not a workbook" if data else "the file is empty", hint
    return None


def _check_options(options: ReadOptions, kind: str, file: str) -> None:
    place = options.place or Place(file)
    for key, kinds in _KEYS.items():
        if getattr(options, key) is not None and kind not in kinds:
            message = f"`{key}` does not apply to {file}, which is {kind}"
            raise error("bad-value", message, place, f"remove `{key}`")
    if options.decimal not in (None, ",", "."):
        message = f"{quoted(options.decimal)} cannot be the decimal sign"
        raise error("bad-value", message, place, 'state `decimal: ","` or `decimal: "."`')


def _as_yaml(text: str, file: str) -> str:
    """JSON is YAML, except that its null is a blank and its emoji come in halves."""
    if text.count('"') + text.count("null") + text.count("\\") > 4 * limits.YAML_VALUES:
        raise too_large(limits.YAML_VALUES, "values", Place(file))
    if "null" in text:
        text = _NULL.sub(lambda match: match[1] or '""', text)
    return _SURROGATES.sub(_joined, text)


def _joined(match: re.Match[str]) -> str:
    try:
        return bytes.fromhex(match[1] + match[2]).decode("utf-16-be") if match[1] else match[0]
    except ValueError:
        return match[0]
