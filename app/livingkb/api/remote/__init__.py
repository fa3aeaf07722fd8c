"""A KB at a URL. It has a stand-in for each part of an `Assembly` that the Python API uses."""

from pydantic import SecretStr

from livingkb.api.remote.answers import RemoteAnswers
from livingkb.api.remote.checks import RemoteChecker
from livingkb.api.remote.connection import Connection
from livingkb.api.remote.desk import RemoteDesk
from livingkb.api.remote.disputes import RemoteDisputes
from livingkb.api.remote.editing import RemoteEditor
from livingkb.api.remote.growing import RemoteGrowth
from livingkb.api.remote.histories import RemoteHistories
from livingkb.api.remote.reextractions import RemoteReextractions
from livingkb.api.remote.reports import RemoteReports
from livingkb.api.remote.transfers import RemoteTransfers


class Remote:
    def __init__(self, url: str, api_key: SecretStr | None = None) -> None:
        self._server = server = Connection(url, api_key)
        self.answerer = self.asker = self.querier = self.gap_list = self.browser = RemoteAnswers(server)
        self.checker = RemoteChecker(server)
        self.conflict_list = self.suggester = RemoteDisputes(server)
        self.desk = RemoteDesk(server)
        self.editor = RemoteEditor(server)
        self.growth = RemoteGrowth(server)
        self.histories = RemoteHistories(server)
        self.reextractions = RemoteReextractions(server)
        self.feedback = RemoteReports(server)
        self.exporter = self.dump_intake = RemoteTransfers(server)

    async def aclose(self) -> None:
        await self._server.aclose()

    async def tend(self) -> None:
        """The server runs the agents."""
