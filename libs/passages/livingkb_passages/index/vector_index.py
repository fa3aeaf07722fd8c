"""Finding the vectors that are near one, among too many to compare exactly.

Each segment has a Faiss index of its vectors' signs: a product quantiser with a fixed codebook, 48 bytes an
excerpt, searched by "fast scan". Its estimates choose the candidates, which are then scored exactly.

Nothing is trained, and no vector is linked to another. An HNSW graph or IVF clusters are shaped by every
vector and by their order, so what they miss would depend on sources that the reader may not see, and on
which process is asked.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]

# Dimensions to a code, which fast scan needs to be of four bits.
_BITS = 4
# Each segment is first asked for its share of the candidates, with some to spare.
_SPARE, _AT_LEAST, _GROWTH = 2, 64, 4


def signs_of(vectors: NDArray[np.int8]) -> NDArray[np.uint8]:
    return np.packbits(vectors > 0, axis=1, bitorder="little")


class VectorIndex:
    def __init__(self, signs: NDArray[np.uint8]) -> None:
        import faiss

        dimensions = 8 * signs.shape[1]
        # As an inverted file with one list, since before Faiss 1.16 only those can leave rows out.
        self._lists = faiss.IndexFlatIP(dimensions)
        self._lists.add(np.zeros((1, dimensions), np.float32))
        plain = faiss.IndexIVFPQ(
            self._lists, dimensions, 1, dimensions // _BITS, _BITS, self._lists.metric_type
        )
        corners = 2 * (np.arange(2**_BITS)[:, None] >> np.arange(_BITS) & 1) - 1
        codebook = np.tile(corners.ravel(), dimensions // _BITS).astype(np.float32)
        faiss.copy_array_to_vector(codebook, plain.pq.centroids)
        plain.is_trained, plain.by_residual = True, False
        plain.add_sa_codes(signs)
        self._index = faiss.IndexIVFPQFastScan(plain)

    def search(self, packed: bytes, mask: NDArray[np.bool_], count: int) -> tuple[NDArray[np.float32], Rows]:
        """The highest estimates among the rows in the mask, best first, and their rows."""
        import faiss

        bitmap = np.packbits(mask, bitorder="little")
        selector = faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap))
        only = faiss.SearchParametersIVF()
        only.sel = selector
        vector = np.frombuffer(packed, np.int8).astype(np.float32)
        (estimates,), (rows,) = self._index.search(vector[None], count, params=only)
        return estimates[rows >= 0], rows[rows >= 0]


def candidates(
    parts: Sequence[tuple[VectorIndex, NDArray[np.bool_]]], packed: bytes, count: int
) -> list[Rows]:
    """Of each part, the rows whose estimates are among the best of all.

    Every row that ties with the last is taken, so it makes no difference which segment holds which.
    """
    sizes = [np.count_nonzero(mask) for _, mask in parts]
    asked = [_AT_LEAST + int(_SPARE * count * size // sum(sizes)) for size in sizes]
    found = [index.search(packed, mask, number) for (index, mask), number in zip(parts, asked, strict=True)]
    while True:
        cut = np.sort(np.concatenate([estimates for estimates, _ in found]))[-count:][0]
        short = [at for at, (own, _) in enumerate(found) if len(own) == asked[at] and own[-1] >= cut]
        if not short:
            return [rows[estimates >= cut] for estimates, rows in found]
        for at in short:
            asked[at] *= _GROWTH
            found[at] = parts[at][0].search(packed, parts[at][1], asked[at])
