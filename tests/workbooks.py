"""Small ods files."""

import io
import zipfile

RAISED = (
    '<style:style style:name="up"><style:text-properties style:text-position="super 58%"/>'
    "</style:style>"
)


def workbook(sheets):
    def row(cells):
        if isinstance(cells, str):  # XML of its own
            return cells
        plain = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
        inner = (cell if "<table:" in str(cell) else plain.format(cell) for cell in cells)
        return f"<table:table-row>{''.join(inner)}</table:table-row>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    body = f"{RAISED}<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
        )
    return data.getvalue()
