"""Hand edits from the command line, against a server."""

import livingkb as api
from tests.support.agents import fact
from tests.support.commands import as_json, livingkb, served


def test_a_curator_corrects_merges_splits_retracts_and_undoes(tmp_path):
    with served(tmp_path) as (_, url), api.open(url) as kb:

        def run(*arguments, **options):
            return livingkb(*arguments, "--url", url, **options)

        def founded():
            return kb.ask("When was Pellam Works founded?").values

        kb.ingest(facts=[fact("Pellam Works", "industry", "wool")], source_id="register/1", approve=True)
        run("add", "Calder Mill", "founded", "1847", "--approve")
        wrong = kb.query(subject="Calder Mill").items[0].id
        shown = run("correct", wrong, "1874", "--reason", "Digits swapped", "--approve").stdout
        assert "founded in [-1847-]{+1874+}" in shown
        merge = as_json("merge", "Pellam Works", "Calder Mill", "--approve", "--url", url)
        assert founded() == ["1874"]
        split = as_json("split", "Calder Mill", "--source", "register/1", "--approve", "--url", url)
        assert founded() == []
        assert split["diff_id"] in run("undo", merge["diff_id"], expect=1).stdout
        run("undo", split["diff_id"], "--approve")
        run("retract", "--claim", kb.query(property="founded").items[0].id, "--approve")
        assert founded() == []
        history = run("history", "Calder Mill").stdout
        assert "Digits swapped" in history and "- Calder Mill was founded in 1847." in history
        assert "register/1" in run("sources").stdout
