"""Parsing XML without its entities, and reading the fields of its records."""

from lxml import etree

from livingkb_contracts.errors import InvalidInput
from livingkb_documents.blocks import spaced

Element = etree._Element


def parsed(xml: str) -> Element:
    if "<!ENTITY" in xml.partition("<![CDATA[")[0]:
        raise InvalidInput("the file declares XML entities, which can stand for gigabytes; write them out")
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        return etree.fromstring(xml.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InvalidInput(f"the file is not valid XML: {error.msg}") from error


def name_of(element: Element) -> str:
    return etree.QName(element).localname


def field(parent: Element, name: str, namespace: str | None = None) -> str:
    """The text of the first such child that has any. It is in its parent's namespace, unless one is given."""
    children = parent.iterfind(f"{{{namespace or etree.QName(parent).namespace or ''}}}{name}")
    return next(filter(None, (spaced("".join(each.itertext())) for each in children)), "")
