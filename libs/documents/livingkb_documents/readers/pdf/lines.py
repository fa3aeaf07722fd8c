"""The lines of a PDF's pages, as they pass from the process that reads them."""

from typing import NamedTuple

# The reading process's exit codes.
ENCRYPTED, DAMAGED = 3, 4


class PdfLine(NamedTuple):
    """Positions are in points, in the direction of the line's own text; `y` grows upwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    # It has a gap as wide as those between a table's columns.
    gapped: bool
    # How far it is from the nearer of the page's edges above and below it, as a share of the page.
    margin: float
    # It does not run the way that most of its page does.
    turned: bool = False
