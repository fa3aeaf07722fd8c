"""A question and its answer as one statement."""

import pytest

from livingkb_answer.quote.wording.restatement import restated
from livingkb_models.spacy_pipeline import parsed_words
from livingkb_passages.judge.parse import Parse

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Can I be fired without a reason?", "at will", "You can be fired without a reason."),
        ("Is there a cap on overtime?", "ten hours", "There is a cap on overtime."),
        ("How many sick days can I bank?", "5 days", "You can bank 5 sick days."),
        ("How many weeks of severance do I get?", "12 weeks", "You do get 12 weeks of severance."),
        ("Who signs off on my expenses?", "the treasurer", "The treasurer signs off on your expenses."),
        ("When are salaries reviewed?", "in January,", "Salaries are reviewed in January."),
        ("What's the hotel limit?", "$180", "The hotel limit is $180."),
        ("In which town was she born?", "Avik", "She was born in Avik (town)."),
        ("What do I return when I leave?", "the badge", "You do return the badge when you leave."),
        ("Why is there a travel budget?", "$3,000 a year", None),
        ("Who do managers give notice to?", "Managers must give notice", None),
        ("What if my power goes out?", "leave", None),
        ("Tell me about leave.", "22 days", None),
        ("Where?", "Avik", None),
        ("?", "Avik", None),
    ],
)
def test_the_answer_takes_the_place_of_the_words_that_ask(question, answer, statement):
    assert restated(Parse(question, parsed_words(question)), answer) == statement
