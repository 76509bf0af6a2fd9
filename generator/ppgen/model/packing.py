"""Compresses streams. It is apart from `document`, so that painting needs no ReportLab."""

import deflate


def packed(data: bytes) -> bytes:
    """In zlib's format. libdeflate packs a card's stream smaller than zlib, in 60% of the time."""
    return bytes(deflate.zlib_compress(data, 1))
