"""Help for the words on the cards."""

import re
from functools import lru_cache

from superply_server.games.superply.topic import Topic

_TERMS = {
    "contains": "Has it as one of its digits. 125 contains a 1, a 2 and a 5.",
    "digit": "One of 0 to 9. The digits of 47 are 4 and 7.",
    "even": "Ends in 0, 2, 4, 6 or 8.",
    "odd": "Ends in 1, 3, 5, 7 or 9.",
    "prime": "Has exactly two factors: 1 and itself. 1 is not prime.",
    "square number": "A whole number times itself, like 10 × 10 = 100. 1 is a square too.",
    "multiple": "Count by a number to get its multiples. For 5: 5, 10, 15, 20 and so on.",
    "factor": "Divides a number with nothing left over. The factors of 10 are 1, 2, 5 and 10.",
    "sum": "What you get when you add.",
    "difference": "What is left when you take away.",
    "product": "What you get when you multiply.",
    "quotient": "What you get when you divide. In 17 ÷ 5 = 3 R 2, it is 3.",
    "remainder": "What is left over after dividing. In 17 ÷ 5 = 3 R 2, it is 2.",
    "ones place": "In 352, the 2 is in the ones place.",
    "tens place": "In 352, the 5 is in the tens place.",
    "hundreds place": "In 352, the 3 is in the hundreds place.",
    "thousands place": "In 41,352, the 1 is in the thousands place.",
    "tenths place": "The first place after the point. In 0.725, it holds the 7.",
    "hundredths place": "The second place after the point. In 0.725, it holds the 2.",
    "thousandths place": "The third place after the point. In 0.725, it holds the 5.",
    "decimal place": "A digit after the point. Drop zeros at the end: 0.30 is 0.3, which has one.",
    "whole number": "One of 0, 1, 2, 3 and so on. 6/3 is the whole number 2.",
    "mixed number": "A whole number and a fraction together, like 1 2/3.",
    "simplest form": "The top and bottom share no factor but 1. For 6/8 it is 3/4.",
    "unit fraction": "A fraction with 1 on top, like 1/2 or 1/9.",
    "denominator": "The bottom number of a fraction.",
    "positive": "Greater than 0. Zero is not positive.",
    "negative": "Less than 0. Zero is not negative.",
    "absolute value": "How far a number is from 0. For both −3 and 3 it is 3.",
    "integer": "A whole number or its opposite, like −2, 0 or 5.",
}


@lru_cache(maxsize=256)
def glossary_for(topic: Topic) -> dict[str, str]:
    """The terms in any of the topic's hints, dealt or not, so that it says nothing about the deck."""
    words = " ".join(hint.text for hint in (*topic.always, *topic.hints))
    terms = {**_TERMS, **topic.terms}
    return {term: meaning for term, meaning in terms.items() if re.search(rf"\b{term}s?\b", words)}
