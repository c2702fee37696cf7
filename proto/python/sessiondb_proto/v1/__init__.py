# Generated from the proto files by `make generate`. DO NOT EDIT.

from . import critic_pb2
from . import feed_pb2
from . import forks_pb2
from . import live_pb2
from . import sessions_pb2
from . import store_pb2
from . import tasks_pb2
from . import transcripts_pb2
from . import values_pb2

SERVICES = (
    critic_pb2.DESCRIPTOR.services_by_name["CriticService"],
    feed_pb2.DESCRIPTOR.services_by_name["FeedService"],
    forks_pb2.DESCRIPTOR.services_by_name["ForkService"],
    live_pb2.DESCRIPTOR.services_by_name["LiveService"],
    sessions_pb2.DESCRIPTOR.services_by_name["SessionService"],
    store_pb2.DESCRIPTOR.services_by_name["StoreService"],
    tasks_pb2.DESCRIPTOR.services_by_name["TaskService"],
    transcripts_pb2.DESCRIPTOR.services_by_name["TranscriptService"],
    values_pb2.DESCRIPTOR.services_by_name["ValueService"],
)
