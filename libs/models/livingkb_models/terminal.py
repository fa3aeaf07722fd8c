"""The one console for progress, so that a download's bar and an import's do not draw over each other."""

from rich.console import Console

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
