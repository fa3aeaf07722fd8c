"""The intent of a question that no pattern matches.

A question and each of a property's wordings are boiled down to a gist (`canonical_form`), and two gists must
agree in every word (`matching`). The local model settles what the word lists don't know (`embeddings`).
`templates` compares a question with people's templates in the same way.
"""

from livingkb_answer.paraphrase.reader import Guess, Paraphrases

__all__ = ["Guess", "Paraphrases"]
