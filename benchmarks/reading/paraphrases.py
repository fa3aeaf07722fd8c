"""A user's own properties, in sentences that are worded unlike their `says`."""

from collections.abc import Iterator
from importlib.resources import files

import yaml

from benchmarks.reading.scoring import Score, key, proposed, scratch_kb


def paraphrases() -> Iterator[str]:
    listed = yaml.safe_load(files(__package__).joinpath("paraphrases.yaml").read_bytes())
    score = Score()
    with scratch_kb() as kb:
        kb.apply_ontology(listed["ontology"], approve=True)
        for text, gold in (listed["sentences"] | dict.fromkeys(listed["decoys"], ())).items():
            hits = [
                [*map(key, (claim.subject.label, claim.property, claim.object.label))] == [*map(key, gold)]
                for claim in proposed(kb, text)
                if claim.property in listed["ontology"]["properties"]
            ]
            score.add(Score(len(hits), sum(hits), bool(gold), any(hits)))
    yield f"all: {score}"
