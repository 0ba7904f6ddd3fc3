"""Every topic, in the order of the authors' list. docs/topics.md shows how to add one."""

from superply_server.games.superply.topic import Topic
from superply_server.games.superply.topics import facts

TOPICS: dict[str, Topic] = {
    topic.id: topic
    for topic in (
        facts.ADDITION,
        facts.SUBTRACTION,
        facts.MULTIPLICATION,
        facts.MULTIPLICATION_12,
        facts.DIVISION,
        facts.ADDITION_SHUFFLED,
        facts.SUBTRACTION_3_DIGIT,
        facts.MULTIPLES_OF_TEN,
    )
}
