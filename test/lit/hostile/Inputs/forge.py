"""Puts bytes that no source could hold into a compiled book, and makes its checksum right again.

Usage: forge.py BOOK OLD NEW     NEW has backslash escapes, and is padded to the length of OLD.
"""

import codecs
import ctypes
import sys
from pathlib import Path

book, old = Path(sys.argv[1]), sys.argv[2].encode()
new = codecs.decode(sys.argv[3], "unicode_escape").encode("latin-1").ljust(len(old), b"_")
body = book.read_bytes()[:-8]
assert old in body and len(new) == len(old)
body = body.replace(old, new)

checksum = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
checksum.restype = ctypes.c_uint64
book.write_bytes(body + checksum(body, ctypes.c_size_t(len(body))).to_bytes(8, "little"))
