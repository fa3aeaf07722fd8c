"""Named arrays as one NumPy file, which is read in place."""

import mmap
from collections.abc import Mapping
from io import BytesIO
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from livingkb_store.graph.index_cache import Content

Array = NDArray[Any]

_LONGEST_HEADER = 4_096


def packed(arrays: Mapping[str, Array]) -> bytes:
    # The widest come first, so that each is aligned.
    names = sorted(arrays, key=lambda name: -arrays[name].dtype.alignment)
    record = np.dtype([(name, arrays[name].dtype, arrays[name].shape) for name in names])
    header = BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": record.descr, "fortran_order": False, "shape": ()})
    return b"".join([header.getvalue(), *(np.ascontiguousarray(arrays[name]).data for name in names)])


def unpacked(content: Content) -> dict[str, Array]:
    """Raises `ValueError` if it is not whole."""
    header = BytesIO(content[:_LONGEST_HEADER])
    np.lib.format.read_magic(header)
    try:
        _, _, record = np.lib.format.read_array_header_1_0(header)
    except (SyntaxError, TokenError) as error:
        raise ValueError("its header is damaged") from error
    whole = np.frombuffer(content, record, 1, header.tell())
    return {name: whole[name][0] for name in record.names or ()}


def unmap(array: Array, content: Content) -> None:
    """Leave its pages to the system's file cache, until they are read again."""
    if isinstance(content, mmap.mmap):
        offset = array.ctypes.data - np.frombuffer(content, np.uint8).ctypes.data
        content.madvise(mmap.MADV_DONTNEED, offset - offset % mmap.PAGESIZE, array.nbytes)
