"""What a reply says of its plan: the reading, the other readings, or the words that left it without one."""

from collections.abc import Sequence

from livingkb_answer.context import QuestionContext
from livingkb_answer.render.envelopes import envelope, given_up
from livingkb_answer.render.readings import reading_of
from livingkb_answer.render.wording import asked, joined, plain, reply, wording
from livingkb_contracts.queries.answers import Choice, Envelope
from livingkb_contracts.queries.plan import Plan

_WORDS_NAMED = 5


async def with_its_plan(found: Envelope, plan: Plan, context: QuestionContext) -> Envelope:
    named = {entity.id: entity.label for each in context.names.meanings.values() for entity in each.entities}
    reading = await reading_of(plan, context.snapshot, named)
    if context.guessed_noun:
        reading = wording().readings["guessed"].format(reading=reading, noun=context.guessed_noun)
    return found.model_copy(update={"plan": plan, "reading": reading})


async def which_reading(plans: Sequence[Plan], context: QuestionContext) -> Envelope:
    choices = [Choice(reading=await reading_of(plan, context.snapshot), plan=plan) for plan in plans]
    lines = [part for each in choices for part in reply("premise") + asked(each.reading, "reading")]
    return envelope(context, "ambiguous", reply("which_reading") + lines, choices=choices)


def with_unknown_words(
    found: Envelope,
    words: Sequence[str],
    suggestions: list[str],
    context: QuestionContext,
    *,
    is_about_a_table: bool,
) -> Envelope:
    """The specification fixes the words of a missing card, so there the words go in the notes."""
    named = [reply("quoted_word", word=asked(word, "word")) for word in words[:_WORDS_NAMED]]
    said = reply("unknown_words", words=joined(named, "comma", "or")) if words else []
    if is_about_a_table and found.status in ("card_missing", "not_understood"):
        text = reply("opening") + reply("not_understood") + said + given_up(context)
        found = envelope(context, "not_understood", text, entity_id=found.entity_id, related=found.related)
    elif said:
        notes = "\n".join(filter(None, (found.notes_for_user, plain(said).strip())))
        found = found.model_copy(update={"notes_for_user": notes})
    return found.model_copy(update={"unknown_words": list(words), "suggestions": suggestions})
