"""Python's cycle collector, set for a process of ours. The Python API leaves its caller's alone."""

import gc


def collect_less_often() -> None:
    """A diff's part is tens of thousands of objects with no cycle, which it would scan over and over."""
    gc.set_threshold(50_000, 20, 20)
