"""What is done for each kind of record when its deadline comes."""

from functools import partial

from superply_server.service.alarms import wake_match
from superply_server.service.classrooms.deleting import PURGE, wake_purge
from superply_server.service.classrooms.floor import wake_floor
from superply_server.service.classrooms.records import FLOOR
from superply_server.service.match_records import MATCH
from superply_server.service.service import Service
from superply_server.service.tournaments.records import TOURNAMENT
from superply_server.service.tournaments.steering import wake_tournament

WAKERS = {
    MATCH.name: wake_match,
    FLOOR.name: wake_floor,
    PURGE.name: wake_purge,
    TOURNAMENT.name: wake_tournament,
}


def start_waking(service: Service) -> None:
    service.store.deadlines.wakers.update({kind: partial(wake, service) for kind, wake in WAKERS.items()})
