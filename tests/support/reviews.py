"""Finding a pending diff's items by their words, and what readers are left with."""

from tests.support.agents import clean


async def proposed(kb, diff, property, value=None):
    """The id of the one claim of that property, and with that value."""
    claims = await kb.claims(diff.diff_id)
    (claim,) = (each for each in claims if each.property == property and value in (None, each.object.label))
    return claim.id


async def approved(kb, diff, **choices):
    done = await kb.approve(diff.diff_id, digest=diff.digest, **choices)
    assert done.status == "committed", done
    return done


async def passages(kb, source_id):
    return [each.text for each in (await kb.assembly.answer.browser.contents(source_id)).statements]


async def told_nowhere(kb, tmp_path, words, *questions):
    """No reply, search or export has the words, and the audit finds nothing."""
    for question in questions:
        reply = await kb.ask(question)
        assert words not in reply.model_dump_json(), reply.text
    assert (await kb.search(words)).statements == []
    await kb.export(path := tmp_path / f"{len(list(tmp_path.iterdir()))}.csv")
    assert words not in path.read_text(encoding="utf-8")
    await clean(kb)
