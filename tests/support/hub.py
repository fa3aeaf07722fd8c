"""Replies with which a site on loopback stands in for the Hugging Face Hub."""

import hashlib
import threading

from tests.support.sites import served


def file_reply(body, chunks=None):
    etag = hashlib.sha1(body).hexdigest()
    return served(chunks or body, X_Repo_Commit="a" * 40, ETag=f'"{etag}"', Content_Length=str(len(body)))


def path_in(release, name):
    return f"/{release.repository}/resolve/{release.revision}/{name}"


class Hold:
    """Its replies stop half way until the `with` block is left."""

    def __init__(self):
        self._released = threading.Event()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._released.set()

    def reply(self, body):
        def halves():
            yield body[: len(body) // 2]
            self._released.wait()
            yield body[len(body) // 2 :]

        return lambda _: file_reply(body, halves())
