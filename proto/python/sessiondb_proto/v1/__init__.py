# Generated from the proto files by `make generate`. DO NOT EDIT.

from . import costs_pb2
from . import critic_pb2
from . import feed_pb2
from . import forks_pb2
from . import goals_pb2
from . import imports_pb2
from . import savings_pb2
from . import sessions_pb2
from . import settings_pb2
from . import store_pb2
from . import tasks_pb2
from . import tool_calls_pb2
from . import tracker_pb2
from . import transcripts_pb2
from . import values_pb2

SERVICES = (
    costs_pb2.DESCRIPTOR.services_by_name["CostService"],
    critic_pb2.DESCRIPTOR.services_by_name["CriticService"],
    feed_pb2.DESCRIPTOR.services_by_name["FeedService"],
    forks_pb2.DESCRIPTOR.services_by_name["ForkService"],
    goals_pb2.DESCRIPTOR.services_by_name["GoalService"],
    imports_pb2.DESCRIPTOR.services_by_name["ImportService"],
    savings_pb2.DESCRIPTOR.services_by_name["SavingsService"],
    sessions_pb2.DESCRIPTOR.services_by_name["SessionService"],
    settings_pb2.DESCRIPTOR.services_by_name["SettingsService"],
    store_pb2.DESCRIPTOR.services_by_name["StoreService"],
    tasks_pb2.DESCRIPTOR.services_by_name["TaskService"],
    tool_calls_pb2.DESCRIPTOR.services_by_name["ToolCallService"],
    tracker_pb2.DESCRIPTOR.services_by_name["TrackerService"],
    transcripts_pb2.DESCRIPTOR.services_by_name["TranscriptService"],
    values_pb2.DESCRIPTOR.services_by_name["ValueService"],
)
