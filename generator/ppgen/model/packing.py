"""Compresses streams. Nothing that it packs may go into a piece's hash, as the bytes can change."""

import deflate


def packed(data: bytes) -> bytes:
    """In zlib's format. libdeflate packs a card's stream smaller than zlib, in 60% of the time."""
    return bytes(deflate.zlib_compress(data, 1))
