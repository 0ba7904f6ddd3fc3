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
    row_headers=("hop", "bake", "carry", "play", "wash", "plan", "dance", "copy"),
    col_headers=("-s or -es", "-ed", "-ing", "-er"),
    cells=_words(
        "hops    hopped  hopping  hopper",
        "bakes   baked   baking   baker",
        "carries carried carrying carrier",
        "plays   played  playing  player",
        "washes  washed  washing  washer",
        "plans   planned planning planner",
        "dances  danced  dancing  dancer",
        "copies  copied  copying  copier",
    ),
    cards=_cards(
        {
            "Find a word made by doubling the final consonant.": (
                "hopped hopping hopper planned planning planner"
            ),
            "Find a word made by changing y to i.": "carries carried carrier copies copied copier",
            "Find a word that still has its y.": "carrying copying plays played playing player",
            "Find a word made by dropping an e before -ing.": "baking dancing",
            "Find a word that ends in -es.": "bakes carries washes dances copies",
            "Find a verb in the past tense.": "hopped baked carried played washed planned danced copied",
            "Find a word that can mean “one who does it”.": (
                "hopper baker carrier player washer planner dancer copier"
            ),
            "Find a word with three syllables.": "carrying carrier copying copier",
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
    ask="Spell the row's word with the column's ending.",
    size=6,
    largest=8,
)
