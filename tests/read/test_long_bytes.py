import os
import random

import pytest

from ppgen import InputError
from ppgen.read.long_bytes import check_unchanged, long_bytes, stream_of

DATA = random.Random(1).randbytes(1_300_000)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "long").write_bytes(DATA)
    return path


@pytest.mark.parametrize("snapshot", [False, True])
def test_slices_and_streams_are_the_files(path, snapshot):
    data = long_bytes(path, 10**7, snapshot)
    assert not isinstance(data, bytes) and len(data) == len(DATA)
    for span in (slice(None), slice(-9, None), slice(1 << 18, 1 << 19), slice(262_140, 2 * 10**6)):
        assert data[span] == DATA[span]
    stream = stream_of(data, 5)
    assert (stream.read(3), stream.seek(-4, os.SEEK_END)) == (DATA[5:8], len(DATA) - 9)
    assert stream.read() == DATA[-4:]


def test_only_a_snapshot_outlives_a_change(path):
    data, snapshot = long_bytes(path, 10**7), long_bytes(path, 10**7, snapshot=True)
    path.chmod(0o600)
    check_unchanged(data)
    path.write_bytes(DATA[1:])
    assert snapshot[:] == DATA
    with pytest.raises(InputError, match="was changed while"):
        check_unchanged(data)
