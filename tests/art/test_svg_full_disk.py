import errno
import subprocess

import pytest

import ppgen
from building import one_card

BLURRED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><filter id="f">
<feGaussianBlur stdDeviation="1"/></filter><circle r="5" filter="url(#f)"/></svg>"""


def test_a_full_disk_is_not_blamed_on_the_drawing(make_game, monkeypatch, tmp_path):
    log = f"Traceback\nOSError: [Errno {errno.ENOSPC}] No space left on device\n".encode()
    monkeypatch.setattr(
        subprocess, "run", lambda *a, **k: subprocess.CompletedProcess(a, 1, b"", log)
    )
    with pytest.raises(OSError, match="No space left"):
        ppgen.build(make_game(one_card("{image: a.svg}"), {"a.svg": BLURRED}), out=tmp_path)
