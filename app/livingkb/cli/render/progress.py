"""The progress bar of the diff that a command is waiting for."""

import threading
from datetime import timedelta
from typing import TYPE_CHECKING

from livingkb_contracts.diffs.review import Diff

if TYPE_CHECKING:
    from rich.progress import Progress


class Bar:
    """Shown from the KB's thread and hidden from the command's, before it prints anything."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._progress: Progress | None = None

    def show(self, diff: Diff) -> None:
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

        from livingkb_models.terminal import stderr

        left = diff.progress.seconds_left
        verb = diff.progress.detail or ("Reading" if diff.status == "received" else "Committing")
        with self._lock:
            if self._progress is None:
                columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
                self._progress = Progress(
                    *columns,
                    "parts",
                    TimeElapsedColumn(),
                    TextColumn("{task.fields[left]}"),
                    console=stderr,
                    transient=True,
                    disable=not stderr.is_terminal,
                )
                self._progress.add_task(verb, left="")
                self._progress.start()
            task, name = (
                self._progress.task_ids[0],
                "".join(filter(str.isprintable, diff.title or diff.diff_id)),
            )
            self._progress.update(
                task,
                description=f"{name[:40]}: {verb}",
                left=f"{timedelta(seconds=left)} left" if left and not diff.progress.ahead else "",
                completed=diff.progress.done,
                total=diff.progress.total,
            )

    def hide(self) -> None:
        with self._lock:
            if self._progress and not self._progress.disable:
                self._progress.stop()
            self._progress = None


BAR = Bar()
