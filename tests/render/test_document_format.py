import pytest
from reportlab.pdfbase import pdfdoc

from ppgen.render.document import _Dictionary


@pytest.mark.parametrize("count", [0, 1, 6, 7, 12, 13])
def test_a_dictionary_has_the_bytes_that_reportlab_gives_it(count):
    entries = {f"Key #{9 - number}": number / 3 for number in range(count)}
    document = pdfdoc.PDFDocument()
    assert _Dictionary(entries).format(document) == pdfdoc.PDFDictionary(entries).format(document)
