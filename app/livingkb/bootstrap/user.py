"""Who a change is recorded as from when it comes with no API key."""

import getpass


def local_user() -> str:
    try:
        return f"user:{getpass.getuser()}"
    except (KeyError, OSError):
        return "user"  # A container may run under an id that has no name.
