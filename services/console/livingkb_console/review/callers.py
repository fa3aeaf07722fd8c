"""The desk, as whoever sent a request."""

from fastapi import Request

from livingkb_console.review.service import Desk
from livingkb_runtime.http.router import caller_of


def desk_for(request: Request, desk: Desk) -> Desk:
    return desk.acting_as(caller_of(request).name)
