"""What the bracket after a name says: "(1867-1934)", "(born 1951 in Avik)", "(IBM)"."""

import re
from collections.abc import Iterator

from livingkb_english.sentences import Range, brackets
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.mentions.detect import NameSpan, tidy_date
from livingkb_extractor.prose.mentions.entities import without_form
from livingkb_extractor.prose.modality.sentence import is_doubted
from livingkb_extractor.prose.rules.relation import ExtractedRelation, text_term
from livingkb_extractor.prose.syntax.parser_input import other_names
from livingkb_extractor.prose.syntax.sentence import Sentence
from livingkb_extractor.prose.vocabulary import vocabulary
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.values.literals import read_date

_VERB_NEXT = re.compile(r"(?:\((?:[^()]|\([^()]*\))*\),? ?)+(?:is|was) ")
_EVENT = re.compile(r"(?:(\b[Bb]orn|\bb\.|\*)|(\b[Dd]ied|\bd\.|†)|\b(founded|established|est\.))(?![a-z])")
_DASH = re.compile(
    r"\s[-–—−]+\s|--|[–—−]|(?<=\d)\s?-(?!\d\d?-|\d\d? ?[;,])|-(?=[A-Z]\w+ \d|\d+ [A-Z])|\sto\s"
)
_ROUGHLY = re.compile(r"\b(c\.?|ca\.?|circa|about|around|abt\.?|probably|before|after)\s*$")
_NOT_A_LIFE = re.compile(r"\b(?:r|fl|reigned|ruled|active|served|married|m|baptised|baptized|bap|office)\b")
_OTHER_NAME = re.compile(
    r"\b(?:known as|called|abbreviated(?: as| to)?|a\.?k\.?a\.?|or simply|nicknamed)\W*$"
)
# In "(for NorthVale business)" and "(SF office only)" the name is part of a remark.
_BEFORE_AN_ALIAS = re.compile(r"""(?:[(;,:] ?|\b(?:or|hereafter|hereinafter|simply|short) )(?:the )?["“]?$""")
_AFTER_AN_ALIAS = re.compile(r"""["”.]*(?:[);,]| for short| \(| or ["“])""")
_SHORTEST_LIFE = 20


def bracketed(references: References) -> Iterator[ExtractedRelation]:
    sentence = references.sentence
    pairs = brackets(sentence.text)
    for known, (first, last) in other_names(sentence.text, sentence.names):
        before_any_bracket = min([last, *(start for start, _ in pairs if first < start)])
        for name in _within((first, before_any_bracket), references):
            yield from _alias(known, name, references)
    for start, end in pairs:
        owner = _owner(start, sentence)
        if owner and references.referents.get(owner) and not is_doubted(sentence.text[start:end]):
            yield from _other_names(owner, (start, end), references)
            yield from _life(owner, (start, end), references)


def _owner(start: int, sentence: Sentence) -> NameSpan | None:
    """The name before a bracket. A person who opens the sentence owns one that follows their titles too."""
    before = [word for word in sentence.doc if sentence.ranges[word.i][0] < start and not word.is_punct]
    names = [name for name in map(sentence.name, before) if name and name.kind not in ("date", "demonym")]
    styled = all(
        word.pos_ not in ("VERB", "AUX", "CCONJ") or word.lower_ in ("known", "or") for word in before
    )
    if names and names[0].kind == "person" and styled and _VERB_NEXT.match(sentence.text, start):
        return names[0]
    return sentence.name(before[-1]) if before else None


def is_acronym(short: str, name: str) -> bool:
    """Its capitals are found in the name in their order, from the first letter to the last word.

    One of the name's own words is no acronym: "NorthVale" is something else than "NorthVale VPN".
    """
    capitals, parts = [letter.lower() for letter in short if letter.isupper()], words(name)
    if len(capitals) < 2 or " " in short or len(short) >= len(name) or capitals[0] != name[0].lower():
        return False
    if set(words(short)) <= set(parts) or short.upper() in vocabulary().file_formats:
        return False
    if len(capitals) == 2 and len(parts) > 1:
        return "".join(capitals) == _initials(name)  # Any two letters can be found in a name.
    # The last word may only say what kind of body it is: "Rapid Transit Company (RT)".
    core = parts[:-1] if parts[-1] in vocabulary().organization_nouns else without_form(parts)
    return any(_spells(capitals, each) for each in (parts, core) if each)


def _initials(name: str) -> str:
    return "".join(letter.lower() for letter in name if letter.isupper())


def _abbreviates(short: NameSpan, name: NameSpan, *, alone: bool) -> bool:
    """The letters after a person's name are mostly a job or a team: "Chris Fox (CFO)", "Ian Taylor (IT)"."""
    is_exact = len(short.text) > 2 and short.text.lower() == _initials(name.text)
    return (is_exact or (alone and name.kind != "person")) and is_acronym(short.text, name.text)


def _spells(capitals: list[str], parts: list[str]) -> bool:
    last = parts[-1].rfind(capitals[-1])
    letters = iter("".join(parts[:-1]) + parts[-1][:last])
    return last >= 0 and all(letter in letters for letter in capitals[:-1])


def _other_names(owner: NameSpan, bracket: Range, references: References) -> Iterator[ExtractedRelation]:
    text = references.sentence.text
    # Square brackets hold a link or a footnote.
    for name in _within(bracket, references) if text[bracket[0]] == "(" else ():
        opens = _BEFORE_AN_ALIAS.search(text, bracket[0], name.start)
        closes = _AFTER_AN_ALIAS.match(text, name.end)
        alone = text[bracket[0] + 1 : bracket[1] - 1].strip('"“” ') == name.text
        is_alias = (
            (closes and _abbreviates(name, owner, alone=bool(opens)))
            or (alone and is_acronym(owner.text, name.text))
            or (closes and _OTHER_NAME.search(text, bracket[0], name.start) and name in references.referents)
        )
        if is_alias:
            yield from _alias(owner, name, references)


def _alias(owner: NameSpan, name: NameSpan, references: References) -> Iterator[ExtractedRelation]:
    if known := references.referents.get(owner):
        referent = references.referents[name] = references.cast.also_called(known, name.text)
        references.replace(known, referent)
        other = owner.text if name.text == referent.label else name.text
        subject = Term(referent.label, owner.text, referent.kind, referent)
        # A bare surname as an alias would draw every other bearer of it to this one.
        if other not in referent.label.split() or referent.kind != "person":
            yield ExtractedRelation(subject, "alias", text_term(other), literal=True)


def _life(owner: NameSpan, bracket: Range, references: References) -> Iterator[ExtractedRelation]:
    text, referent = references.sentence.text, references.referents[owner]
    events = list(_events(owner, bracket, references))
    if referent is None or not events:
        return
    for event, part in events:
        names = _within(part, references)
        date = next((name for name in names if name.kind == "date"), None)
        if event == "birth" and date and (born := read_date(tidy_date(date.text))):
            if referent.born and referent.born[:4] != born[:4]:
                referent = references.referents[owner] = references.cast.namesake(referent, born[:4])
            referent.born = born
        if event != "founded":
            referent.kind = "person"
        subject = Term(referent.label, owner.text, referent.kind, referent)
        if date and not re.match(r" ?(?:or|/) ?\d", text[date.end :]):
            rough = _ROUGHLY.search(text, part[0], date.start)
            name = "founded" if event == "founded" else f"date_of_{event}"
            value = Term(tidy_date(date.text), date.text, "date")
            yield ExtractedRelation(subject, name, value, qualifier=rough[1] if rough else None, literal=True)
        if event != "founded" and (place := _place(names, part, references)):
            yield ExtractedRelation(subject, f"place_of_{event}", place, literal=True)


def _events(owner: NameSpan, bracket: Range, references: References) -> Iterator[tuple[str, Range]]:
    """The stretches of a bracket that tell of a birth, a death or a founding."""
    text, referent = references.sentence.text, references.referents[owner]
    dates = [name for name in _within(bracket, references) if name.kind == "date"]
    is_person = referent is not None and referent.could_be_person
    marks = list(_EVENT.finditer(text, *bracket))
    dash = _DASH.search(text, dates[0].end, bracket[1]) if dates else None
    if dash and is_person and not any(mark[2] for mark in marks) and _is_a_life(owner, dates, references):
        start = max(text.rfind(";", bracket[0], dates[0].start), bracket[0])
        if not _NOT_A_LIFE.search(text, start, dates[0].start):
            yield "birth", (start, dash.start())
            if len(dates) > 1:  # After "born 1940 -" alone comes a birthplace.
                yield "death", (dash.end(), _clause_end(text, dash.end(), bracket[1]))
        return
    is_whole_day = len(dates) == 1 and len(read_date(tidy_date(dates[0].text)) or "") == len("1931-03-06")
    if is_whole_day and is_person and not (marks or dash) and text.startswith(" is ", bracket[1]):
        yield "birth", (dates[0].start, bracket[1])  # "Ilka Morrow (6 March 1931, Avik) is…"
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        end = following.start() if following else bracket[1]
        if mark[3] or is_person:
            yield ("birth" if mark[1] else "death" if mark[2] else "founded"), (mark.end(), end)


def _is_a_life(owner: NameSpan, dates: list[NameSpan], references: References) -> bool:
    """A span of years may as well be a reign, a term of office or a war."""
    text, referent = references.sentence.text, references.referents[owner]
    if referent is None or (referent.kind != "person" and " " not in owner.text):
        return False
    days = [read_date(tidy_date(date.text)) or "" for date in dates[:2]]
    opens = all(word.istitle() for word in text[: owner.start].split())
    if referent.kind != "person":
        return opens and referent is references.cast.topic and all(len(day) > 4 for day in days)
    is_first = not any(name.start < owner.start for name in references.sentence.names)
    if is_first and (referent is references.cast.topic or (opens and len(days) == 1)):
        return True
    title = text[: owner.start].split()[-1:] + owner.text.split()[:1]
    reigns = any(word.lower() in vocabulary().rulers for word in title) or re.search(r" [IVX]+$", owner.text)
    return len(days) == 2 and int(days[1][:4]) - int(days[0][:4]) >= _SHORTEST_LIFE and (opens or not reigns)


def _place(names: list[NameSpan], part: Range, references: References) -> Term | None:
    text = references.sentence.text
    for name in names:
        before = text[part[0] : name.start]
        follows_in = re.search(r"\b(?:in|at) (?:the )?$", before)
        after_date = re.search(r"\d,? $", before) and name.kind != "person"
        is_era = name.text.isupper() and re.match(r" ?\d", text[name.end :])  # "AH 1174"
        stands_alone = after_date or (name.kind == "place" and re.fullmatch(r"\W*", before) and not is_era)
        if name in references.referents and (follows_in or stands_alone):
            return references.of_name(name)
    return None


def _clause_end(text: str, start: int, end: int) -> int:
    return found if (found := text.find(";", start, end)) >= 0 else end


def _within(part: Range, references: References) -> list[NameSpan]:
    return [name for name in references.sentence.names if part[0] <= name.start and name.end <= part[1]]
