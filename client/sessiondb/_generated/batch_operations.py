# Generated from the proto files by `make generate`. DO NOT EDIT.
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, TypeVar

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_proto.v1 import critic_pb2, feed_pb2, forks_pb2, live_pb2, sessions_pb2, store_pb2, tasks_pb2, transcripts_pb2, values_pb2

from .. import types
from .._requests import UNCHANGED, build_request, build_update
from .._deferred import Deferred

R = TypeVar("R", bound=Message)


class BatchOperations(ABC):
    @abstractmethod
    def _call(self, request: Message, response_type: type[R]) -> Deferred[R]: ...

    def set_critic(
        self,
        session_id: str,
        critic: types.SessionCritic | Mapping[str, Any] | None,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Session]:
        """Replaces the critic, or clears it if none is given. The feed gets session_updated.
        Clearing the critic empties its queue; disabling it does not.
        Fails with NOT_FOUND, or ABORTED for a stale expected_revision.

        Args:
            expected_revision: Write only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.SetCriticRequest,
            session_id=session_id,
            critic=critic,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def push_critic_feedback(
        self,
        session_id: str,
        feedback: str,
        *,
        trigger: str | None = None,
        round: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.PendingCriticFeedback]:
        """Adds feedback to the end of the queue. The feed gets feedback_pushed.
        Fails with NOT_FOUND, INVALID_ARGUMENT for blank text, FAILED_PRECONDITION if the session has
        no critic, RESOURCE_EXHAUSTED if 64 entries are waiting.

        Args:
            feedback: Trimmed, and cut to 4,000 bytes.
            trigger: What set off the review, such as `plan_proposed`.
            round: Which review of that trigger this was.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.PushCriticFeedbackRequest,
            session_id=session_id,
            feedback=feedback,
            trigger=trigger,
            round=round,
            request_id=request_id,
        )
        return self._call(request, types.PendingCriticFeedback)

    def take_pending_critic_feedback(
        self,
        session_id: str,
        *,
        wait_seconds: float | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.PendingCriticFeedback]:
        """Removes and returns the oldest feedback. No two takers get the same entry.
        The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
        Fails with NOT_FOUND, also if the session is deleted during the wait.

        Args:
            wait_seconds: How long to wait for an entry if the queue is empty. Waiting holds no
                lock.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.TakePendingCriticFeedbackRequest,
            session_id=session_id,
            wait_seconds=wait_seconds,
            request_id=request_id,
        )
        return self._call(request, types.PendingCriticFeedback)

    def read_events(
        self,
        *,
        cursor: str | None = None,
        consumer: str | None = None,
        from_oldest: bool | None = None,
        kinds: Iterable[Literal["tasks_saved", "session_created", "session_updated", "session_deleted", "messages_appended", "message_popped", "messages_cleared", "messages_rewritten", "feedback_pushed", "feedback_taken", "value_put", "value_deleted", "messages_compacted", "snapshot_saved", "lessons_changed", "timeline_extended", "usage_recorded", "budget_set", "budget_exceeded", "tool_call_recorded", "savings_recorded", "tracker_changed", "live_state_changed", "live_settings_changed"] | int] | None = None,
        session_id: str | None = None,
        wait_seconds: float | None = None,
        page_size: int | None = None,
    ) -> Deferred[types.EventPage]:
        """Returns the next page of events, waiting for one if asked. Pass its cursor to the next call.
        Fails with OUT_OF_RANGE if events after the cursor have been trimmed.

        Args:
            cursor: Begin after this cursor.
            consumer: Begin after what this consumer has acknowledged.
            from_oldest: Begin with the oldest event still kept.
            kinds: By default every kind.
            session_id: By default every session.
            wait_seconds: How long to wait if no event matches yet.
            page_size: The most items that one page holds, up to 1,000.
        """
        request = build_request(
            feed_pb2.ReadEventsRequest,
            cursor=cursor,
            consumer=consumer,
            from_oldest=from_oldest,
            kinds=kinds,
            session_id=session_id,
            wait_seconds=wait_seconds,
            page_size=page_size,
        )
        return self._call(request, types.EventPage)

    def create_consumer(
        self,
        name: str,
        *,
        from_oldest: bool | None = None,
        exist_ok: bool | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Consumer]:
        """Creates a named cursor that the store keeps. Fails with ALREADY_EXISTS for a used name.

        Args:
            from_oldest: Begin with the oldest event still kept, not with the next change.
            exist_ok: If the name is in use, return that consumer unchanged.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            feed_pb2.CreateConsumerRequest,
            name=name,
            from_oldest=from_oldest,
            exist_ok=exist_ok,
            request_id=request_id,
        )
        return self._call(request, types.Consumer)

    def get_consumer(
        self,
        name: str,
    ) -> Deferred[types.Consumer]:
        """Returns a consumer. Fails with NOT_FOUND.
        """
        request = build_request(
            feed_pb2.GetConsumerRequest,
            name=name,
        )
        return self._call(request, types.Consumer)

    def list_consumers(
        self,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Deferred[types.ListConsumersResponse]:
        """Lists consumers by name.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            feed_pb2.ListConsumersRequest,
            page_size=page_size,
            page_token=page_token,
        )
        return self._call(request, types.ListConsumersResponse)

    def acknowledge_events(
        self,
        name: str,
        cursor: str,
        expected_cursor: str,
        *,
        request_id: str | None = None,
    ) -> Deferred[types.Consumer]:
        """Moves a consumer's cursor forward, if it is still where you last saw it.
        In one Batch with your own writes, those writes happen exactly once for each event.
        Fails with NOT_FOUND, or ABORTED if the consumer is not at expected_cursor.

        Args:
            cursor: The cursor of the last event or page that you have dealt with.
            expected_cursor: The consumer's cursor when you read those events.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            feed_pb2.AcknowledgeEventsRequest,
            name=name,
            cursor=cursor,
            expected_cursor=expected_cursor,
            request_id=request_id,
        )
        return self._call(request, types.Consumer)

    def delete_consumer(
        self,
        name: str,
        *,
        request_id: str | None = None,
    ) -> Deferred[types.DeleteConsumerResponse]:
        """Deletes a consumer, so that trimming no longer waits for it. An unknown name succeeds.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            feed_pb2.DeleteConsumerRequest,
            name=name,
            request_id=request_id,
        )
        return self._call(request, types.DeleteConsumerResponse)

    def fork_from_message(
        self,
        session_id: str,
        message_id: str,
        *,
        title: str | None = None,
        reason: str | None = None,
        fork_id: str | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Session]:
        """Creates a session that holds the parent's live view up to and including a message, or its log
        if the message has left the live view. No message is copied, and the two are independent.
        The fork takes the parent's owner, labels, project, prompt override, compaction mode, current
        tasks, and the settings of an enabled critic.
        The feed gets session_created, and tasks_saved if there were tasks to copy.
        Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used fork_id.

        Args:
            session_id: The parent.
            message_id: The last message that the fork shares.
            title: By default `Fork: ` and the start of that message.
            fork_id: Your own id for the new session. By default 16 random hex digits.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            forks_pb2.ForkFromMessageRequest,
            session_id=session_id,
            message_id=message_id,
            title=title,
            reason=reason,
            fork_id=fork_id,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def update_live_state(
        self,
        session_id: str,
        *,
        source: str | None = UNCHANGED,
        slug: str | None = UNCHANGED,
        activity: str | None = UNCHANGED,
        context_tokens: int | None = UNCHANGED,
        output_tokens: int | None = UNCHANGED,
        token_estimated: bool | None = UNCHANGED,
        max_context_tokens: int | None = UNCHANGED,
        model: str | None = UNCHANGED,
        working_dir: str | None = UNCHANGED,
        branch: str | None = UNCHANGED,
        current_tool: str | None = UNCHANGED,
        message_count_delta: int | None = UNCHANGED,
        tool_call_count_delta: int | None = UNCHANGED,
        compaction_count_delta: int | None = UNCHANGED,
        started_at: datetime | Timestamp | str | None = UNCHANGED,
        last_activity_at: datetime | Timestamp | str | None = UNCHANGED,
        subagents: Iterable[types.SubagentUpdate | Mapping[str, Any]] | None = UNCHANGED,
        reset: bool | None = UNCHANGED,
        terminal: bool | None = UNCHANGED,
        end_reason: str | None = UNCHANGED,
        ended_at: datetime | Timestamp | str | None = UNCHANGED,
        request_id: str | None = None,
    ) -> Deferred[types.LiveState]:
        """Merges a report into a session's live state. A report with no fields is a heartbeat.
        It creates a session that does not exist, and resumes one that has ended unless it sets
        terminal. It moves neither the session's revision nor the transcript's.
        The feed gets live_state_changed for each transition, or one if there is none.
        Fails with ALREADY_EXISTS if the session is monitored under another source, INVALID_ARGUMENT
        for a count that is negative or overflows.

        Args:
            source: The agent's toolchain, such as `claude`. The first update fixes it; later ones
                may omit it.
            activity: `idle`, `working`, `waiting` or a word of your own. It never ends a session:
                terminal does. A session begins, and resumes, as `idle` by default.
            output_tokens: A total, not a delta.
            max_context_tokens: 0 or less means that it is not known.
            started_at: The earliest that is reported is kept.
            last_activity_at: The latest that is reported is kept.
            subagents: Merged by id. Those that are left out stay as they are.
            reset: The deltas replace the three counts, and these subagents the stored ones.
            terminal: The session has ended. If it already had, the fields are merged and there is
                no transition.
            end_reason: With terminal, a short label for the lifecycle event, such as `exit`. The
                feed keeps it.
            ended_at: With terminal, when it ended. By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_update(
            live_pb2.UpdateLiveStateRequest,
            session_id=session_id,
            source=source,
            slug=slug,
            activity=activity,
            context_tokens=context_tokens,
            output_tokens=output_tokens,
            token_estimated=token_estimated,
            max_context_tokens=max_context_tokens,
            model=model,
            working_dir=working_dir,
            branch=branch,
            current_tool=current_tool,
            message_count_delta=message_count_delta,
            tool_call_count_delta=tool_call_count_delta,
            compaction_count_delta=compaction_count_delta,
            started_at=started_at,
            last_activity_at=last_activity_at,
            subagents=subagents,
            reset=reset,
            terminal=terminal,
            end_reason=end_reason,
            ended_at=ended_at,
            request_id=request_id,
        )
        return self._call(request, types.LiveState)

    def get_live_state(
        self,
        session_id: str,
        *,
        redact: types.RedactionPolicy | Mapping[str, Any] | None = None,
    ) -> Deferred[types.LiveState]:
        """Returns a session's live state. One that has been silent past the stale threshold is given as
        terminal and stale, whether or not a sweep has run.
        Fails with NOT_FOUND if the session has never been reported, or has been removed.

        Args:
            redact: What to blank, besides what the server does.
        """
        request = build_request(
            live_pb2.GetLiveStateRequest,
            session_id=session_id,
            redact=redact,
        )
        return self._call(request, types.LiveState)

    def list_live_states(
        self,
        *,
        source: str | None = None,
        redact: types.RedactionPolicy | Mapping[str, Any] | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Deferred[types.ListLiveStatesResponse]:
        """Lists live states by source, then id, each as GetLiveState gives it. A session that has ended
        is listed until a sweep removes it.
        Fails with PERMISSION_DENIED for a filter on a field that the server redacts.

        Args:
            source: By default every source.
            redact: What to blank, besides what the server does.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            live_pb2.ListLiveStatesRequest,
            source=source,
            redact=redact,
            page_size=page_size,
            page_token=page_token,
        )
        return self._call(request, types.ListLiveStatesResponse)

    def read_live_changes(
        self,
        *,
        cursor: str | None = None,
        redact: types.RedactionPolicy | Mapping[str, Any] | None = None,
        wait_seconds: float | None = None,
        page_size: int | None = None,
    ) -> Deferred[types.LiveChanges]:
        """Returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
        cursor to the next call.
        Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.

        Args:
            cursor: Go on after the page that had this cursor. By default begin with a snapshot.
            redact: What to blank, besides what the server does.
            wait_seconds: How long to wait if nothing has changed yet.
            page_size: The most items that one page holds, up to 1,000.
        """
        request = build_request(
            live_pb2.ReadLiveChangesRequest,
            cursor=cursor,
            redact=redact,
            wait_seconds=wait_seconds,
            page_size=page_size,
        )
        return self._call(request, types.LiveChanges)

    def sweep_live_states(
        self,
        *,
        request_id: str | None = None,
    ) -> Deferred[types.SweepLiveStatesResponse]:
        """Ends the sessions that are stale, then removes those whose retention was over, oldest first and
        up to 200 in all. The feed gets live_state_changed for each. A server does this on a timer.
        Removal deletes nothing: a later update goes on from the last state.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            live_pb2.SweepLiveStatesRequest,
            request_id=request_id,
        )
        return self._call(request, types.SweepLiveStatesResponse)

    def get_live_settings(
        self,
    ) -> Deferred[types.LiveSettings]:
        """Returns the namespace's lifecycle settings.
        """
        request = build_request(
            live_pb2.GetLiveSettingsRequest,
        )
        return self._call(request, types.LiveSettings)

    def update_live_settings(
        self,
        *,
        stale_threshold_seconds: float | None = UNCHANGED,
        completion_retention_seconds: float | None = UNCHANGED,
        sweep_interval_seconds: float | None = UNCHANGED,
        request_id: str | None = None,
    ) -> Deferred[types.LiveSettings]:
        """Changes the named settings, for every process that uses the namespace. Clearing one restores
        its default. The feed gets live_settings_changed, unless nothing changed.
        Fails with INVALID_ARGUMENT for a negative number, or a sweep interval of 0.

        Args:
            stale_threshold_seconds: A session that is silent for longer than this is stale. 0 means
                never.
            completion_retention_seconds: How long an ended session stays listed. 0 means until the
                next sweep.
            sweep_interval_seconds: How often a server sweeps.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_update(
            live_pb2.UpdateLiveSettingsRequest,
            stale_threshold_seconds=stale_threshold_seconds,
            completion_retention_seconds=completion_retention_seconds,
            sweep_interval_seconds=sweep_interval_seconds,
            request_id=request_id,
        )
        return self._call(request, types.LiveSettings)

    def create_session(
        self,
        *,
        session_id: str | None = None,
        title: str | None = None,
        kind: str | None = None,
        hidden: bool | None = None,
        owner: str | None = None,
        labels: Mapping[str, str] | None = None,
        spawned_by: str | None = None,
        project_id: str | None = None,
        created_at: datetime | Timestamp | str | None = None,
        exist_ok: bool | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Session]:
        """Creates an empty session. The feed gets session_created.
        Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
        INVALID_ARGUMENT for the kind `main`.

        Args:
            session_id: Your own id, trimmed. By default 16 random hex digits.
            kind: Free text such as `subagent`. Empty for an ordinary chat.
            hidden: Leave the session out of lists that do not ask for hidden ones.
            owner: The user or application that the session belongs to.
            spawned_by: The session that started this subagent.
            created_at: For a session that began elsewhere. By default now.
            exist_ok: If the id is in use, return that session unchanged.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            sessions_pb2.CreateSessionRequest,
            session_id=session_id,
            title=title,
            kind=kind,
            hidden=hidden,
            owner=owner,
            labels=labels,
            spawned_by=spawned_by,
            project_id=project_id,
            created_at=created_at,
            exist_ok=exist_ok,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def get_session(
        self,
        session_id: str,
    ) -> Deferred[types.Session]:
        """Returns a session, hidden or not. Fails with NOT_FOUND.
        """
        request = build_request(
            sessions_pb2.GetSessionRequest,
            session_id=session_id,
        )
        return self._call(request, types.Session)

    def update_session(
        self,
        session_id: str,
        *,
        title: str | None = UNCHANGED,
        owner: str | None = UNCHANGED,
        labels: Mapping[str, str] | None = UNCHANGED,
        hidden: bool | None = UNCHANGED,
        project_id: str | None = UNCHANGED,
        prompt_override: str | None = UNCHANGED,
        last_compaction_mode: str | None = UNCHANGED,
        upstream_session_id: str | None = UNCHANGED,
        pinned: bool | None = UNCHANGED,
        archived: bool | None = UNCHANGED,
        updated_at: datetime | Timestamp | str | None = UNCHANGED,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Session]:
        """Changes the named fields and no others. The feed gets session_updated.
        An update that leaves every field as it was writes nothing.
        Fails with NOT_FOUND, or ABORTED for a stale expected_revision.

        Args:
            title: Trimmed.
            labels: Replaces all the labels.
            prompt_override: Stored as given.
            pinned: Pinning stamps the time, again if repeated, and takes the session out of the
                archive.
            archived: Archiving stamps the time, again if repeated, and unpins the session.
            updated_at: Stored in place of now, even if it is earlier. Cleared, it means now.
            expected_revision: Write only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_update(
            sessions_pb2.UpdateSessionRequest,
            session_id=session_id,
            title=title,
            owner=owner,
            labels=labels,
            hidden=hidden,
            project_id=project_id,
            prompt_override=prompt_override,
            last_compaction_mode=last_compaction_mode,
            upstream_session_id=upstream_session_id,
            pinned=pinned,
            archived=archived,
            updated_at=updated_at,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def delete_session(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.DeleteSessionResponse]:
        """Deletes a session with all that it holds, and the sessions that it spawned. Its forks survive.
        The feed gets session_deleted for each. An unknown id succeeds and deletes nothing.
        Fails with ABORTED for a stale expected_revision.

        Args:
            expected_revision: Delete only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            sessions_pb2.DeleteSessionRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.DeleteSessionResponse)

    def list_sessions(
        self,
        *,
        include_hidden: bool | None = None,
        kind: str | None = None,
        owner: str | None = None,
        labels: Mapping[str, str] | None = None,
        spawned_by: str | None = None,
        project_id: str | None = None,
        parent_session_id: str | None = None,
        pinned: bool | None = None,
        archived: bool | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Deferred[types.ListSessionsResponse]:
        """Lists the sessions that match every filter, most recently updated first.
        Ties go to the newer session, then the lower id. A session that is updated while you page
        moves to the front, so later pages do not show it.

        Args:
            kind: The empty string selects ordinary chats.
            labels: Each of these labels must be present with this value.
            parent_session_id: Selects the direct forks of this session.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            sessions_pb2.ListSessionsRequest,
            include_hidden=include_hidden,
            kind=kind,
            owner=owner,
            labels=labels,
            spawned_by=spawned_by,
            project_id=project_id,
            parent_session_id=parent_session_id,
            pinned=pinned,
            archived=archived,
            page_size=page_size,
            page_token=page_token,
        )
        return self._call(request, types.ListSessionsResponse)

    def get_stats(
        self,
    ) -> Deferred[types.Stats]:
        """Returns counts that are kept as writes happen, so it costs the same on a store of any size.
        """
        request = build_request(
            store_pb2.GetStatsRequest,
        )
        return self._call(request, types.Stats)

    def reclaim(
        self,
        *,
        request_id: str | None = None,
    ) -> Deferred[types.ReclaimResponse]:
        """Does one bounded step of clean-up: deleted data, expired values, old events and request ids.
        A store that is being written does this by itself.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            store_pb2.ReclaimRequest,
            request_id=request_id,
        )
        return self._call(request, types.ReclaimResponse)

    def save_tasks(
        self,
        session_id: str,
        tasks: types.SessionTasks | Mapping[str, Any],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.SessionTasks]:
        """Normalises and replaces the plan, contract and tasks, and returns what was stored.
        It stamps no times. The feed gets tasks_saved with the stored value, on every call.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT for an unknown
        status or type, a blank or repeated id, or a JSON field that does not parse.

        Args:
            expected_revision: Write only if the tasks' revision is this. 0 means never saved.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.SaveTasksRequest,
            session_id=session_id,
            tasks=tasks,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def get_tasks(
        self,
        session_id: str,
    ) -> Deferred[types.SessionTasks]:
        """Returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
        """
        request = build_request(
            tasks_pb2.GetTasksRequest,
            session_id=session_id,
        )
        return self._call(request, types.SessionTasks)

    def append_messages(
        self,
        session_id: str,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.AppendMessagesResponse]:
        """Adds messages to the end of a session, in order, all or none.
        Each gets the next sequence number; the feed gets one messages_appended for them all.
        A message whose id the session already holds is not stored again. If pop or clear took it off
        the end of the live view, it returns there.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, or ALREADY_EXISTS if a repeated
        id comes with another role, content, tool field or payload.

        Args:
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            transcripts_pb2.AppendMessagesRequest,
            session_id=session_id,
            messages=messages,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.AppendMessagesResponse)

    def list_messages(
        self,
        session_id: str,
        *,
        view: Literal["live", "log"] | int | None = None,
        after_seq: int | None = None,
        before_seq: int | None = None,
        offset: int | None = None,
        last: int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Deferred[types.ListMessagesResponse]:
        """Lists messages oldest first, exactly as stored. The range is fixed by the first page.
        Fails with NOT_FOUND, or ABORTED if the messages of an earlier page have since left the view.

        Args:
            view: By default the live view.
            after_seq: Only messages after this sequence number.
            before_seq: Only messages before this sequence number.
            offset: Skip this many from the start of that range.
            last: Of what remains, only the newest N. 0 gives none.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            transcripts_pb2.ListMessagesRequest,
            session_id=session_id,
            view=view,
            after_seq=after_seq,
            before_seq=before_seq,
            offset=offset,
            last=last,
            page_size=page_size,
            page_token=page_token,
        )
        return self._call(request, types.ListMessagesResponse)

    def pop_message(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Message]:
        """Takes the last message off the live view and returns it. The log and forks keep it.
        The feed gets message_popped. An empty view gives an empty message and writes nothing.
        Fails with NOT_FOUND, or ABORTED for a stale expected_revision.

        Args:
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            transcripts_pb2.PopMessageRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Message)

    def clear_messages(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.ClearMessagesResponse]:
        """Empties the live view. The log and forks keep the messages. The feed gets messages_cleared.
        Fails with NOT_FOUND, or ABORTED for a stale expected_revision.

        Args:
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            transcripts_pb2.ClearMessagesRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.ClearMessagesResponse)

    def rewrite_messages(
        self,
        session_id: str,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.RewriteMessagesResponse]:
        """Replaces the log and the live view, destroying the old messages that no fork shares.
        Sequence numbers carry on from the old ones. The feed gets messages_rewritten.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a repeated id.

        Args:
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            transcripts_pb2.RewriteMessagesRequest,
            session_id=session_id,
            messages=messages,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.RewriteMessagesResponse)

    def estimate_tokens(
        self,
        messages: Iterable[types.Message | Mapping[str, Any]],
    ) -> Deferred[types.EstimateTokensResponse]:
        """Estimates what messages cost, by the rule that fills in Message.tokens. Stores nothing.
        """
        request = build_request(
            transcripts_pb2.EstimateTokensRequest,
            messages=messages,
        )
        return self._call(request, types.EstimateTokensResponse)

    def get_value(
        self,
        key: Iterable[str],
        *,
        session_id: str | None = None,
        owner: str | None = None,
    ) -> Deferred[types.Value]:
        """Returns one value. Fails with NOT_FOUND if it is absent or has expired.
        """
        request = build_request(
            values_pb2.GetValueRequest,
            key=key,
            session_id=session_id,
            owner=owner,
        )
        return self._call(request, types.Value)

    def put_value(
        self,
        key: Iterable[str],
        data: bytes | str,
        *,
        format: str | None = None,
        ttl_seconds: float | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Value]:
        """Stores a value and returns it without its data. The feed gets value_put.
        With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.

        Args:
            format: Names the encoding of the data.
            ttl_seconds: How long the value lives. By default for ever.
            expected_revision: Write only if the value's revision is this. 0 means only if it is
                absent.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            values_pb2.PutValueRequest,
            key=key,
            data=data,
            format=format,
            ttl_seconds=ttl_seconds,
            session_id=session_id,
            owner=owner,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Value)

    def renew_value(
        self,
        key: Iterable[str],
        *,
        ttl_seconds: float | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.Value]:
        """Restarts a value's time to live, and returns it without its data. The feed gets value_put.
        Fails with NOT_FOUND if it is absent or has expired.

        Args:
            ttl_seconds: By default the time to live that the value was last given.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            values_pb2.RenewValueRequest,
            key=key,
            ttl_seconds=ttl_seconds,
            session_id=session_id,
            owner=owner,
            request_id=request_id,
        )
        return self._call(request, types.Value)

    def delete_value(
        self,
        key: Iterable[str],
        *,
        session_id: str | None = None,
        owner: str | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.DeleteValuesResponse]:
        """Deletes one value; an absent key succeeds. The feed gets value_deleted.
        Fails with ABORTED for a stale expected_revision.

        Args:
            expected_revision: Delete only if the value's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            values_pb2.DeleteValueRequest,
            key=key,
            session_id=session_id,
            owner=owner,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.DeleteValuesResponse)

    def list_values(
        self,
        *,
        prefix: Iterable[str] | None = None,
        starts_with: str | None = None,
        after: Iterable[str] | None = None,
        before: Iterable[str] | None = None,
        reverse: bool | None = None,
        keys_only: bool | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Deferred[types.ListValuesResponse]:
        """Lists values in key order, or in reverse.

        Args:
            prefix: Whole leading parts of the key: `a` matches (a) and (a, b), but not (ab).
            starts_with: The text that the part after the prefix starts with: `a` matches (a) and
                (ab).
            after: Only keys greater than this.
            before: Only keys less than this.
            keys_only: Leave the data out.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            values_pb2.ListValuesRequest,
            prefix=prefix,
            starts_with=starts_with,
            after=after,
            before=before,
            reverse=reverse,
            keys_only=keys_only,
            session_id=session_id,
            owner=owner,
            page_size=page_size,
            page_token=page_token,
        )
        return self._call(request, types.ListValuesResponse)

    def delete_values(
        self,
        prefix: Iterable[str],
        *,
        starts_with: str | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        request_id: str | None = None,
    ) -> Deferred[types.DeleteValuesResponse]:
        """Deletes every value under a prefix, all or none. The feed gets value_deleted for each.

        Args:
            prefix: Whole leading parts of the key. No parts at all match every key.
            starts_with: The text that the part after the prefix starts with.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            values_pb2.DeleteValuesRequest,
            prefix=prefix,
            starts_with=starts_with,
            session_id=session_id,
            owner=owner,
            request_id=request_id,
        )
        return self._call(request, types.DeleteValuesResponse)
