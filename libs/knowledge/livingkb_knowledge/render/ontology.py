"""Changes to the ontology as people read them."""

from collections.abc import Mapping, Sequence

from livingkb_contracts.diffs.review import DeclarationView
from livingkb_contracts.knowledge.claims import Claim
from livingkb_contracts.ontology.model import Declaration, Ontology

NOUNS = {"types": "type", "properties": "property", "rules": "rule", "templates": "question template"}


def declaration_views(
    declarations: Sequence[Declaration], stored: Ontology, statements: Sequence[Claim] = ()
) -> list[DeclarationView]:
    """`statements` are those that the declarations pin questions to."""
    known = {item.id: item for item in stored.declarations()} if declarations else {}
    quoted = {claim.id: f"“{claim.object.value}” ({claim.evidence[0].source_id})" for claim in statements}
    views = []
    for item in declarations:
        verb = "New" if item.id not in known else "Changed" if item.explicit else "Extended"
        if item.removed:
            sentence = _declaration_sentence(known.get(item.id, item), "Removed")
        elif item.section in NOUNS:
            sentence = _declaration_sentence(item, verb)
        else:
            sentence = _curation_sentence(item, verb, quoted)
        views.append(DeclarationView(id=item.id, sentence=sentence, declaration=item))
    return views


def _curation_sentence(declaration: Declaration, verb: str, quoted: Mapping[str, str]) -> str:
    noun, target = declaration.section.removesuffix("s"), declaration.fields.get("to")
    if target is None:
        return f"Removed {noun} “{declaration.name}”"
    if declaration.section == "synonyms":
        return f"{verb} {noun}: in a question, “{declaration.name}” means “{target}”"
    statement = quoted.get(str(target), f"the statement {target}, which has been withdrawn")
    return f"{verb} {noun}: “{declaration.name}” is answered by {statement}"


def _declaration_sentence(declaration: Declaration, verb: str) -> str:
    details = "; ".join(
        f"{key}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in declaration.fields.items()
    )
    return f"{verb} {NOUNS[declaration.section]} {declaration.name}" + (f" ({details})" if details else "")


def kept_declarations(declarations: list[Declaration], excluded: set[str]) -> list[Declaration]:
    """Adds to `excluded` each declaration that needs an excluded one."""
    while orphans := {item.id for item in declarations if item.needs() & excluded} - excluded:
        excluded |= orphans
    return [item for item in declarations if item.id not in excluded]
