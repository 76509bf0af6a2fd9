"""Data files, as people save them, become a Table. A reading that is a guess says so."""

from ppgen.read.tables.files import is_data_file, read_table, sheet_names
from ppgen.read.tables.table import ReadOptions, Record, Table

__all__ = [
    "ReadOptions",
    "Record",
    "Table",
    "is_data_file",
    "read_table",
    "sheet_names",
]
