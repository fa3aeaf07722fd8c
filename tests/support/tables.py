"""Tables that are written on one line, with " / " between their rows."""

import csv
import io


def saved(folder, text, name="table.csv"):
    (folder / name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
    return folder / name


async def give_table(kb, folder, text, name="table.csv", **options):
    diff = await kb.ingest(saved(folder, text, name), approve=True, **options)
    assert diff.status == "committed", diff
    return diff


def reordered(text, order):
    rows, out = csv.reader(text.split(" / ")), io.StringIO()
    csv.writer(out, lineterminator=" / ").writerows([row[index] for index in order] for row in rows)
    return out.getvalue().removesuffix(" / ")


async def sentences(kb, diff):
    return [claim.sentence for claim in await kb.claims(diff.diff_id)]
