"""A KB at a URL. It has a stand-in for each part of an `Assembly` that the Python API uses."""

from pydantic import SecretStr

from livingkb.remote.answers import RemoteAnswers
from livingkb.remote.checks import RemoteChecker
from livingkb.remote.connection import Connection
from livingkb.remote.desk import RemoteDesk
from livingkb.remote.disputes import RemoteDisputes
from livingkb.remote.editing import RemoteEditor
from livingkb.remote.growing import RemoteGrowth
from livingkb.remote.histories import RemoteHistories
from livingkb.remote.reextractions import RemoteReextractions
from livingkb.remote.reports import RemoteReports
from livingkb.remote.transfers import RemoteTransfers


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
        self.report_box = RemoteReports(server)
        self.exporter = self.dump_intake = RemoteTransfers(server)

    async def aclose(self) -> None:
        await self._server.aclose()

    async def tend(self) -> None:
        """The server runs the agents."""
