"""`models`."""

from livingkb.cli.options import Json
from livingkb.cli.render.output import say, say_json
from livingkb_runtime.settings.model import Settings


def models(as_json: Json = False) -> None:
    """Download the local models now, and not when each is first needed. Prints their folders."""
    from livingkb_models import embedder as embeddings
    from livingkb_models import extractive_qa as spans
    from livingkb_models import ner as names
    from livingkb_models import nli as entailment
    from livingkb_models import reranker as relevance
    from livingkb_models import spacy_pipeline as english

    folder = Settings.from_environment().models_dir
    for_prose = [names.RELEASE, entailment.RELEASE]
    for_questions = [embeddings.RELEASE, relevance.QUICK, relevance.CAREFUL, spans.RELEASE]
    fetched = [
        english.fetch_english(folder),
        *(release.fetch(folder) for release in (*for_prose, *for_questions, entailment.CAREFUL)),
    ]
    if as_json:
        say_json({"items": list(map(str, fetched))})
    else:
        say("\n".join(map(str, fetched)))
