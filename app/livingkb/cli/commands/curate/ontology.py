"""`ontology show` and `ontology apply`."""

from pathlib import Path
from typing import Annotated

import typer

from livingkb.cli.options import Approve, Folder, Json, Url, reading, working
from livingkb.cli.render.diffs import finish
from livingkb.cli.render.outcomes import Outcomes
from livingkb.cli.render.output import say_json, say_yaml

app = typer.Typer(help="Show or change the types, properties and question templates.", no_args_is_help=True)


@app.command()
def show(folder: Folder = None, url: Url = None, as_json: Json = False) -> None:
    """Print the ontology, in the form that `ontology apply` reads."""
    with reading(folder, url) as kb:
        ontology = kb.ontology()
    if as_json:
        say_json(ontology)
    else:
        say_yaml(ontology.model_dump(mode="json", exclude_defaults=True))


@app.command()
def apply(
    file: Annotated[Path, typer.Argument(help="An ontology in YAML or JSON, or a QuestionTemplate file.")],
    approve: Approve = False,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Propose a file's declarations and removals as a diff, unless stored claims would no longer fit."""
    with working(folder, url) as kb:
        diff = kb.apply_ontology(file, approve=approve)
    outcomes = Outcomes(as_json, approving=approve)
    outcomes.add(diff)
    finish(outcomes.close(as_list=False))
