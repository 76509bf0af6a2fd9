"""Fixtures that write a data file and read it back. Workbooks are built from their XML."""

import io
import zipfile
from typing import NamedTuple

import pytest

from ppgen.model.problems import InputError, Problems
from ppgen.read.tables import ReadOptions, Table, read_table


class Reading(NamedTuple):
    table: Table
    problems: list

    @property
    def rows(self):
        return [list(record.cells.values()) for record in self.table.records]

    @property
    def codes(self):
        return [problem.code for problem in self.problems]


@pytest.fixture
def read(tmp_path):
    def read(content, file="cards.csv", **options):
        path = tmp_path / file
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        problems = Problems()
        return Reading(read_table(path, file, ReadOptions(**options), problems), list(problems))

    return read


@pytest.fixture
def refusal(read):
    def refusal(*arguments, **options):
        with pytest.raises(InputError) as caught:
            read(*arguments, **options)
        return caught.value.problems[0]

    return refusal


def zipped(parts):
    """A part is its text, or a list of pieces of bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            with archive.open(name, "w") as part:
                part.writelines([content.encode()] if isinstance(content, str) else content)
    return stream.getvalue()


def sheet_xml(rows, after=""):
    """A row is XML or a list; a cell is XML if it starts with `<c`, else a text or a number."""

    def cell(value):
        if value is None:
            return "<c/>"
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        return value if value.startswith("<c") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    lines = (
        row if isinstance(row, str) else f"<row>{''.join(map(cell, row))}</row>" for row in rows
    )
    return f"<worksheet><sheetData>{''.join(lines)}</sheetData>{after}</worksheet>"


@pytest.fixture
def xlsx():
    def xlsx(rows=(), *, after="", sheets=None, hidden=(), formats=(), settings="", parts=None):
        """`formats` are codes or built-in numbers, used by cells as s="1", s="2" and so on."""
        sheets = sheets or {"Cards": rows}
        states = "visible", "hidden"
        listed = "".join(
            f'<sheet name="{name}" r:id="r{n}" state="{states[name in hidden]}"/>'
            for n, name in enumerate(sheets)
        )
        targets = [("styles", "styles"), ("sharedStrings", "sharedStrings")]
        targets += [(f"r{n}", "worksheet") for n in range(len(sheets))]
        links = "".join(
            f'<Relationship Id="{name}" Type="x/{kind}" Target="{name}.xml"/>'
            for name, kind in targets
        )
        ids = [code if isinstance(code, int) else 164 + n for n, code in enumerate(formats)]
        codes = "".join(
            f"<numFmt numFmtId='{number}' formatCode='{code}'/>"
            for number, code in zip(ids, formats, strict=True)
            if number >= 164
        )
        styles = "".join(f'<xf numFmtId="{number}"/>' for number in [0, *ids])
        return zipped(
            {
                "xl/workbook.xml": f"<workbook><sheets>{listed}</sheets>{settings}</workbook>",
                "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
                "xl/styles.xml": f"<styleSheet><numFmts>{codes}</numFmts><cellStyleXfs><xf/>"
                f"</cellStyleXfs><cellXfs>{styles}</cellXfs></styleSheet>",
                **{f"xl/r{n}.xml": sheet_xml(own, after) for n, own in enumerate(sheets.values())},
                **(parts or {}),
            }
        )

    return xlsx


@pytest.fixture
def ods():
    def cell(text):
        if text.startswith("<table:"):
            return text
        return f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"

    def row(cells):
        if isinstance(cells, str):
            return cells
        return f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"

    def ods(rows=(), *, sheets=None, hidden=(), parts=None):
        tables = "".join(
            f'<table:table table:name="{name}" table:style-name="{"ta2" * (name in hidden)}">'
            f"{''.join(map(row, own))}</table:table>"
            for name, own in (sheets or {"Cards": rows}).items()
        )
        style = '<style:style style:name="ta2"><style:table-properties table:display="false"/>'
        content = (
            f"<office:document-content>{style}</style:style>{tables}</office:document-content>"
        )
        return zipped({"content.xml": content, **(parts or {})})

    return ods
