"""Ontology files and QuestionTemplate files."""

import yaml

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology import Ontology
from livingkb_contracts.parsing import clean_tree, parse_json, validated


def read_ontology(text: str, limits: Limits, *, as_json: bool) -> Ontology:
    what = "the ontology"
    data = parse_json(text, limits, what) if as_json else clean_tree(_yaml(text), limits, what)
    if isinstance(data, dict):
        data.pop("meta", None)  # A template file's description of itself.
    return validated(Ontology, data, what)


def _yaml(text: str) -> object:
    try:
        # A few lines of nested aliases can stand for gigabytes.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise InvalidInput("the ontology may not use YAML aliases; write the repeated part out")
        return yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError) as error:
        raise InvalidInput(f"the ontology is not valid YAML: {' '.join(str(error).split())}") from error
