"""Ontology files and QuestionTemplate files."""

from collections import Counter
from typing import Any

import yaml

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.validation import clean_tree, parse_json, validated


def read_ontology(text: str, limits: Limits, *, as_json: bool) -> Ontology:
    what = "the ontology"
    data = parse_json(text, limits, what) if as_json else clean_tree(_yaml(text), limits, what)
    return validated(Ontology, data, what)


class _PlainLoader(yaml.BaseLoader):
    """Every scalar stays text, for the models to read: `no` is a name, and `2020-13-45` a label."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            ((key, _),) = Counter(key.value for key, _ in node.value).most_common(1)
            raise InvalidInput(f'the ontology gives "{key}" twice under line {node.start_mark.line + 1}')
        return {key: None if value in ("", "null", "~") else value for key, value in mapping.items()}


def _yaml(text: str) -> object:
    try:
        # A few lines of nested aliases can stand for gigabytes.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise InvalidInput("the ontology may not use YAML aliases; write the repeated part out")
        return yaml.load(text, _PlainLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InvalidInput(f"the ontology is not valid YAML: {' '.join(str(error).split())}") from error
