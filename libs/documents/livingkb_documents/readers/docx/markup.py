"""What Word's XML says of a paragraph: its text, its style and its number."""

from collections.abc import Iterator
from string import ascii_lowercase

from lxml.etree import _Element

from livingkb_documents.blocks import raised, spaced

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_UNSEEN = (f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}txbxContent", _FALLBACK)
_CHARACTERS = {f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
_LEVELS = 9


def setting(element: _Element | None, path: str) -> str | None:
    """The value at a path such as "pPr/pStyle". A switch that is on has an empty one."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(f"{W}val", "")


def is_on(element: _Element | None, path: str) -> bool:
    return setting(element, path) not in (None, "0", "false", "off")


def children(parent: _Element, *names: str) -> Iterator[_Element]:
    """Also those that a content control or a tracked insertion wraps."""
    for child in parent:
        if child.tag in [W + name for name in names]:
            yield child
        elif child.tag in (f"{W}sdt", f"{W}sdtContent", f"{W}customXml", f"{W}ins"):
            yield from children(child, *names)


def lines_of(paragraph: _Element) -> list[str]:
    """As the document reads with its tracked changes accepted."""
    return [line for line in map(spaced, "".join(_pieces(paragraph)).split("\n")) if line]


def is_bold(element: _Element) -> bool:
    runs = [run for run in element.iter(f"{W}r") if (run.findtext(f"{W}t") or "").strip()]
    return bool(runs) and all(is_on(run, "rPr/b") for run in runs)


def text_boxes(paragraph: _Element) -> Iterator[_Element]:
    for box in paragraph.iter(f"{W}txbxContent"):
        # Word writes each box twice, the second time for older programs.
        if next(box.iterancestors(_FALLBACK, f"{W}p")) is paragraph:
            yield box


def _pieces(parent: _Element) -> Iterator[str]:
    for child in parent:
        if child.tag in (f"{W}t", _MATH_TEXT):
            is_raised = setting(parent, "rPr/vertAlign") == "superscript"
            yield raised(child.text or "") if is_raised else child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[str(child.tag)]
        elif child.tag not in _UNSEEN and not (is_on(child, "rPr/vanish") or is_on(child, "rPr/strike")):
            yield from _pieces(child)


class Styles:
    def __init__(self, styles: _Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in styles.iterfind(f"{W}style")}

    def names(self, paragraph: _Element) -> list[str]:
        """Its style's name, then those of the styles that it is based on."""
        return [(setting(style, "name") or "").lower() for style in self._lineage(paragraph)]

    def setting(self, paragraph: _Element, path: str) -> str | None:
        values = (setting(each, path) for each in (paragraph, *self._lineage(paragraph)))
        return next((value for value in values if value is not None), None)

    def _lineage(self, paragraph: _Element) -> list[_Element]:
        lineage: list[_Element] = []
        style = self._by_id.get(setting(paragraph, "pPr/pStyle"))
        while style is not None and style not in lineage:
            lineage.append(style)
            style = self._by_id.get(setting(style, "basedOn"))
        return lineage


class Numbering:
    """Word stores no numbers, only how to count. People cite them, so they are counted again here."""

    def __init__(self, numbering: _Element | None) -> None:
        self._levels: dict[str, list[_Element]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        if numbering is not None:
            schemes = {each.get(f"{W}abstractNumId"): each for each in numbering.iterfind(f"{W}abstractNum")}
            for each in numbering.iterfind(f"{W}num"):
                if (scheme := schemes.get(setting(each, "abstractNumId"))) is not None:
                    self._levels[each.get(f"{W}numId", "")] = scheme.findall(f"{W}lvl")[:_LEVELS]

    def next_label(self, list_id: str, depth: int) -> str:
        """Empty for a bullet."""
        levels = self._levels.get(list_id, [])
        if depth >= len(levels) or setting(levels[depth], "numFmt") in ("bullet", "none"):
            return ""
        counts = {level: count for level, count in self._counts.get(list_id, {}).items() if level <= depth}
        counts[depth] = counts.get(depth, -1) + 1
        self._counts[list_id] = counts
        label = setting(levels[depth], "lvlText") or ""
        for index, level in enumerate(levels[: depth + 1]):
            number = int(setting(level, "start") or 1) + counts.get(index, 0)
            label = label.replace(f"%{index + 1}", _numeral(number, setting(level, "numFmt") or ""))
        return label.strip()


def _numeral(number: int, form: str) -> str:
    if form.endswith("Letter") and 0 < number <= len(ascii_lowercase):
        text = ascii_lowercase[number - 1]
    elif form.endswith("Roman") and 0 < number < 400:
        text = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    else:
        return str(number)
    return text.upper() if form.startswith("upper") else text
