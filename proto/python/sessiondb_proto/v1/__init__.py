# Generated from the proto files by `make generate`. DO NOT EDIT.

from . import backups_pb2
from . import compaction_pb2
from . import context_pb2
from . import costs_pb2
from . import critic_pb2
from . import erasure_pb2
from . import feed_pb2
from . import forks_pb2
from . import goals_pb2
from . import imports_pb2
from . import items_pb2
from . import leases_pb2
from . import lessons_pb2
from . import live_pb2
from . import rules_pb2
from . import savings_pb2
from . import search_pb2
from . import sessions_pb2
from . import settings_pb2
from . import snapshots_pb2
from . import steps_pb2
from . import store_pb2
from . import tasks_pb2
from . import timeline_pb2
from . import tokens_pb2
from . import tool_calls_pb2
from . import tracker_pb2
from . import transcripts_pb2
from . import values_pb2

SERVICES = (
    backups_pb2.DESCRIPTOR.services_by_name["BackupService"],
    compaction_pb2.DESCRIPTOR.services_by_name["CompactionService"],
    context_pb2.DESCRIPTOR.services_by_name["ContextService"],
    costs_pb2.DESCRIPTOR.services_by_name["CostService"],
    critic_pb2.DESCRIPTOR.services_by_name["CriticService"],
    erasure_pb2.DESCRIPTOR.services_by_name["ErasureService"],
    feed_pb2.DESCRIPTOR.services_by_name["FeedService"],
    forks_pb2.DESCRIPTOR.services_by_name["ForkService"],
    goals_pb2.DESCRIPTOR.services_by_name["GoalService"],
    imports_pb2.DESCRIPTOR.services_by_name["ImportService"],
    items_pb2.DESCRIPTOR.services_by_name["ItemService"],
    leases_pb2.DESCRIPTOR.services_by_name["LeaseService"],
    lessons_pb2.DESCRIPTOR.services_by_name["LessonService"],
    live_pb2.DESCRIPTOR.services_by_name["LiveService"],
    rules_pb2.DESCRIPTOR.services_by_name["RuleService"],
    savings_pb2.DESCRIPTOR.services_by_name["SavingsService"],
    search_pb2.DESCRIPTOR.services_by_name["SearchService"],
    sessions_pb2.DESCRIPTOR.services_by_name["SessionService"],
    settings_pb2.DESCRIPTOR.services_by_name["SettingsService"],
    snapshots_pb2.DESCRIPTOR.services_by_name["SnapshotService"],
    steps_pb2.DESCRIPTOR.services_by_name["StepService"],
    store_pb2.DESCRIPTOR.services_by_name["StoreService"],
    tasks_pb2.DESCRIPTOR.services_by_name["TaskService"],
    timeline_pb2.DESCRIPTOR.services_by_name["TimelineService"],
    tokens_pb2.DESCRIPTOR.services_by_name["TokenService"],
    tool_calls_pb2.DESCRIPTOR.services_by_name["ToolCallService"],
    tracker_pb2.DESCRIPTOR.services_by_name["TrackerService"],
    transcripts_pb2.DESCRIPTOR.services_by_name["TranscriptService"],
    values_pb2.DESCRIPTOR.services_by_name["ValueService"],
)
