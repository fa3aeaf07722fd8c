"""The names and dates in a sentence: the name finder's, mended by how English writes them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from spacy.lang.en.stop_words import STOP_WORDS

from livingkb_english.dates import month_numbers
from livingkb_english.sentences import is_abbreviation
from livingkb_english.tokens import word_tokens
from livingkb_english.word_lists import ARTICLES
from livingkb_extractor.prose.vocabulary import vocabulary
from livingkb_knowledge.values.literals import read_date
from livingkb_models.ner import Tagged

Kind = Literal["person", "organization", "place", "other", "demonym", "date", "noun"]

_KINDS: dict[str, Kind] = {"PER": "person", "ORG": "organization", "LOC": "place", "MISC": "other"}
_MONTH = rf"(?:{'|'.join(map(str.title, month_numbers()))})\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.(?= [A-Z]))?"
_DATE = re.compile(
    r"(?<![\w$£€#/])(?<!\d\.)(?:[A-Z][a-z]+day,? (?=\d\d? |[A-Z]))?"
    rf"(?:(?:{_DAY} (?:of )?)?{_MONTH},? \d{{3,4}}|{_MONTH},? {_DAY}(?:,? |,)\d{{3,4}}"
    r"|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|1\d{3}|20\d\d)(?![\w%]|[.,]\d| ?B\.?C\b| ?BCE\b)"
)
IDENTIFIER = re.compile(r"[a-z][a-z\d]*(?:[-_.][a-z\d]+)+|[a-z]+\d+")
_HONOURS = re.compile(r"(?![IVX]+$)[A-Z]{3,5}")
_QUOTED = re.compile(r'(?<!\S)["“]([A-Z][^"“”]{1,80}?)[.,]?["”]')


@dataclass(frozen=True)
class NameSpan:
    start: int
    end: int
    text: str
    kind: Kind


@dataclass(frozen=True)
class _Word:
    start: int
    end: int
    text: str
    kind: Kind | None
    opens: bool


def find_names(sentence: str, tagged: Sequence[Tagged], title: str | None = None) -> list[NameSpan]:
    dates = [
        NameSpan(*m.span(), m[0], "date") for m in _DATE.finditer(sentence) if read_date(tidy_date(m[0]))
    ]
    words = [word for word in _words(sentence, tagged) if not any(_overlap(word, date) for date in dates)]
    runs: list[list[_Word]] = []
    for word in words:
        if runs and _continues(runs[-1], word, sentence):
            runs[-1].append(word)
        else:
            runs.append([word])
    names = [name for run in runs for name in _named(run, sentence)]
    found = [*names, *dates]
    for start, end in _wholes(sentence, title):
        found = _with_whole(found, NameSpan(start, end, sentence[start:end], "other"))
    return sorted(found, key=lambda name: name.start)


def _wholes(sentence: str, title: str | None) -> Iterator[tuple[int, int]]:
    """What is one name whatever its words are: a title in quotation marks, and the document's own."""
    for quoted in _QUOTED.finditer(sentence):
        if all(is_capitalised(word) or word in STOP_WORDS for word in re.findall(r"\w{2,}", quoted[1])):
            yield quoted.span(1)
    joined = (name for name in vocabulary().countries if " and " in name and name in sentence)
    yield from ((sentence.index(name), sentence.index(name) + len(name)) for name in joined)
    if (title and not title.islower()) or (title and "-" in title):
        yield from (
            match.span() for match in re.finditer(rf"(?<![\w-]){re.escape(title)}(?![\w-])", sentence)
        )


def _with_whole(names: list[NameSpan], whole: NameSpan) -> list[NameSpan]:
    inside = [name for name in names if name.start < whole.end and whole.start < name.end]
    if any(name.start < whole.start or name.end > whole.end or name.text == whole.text for name in inside):
        return names
    if whole.text in vocabulary().countries:
        return [*(name for name in names if name not in inside), replace(whole, kind="place")]
    kinds = {name.kind for name in inside} & {"person", "organization"}
    is_quoted = not inside or not kinds or whole.text.split()[0] in ("I", "My", "Your", "A")
    kind: Kind = "other" if is_quoted else "organization" if "organization" in kinds else inside[0].kind
    return [
        *(name for name in names if name not in inside),
        replace(whole, kind="other" if kind == "demonym" else kind),
    ]


def may_hold_names(sentence: str) -> bool:
    """Whether the name finder is worth asking. It can tell little of one word alone."""
    if " " not in sentence:
        return False
    return any(
        is_capitalised(word) and word.lower() not in STOP_WORDS for word in re.findall(r"\w+", sentence)
    )


def tidy_date(text: str) -> str:
    return " ".join(re.sub(r",|(?<=\d)\.(?= )", " ", text).split())


def is_capitalised(word: str) -> bool:
    """Scripts without case count too: in English text, a word in one is a name."""
    return word != word.lower() or (word[0].isalpha() and word.lower() == word.upper())


def _overlap(word: _Word, name: NameSpan) -> bool:
    return word.start < name.end and name.start < word.end


def _words(sentence: str, tagged: Sequence[Tagged]) -> Iterator[_Word]:
    """The words that may be in a name."""
    tokens = word_tokens(sentence)
    for index, token in enumerate(tokens):
        start = token.start
        # "London-based" and "German-born" start with a name.
        text = re.sub(r"(?<=\w)-(?:[a-z]+ed|born|speaking|language|led|run|era)$", "", token.text)
        tag = next((tag for tag in tagged if start <= tag.start < start + len(text)), None)
        # The first word's capital says nothing, unless the next has one too and no tag says better.
        is_first = index == 0 and (bool(tagged) or len(tokens) < 2 or not is_capitalised(tokens[1].text))
        if tag is None and not _untagged_name(text, is_first=is_first):
            continue
        kind = "place" if token.text.endswith("-based") and tag else _KINDS[tag.label] if tag else None
        yield _Word(start, start + len(text), text, kind, bool(tag and tag.opens))


def _untagged_name(text: str, *, is_first: bool) -> bool:
    words, lower = vocabulary(), text.lower()
    if not is_capitalised(text) or lower in words.honorifics | words.rulers | words.callings:
        return False
    if is_first and "-" in text and text[1:].islower() and not any(map(str.isdigit, text)):
        return False  # "Two-thirds", "Full-time"
    if lower.split("-")[-1] in words.honorifics or (
        lower in STOP_WORDS and not (text.isupper() and len(text) > 1)
    ):
        return False
    return not (is_first and text.istitle() and text.isalpha())


def _continues(run: list[_Word], word: _Word, sentence: str) -> bool:
    last, words = run[-1], vocabulary()
    gap, kind = sentence[last.end : word.start], _kind_of(run)
    if word.text.lower().rstrip(".") in words.name_suffixes and gap in (" ", ", ", ". ", "., "):
        return True
    if gap == " " and _text(run, sentence) in words.demonyms and word.kind in ("person", None):
        return False
    if gap == " ":
        # Two names seldom touch, but a team or a title may precede a person.
        after_a_team = word.opens and kind != "person" and len(run) > 1
        after_a_title = last.kind is None and last.start > 0
        return not (word.kind == "person" and (after_a_team or after_a_title))
    if kind == "person":
        nickname = re.fullmatch(r""" ["“'‘]|["”'’] """, gap)
        return word.kind == "person" and bool(nickname or gap.strip() in words.name_particles)
    if gap in ("'s ", "’s ", "' ", ". ", "-", "–", "/"):
        return (word.kind is not None and not word.opens) or word.text in ("University", "College", "School")
    return gap in (" of ", " of the ") and last.text.lower() in words.organization_nouns


def _kind_of(run: list[_Word]) -> Kind:
    votes = Counter(word.kind for word in run if word.kind)
    return votes.most_common(1)[0][0] if votes else "other"


def _text(run: list[_Word], sentence: str) -> str:
    return sentence[run[0].start : run[-1].end]


def _named(run: list[_Word], sentence: str) -> Iterator[NameSpan]:
    words = vocabulary()
    while len(run) > 1 and (
        run[0].text.lower() in (*ARTICLES, "of", "and")
        or (run[0].text in ("Fellow", "Member") and run[1].text == "of")
        or (run[0].start == 0 and run[0].text.lower() in words.doubts)
        or (_kind_of(run) == "person" and run[0].text.lower().split("-")[-1] in words.honorifics)
    ):
        run = run[1:]
    while len(run) > 1 and _kind_of(run) == "person" and _HONOURS.fullmatch(run[-1].text):
        run = run[:-1]
    while run and run[-1].text.islower():
        run = run[:-1]
    if not run or not any(is_capitalised(word.text) for word in run):
        return
    if all(word.lower() in words.times or word.isdigit() for word in _text(run, sentence).split()):
        return
    if _text(run, sentence).lower() in words.not_callings | words.personal_nouns | {"fellow"}:
        return
    before = sentence[: run[0].start].split()[-1:]
    if (
        len(run) == 1
        and len(run[0].text) == 1
        and before
        and before[0].isalpha()
        and before[0] not in STOP_WORDS
    ):
        return  # "hepatitis B"
    end = run[-1].end
    if number := re.match(r" \d{1,3}\b(?![.,]\d|%| [a-z]+s\b)", sentence[end:]):
        end += number.end() if _kind_of(run) in ("other", "organization") else 0  # "Apollo 11"
    last = run[-1].text.lower()
    if is_abbreviation(last) and last in words.name_suffixes and sentence.startswith(".", end):
        end += 1
    name = NameSpan(run[0].start, end, sentence[run[0].start : end], _kind_of(run))
    yield replace(name, kind=_settled_kind(name, run))


def _settled_kind(name: NameSpan, run: list[_Word]) -> Kind:
    words = vocabulary()
    parts = re.split(r"[-–/ ]", name.text)
    is_double = (
        len(parts) == 2 and (parts[1] in words.demonyms or parts[1] == "Jewish") and name.kind == "other"
    )
    if (name.text in words.demonyms and name.text not in words.countries) or (
        is_double and set(parts) & words.demonyms
    ):
        return "demonym"
    institution = {"university", "college", "school", "academy", "institute", "inc", "ltd", "company"}
    if len(run) > 1 and any(word.text.lower() in institution for word in run):
        return "organization"
    return name.kind
