"""The words of a question as a value of a property."""

from livingkb_answer.resolve.resolution import forms_of
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_english.morphology import possible_singulars
from livingkb_knowledge.values.literals import read_value


def literals(written: str, property_name: str, ontology: Ontology) -> list[Value]:
    """The likeliest first. None if the property takes dates or numbers and the words are not one."""
    declared = ontology.properties[property_name].value
    forms = list(dict.fromkeys(forms_of(written).spellings[:2]))
    if declared in LITERAL_KINDS - {"text"}:
        return [value for form in forms if (value := read_value(form, declared)).kind == declared][:1]
    return [Value(value=form) for form in (*forms, *(possible_singulars(forms[-1]) if forms else ()))]
