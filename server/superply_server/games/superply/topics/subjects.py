"""A science board and a language-arts board, written as any teacher's own board is."""

from dataclasses import replace

from superply_server.games.superply.own_boards import OwnBoard, OwnCard, own_topic


def _words(*lines: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(line.split()) for line in lines)


def _cards(answers: dict[str, str]) -> tuple[OwnCard, ...]:
    return tuple(OwnCard(text=text, answers=tuple(listed.split())) for text, listed in answers.items())


PLANETS_BOARD = OwnBoard(
    title="Science: the planets",
    corner="Start at",
    row_headers=("Earth", "Mars", "Jupiter", "Saturn"),
    col_headers=("2 toward the Sun", "1 toward the Sun", "1 away from the Sun", "2 away from the Sun"),
    cells=_words(
        "Mercury Venus   Mars    Jupiter",
        "Venus   Earth   Jupiter Saturn",
        "Earth   Mars    Saturn  Uranus",
        "Mars    Jupiter Uranus  Neptune",
    ),
    cards=_cards(
        {
            "Find a planet with a rocky surface.": "Mercury Venus Earth Mars",
            "Find a planet with no moon.": "Mercury Venus",
            "Find a planet with just one or two moons.": "Earth Mars",
            "Find a planet that is smaller than Earth.": "Mercury Venus Mars",
            "Find a planet that is larger than Neptune and Uranus.": "Jupiter Saturn",
            "Find a planet next to the asteroid belt.": "Mars Jupiter",
            "Find a planet whose orbit is next to Earth's.": "Venus Mars",
            "Find a planet that was discovered with a telescope.": "Uranus Neptune",
            "Find a planet whose year is shorter than Earth's.": "Mercury Venus",
            "Find a planet farther from the Sun than Jupiter.": "Saturn Uranus Neptune",
        }
    ),
)

WORD_ENDINGS_BOARD = OwnBoard(
    title="Language arts: word endings",
    corner="+",
    row_headers=("wrap", "bake", "copy", "play", "wash", "plan"),
    col_headers=("-s or -es", "-ed", "-ing", "-er", "re- and -ed", "re- and -ing"),
    cells=_words(
        "wraps  wrapped wrapping wrapper rewrapped rewrapping",
        "bakes  baked   baking   baker   rebaked   rebaking",
        "copies copied  copying  copier  recopied  recopying",
        "plays  played  playing  player  replayed  replaying",
        "washes washed  washing  washer  rewashed  rewashing",
        "plans  planned planning planner replanned replanning",
    ),
    cards=_cards(
        {
            "Find a word made by doubling the final consonant.": (
                "wrapped wrapping wrapper rewrapped rewrapping planned planning planner replanned replanning"
            ),
            "Find a word made by changing y to i.": "copies copied copier recopied",
            "Find a word that still has its y.": (
                "copying recopying plays played playing player replayed replaying"
            ),
            "Find a word made by dropping an e before -ing.": "baking rebaking",
            "Find a word whose last two letters are ES.": "bakes copies washes",
            "Find a verb in the past tense.": (
                "wrapped baked copied played washed planned "
                "rewrapped rebaked recopied replayed rewashed replanned"
            ),
            "Find a word that can mean “one who does it”.": "wrapper baker copier player washer planner",
            "Find a word with just one syllable.": (
                "wraps wrapped bakes baked plays played washed plans planned"
            ),
            "Find a word with exactly three syllables.": (
                "copying copier recopied rewrapping rebaking replaying rewashing replanning"
            ),
        }
    ),
)

PLANETS = replace(
    own_topic(PLANETS_BOARD),
    id="science-planets",
    ask="Start at the row's planet, and count planets as the column says.",
    size=5,
    largest=8,
)
WORD_ENDINGS = replace(
    own_topic(WORD_ENDINGS_BOARD),
    id="language-word-endings",
    ask="Spell the row's word with the column's parts added.",
    size=6,
    largest=8,
)
