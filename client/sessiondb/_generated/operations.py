# Generated from the proto files by `make generate`. DO NOT EDIT.
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, TypeVar

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_proto.v1 import compaction_pb2, context_pb2, costs_pb2, critic_pb2, erasure_pb2, feed_pb2, forks_pb2, goals_pb2, imports_pb2, items_pb2, leases_pb2, lessons_pb2, live_pb2, rules_pb2, savings_pb2, search_pb2, sessions_pb2, settings_pb2, snapshots_pb2, steps_pb2, store_pb2, tasks_pb2, timeline_pb2, tokens_pb2, tool_calls_pb2, tracker_pb2, transcripts_pb2, values_pb2

from .. import types
from sessiondb_common.requests import UNCHANGED, build_request, build_update
from .._model_request import ModelRequest
from .._listing import Listing

R = TypeVar("R", bound=Message)


class Operations(ABC):
    @abstractmethod
    def _call(self, request: Message, response_type: type[R]) -> R: ...

    def compact(
        self,
        session_id: str,
        *,
        strategy: Literal["cut", "summarize", "selective", "tiered", "semantic"] | int | None = None,
        max_tokens: int | None = None,
        keep_recent: int | None = None,
        keep_recent_tokens: int | None = None,
        keep_recent_fraction: float | None = None,
        summary_instructions: str | None = None,
        post_summary_messages: Iterable[types.Message | Mapping[str, Any]] | None = None,
        min_messages: int | None = None,
        preserve_patterns: Iterable[str] | None = None,
        signals: types.CompactionSignals | Mapping[str, Any] | None = None,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        dry_run: bool | None = None,
        request_id: str | None = None,
    ) -> types.CompactResult:
        """Compacts with a built-in strategy. If there is nothing to fold it writes nothing.
        The feed gets messages_compacted and snapshot_saved.
        Fails with NOT_FOUND; FAILED_PRECONDITION and the fact tokens_needed if what must stay is over
        max_tokens; ABORTED if anything but an append changed the transcript meanwhile.

        Args:
            strategy: If unspecified or unknown, selective when max_tokens is given and otherwise
                cut.
            max_tokens: The most that the new live view may cost. Required by every strategy but
                cut.
            keep_recent: For cut: how many messages to keep. 0 or less means 20; held between 5 and
                200.
            keep_recent_tokens: For cut: keep what fits in this many tokens, up to 64,000, and at
                least two messages.
            keep_recent_fraction: For cut: keep this share of the tokens, held between 0.05 and 0.9,
                and no less than keep_recent_tokens or keep_recent; then move on to a user message.
            summary_instructions: For cut: what the summary should name as its focus.
            post_summary_messages: For cut: messages to put right after the summary. Blank ones are
                skipped. A system message with no kind becomes an injection, which BuildContext
                replaces with the open tasks.
            min_messages: For summarize: how many messages to keep. By default 8.
            preserve_patterns: For all but cut: a message whose content has one of these, exactly,
                is kept.
            signals: For all but cut.
            phase: The phase of the snapshot.
            dry_run: Return the live view that would result, and write nothing.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            compaction_pb2.CompactRequest,
            session_id=session_id,
            strategy=strategy,
            max_tokens=max_tokens,
            keep_recent=keep_recent,
            keep_recent_tokens=keep_recent_tokens,
            keep_recent_fraction=keep_recent_fraction,
            summary_instructions=summary_instructions,
            post_summary_messages=post_summary_messages,
            min_messages=min_messages,
            preserve_patterns=preserve_patterns,
            signals=signals,
            phase=phase,
            dry_run=dry_run,
            request_id=request_id,
        )
        return self._call(request, types.CompactResult)

    def prepare_compaction(
        self,
        session_id: str,
        *,
        keep_recent: int | None = None,
        keep_recent_tokens: int | None = None,
        keep_recent_fraction: float | None = None,
    ) -> types.PreparedCompaction:
        """Chooses a cut as the cut strategy does, and returns what lies before it for you to summarise.
        It holds nothing, and need not be followed by a commit. Fails with NOT_FOUND.

        Args:
            keep_recent: As in Compact, as are the next two.
        """
        request = build_request(
            compaction_pb2.PrepareCompactionRequest,
            session_id=session_id,
            keep_recent=keep_recent,
            keep_recent_tokens=keep_recent_tokens,
            keep_recent_fraction=keep_recent_fraction,
        )
        return self._call(request, types.PreparedCompaction)

    def commit_compaction(
        self,
        session_id: str,
        token: str,
        summary: str,
        *,
        mode: str | None = None,
        summary_instructions: str | None = None,
        post_summary_messages: Iterable[types.Message | Mapping[str, Any]] | None = None,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        dry_run: bool | None = None,
        request_id: str | None = None,
    ) -> types.CompactResult:
        """Replaces the prepared messages with your summary. The feed gets the events of Compact.
        Fails with NOT_FOUND, or ABORTED if anything but an append has changed the transcript since.

        Args:
            summary: Trimmed, and marked with `[COMPACTION SUMMARY]`. If it is blank, the built-in
                one is used.
            mode: Stored as the session's last_compaction_mode, such as `llm`. By default that stays
                as it is.
            summary_instructions: The focus of the built-in summary, if it comes to that.
            post_summary_messages: Messages to put right after the summary, as in Compact.
            phase: The phase of the snapshot.
            dry_run: Return the live view that would result, and write nothing.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            compaction_pb2.CommitCompactionRequest,
            session_id=session_id,
            token=token,
            summary=summary,
            mode=mode,
            summary_instructions=summary_instructions,
            post_summary_messages=post_summary_messages,
            phase=phase,
            dry_run=dry_run,
            request_id=request_id,
        )
        return self._call(request, types.CompactResult)

    def undo_compaction(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.UndoCompactionResponse:
        """Brings back what the latest compaction folded, and keeps what has been appended since. Call it
        again for the one before. Snapshots stay. The feed gets compaction_undone.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION if there is
        none, or if its summaries have since been popped, cleared or rewritten.

        Args:
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            compaction_pb2.UndoCompactionRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.UndoCompactionResponse)

    def list_compactions(
        self,
        session_id: str,
        *,
        summary_seq: int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Compaction, types.ListCompactionsResponse]:
        """Lists a session's compactions, newest first, with the messages that each one replaced. They
        include those whose summaries a fork inherited, and those that were made elsewhere and
        imported. One that was undone, or that wrote no message, is left out. Fails with NOT_FOUND.

        Args:
            summary_seq: Only the compaction that wrote the message with this sequence number, and
                with its text.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            compaction_pb2.ListCompactionsRequest,
            session_id=session_id,
            summary_seq=summary_seq,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListCompactionsResponse)

    def build_compaction_summary(
        self,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        summary_instructions: str | None = None,
        previous_context: str | None = None,
    ) -> types.BuildCompactionSummaryResponse:
        """Returns the summary that the cut strategy would write for these messages. Stores nothing.
        """
        request = build_request(
            compaction_pb2.BuildCompactionSummaryRequest,
            messages=messages,
            summary_instructions=summary_instructions,
            previous_context=previous_context,
        )
        return self._call(request, types.BuildCompactionSummaryResponse)

    def score_importance(
        self,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        signals: types.CompactionSignals | Mapping[str, Any] | None = None,
    ) -> types.ScoreImportanceResponse:
        """Scores each of these messages as the strategies do. Stores nothing.
        """
        request = build_request(
            compaction_pb2.ScoreImportanceRequest,
            messages=messages,
            signals=signals,
        )
        return self._call(request, types.ScoreImportanceResponse)

    def summarize_block(
        self,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        signals: types.CompactionSignals | Mapping[str, Any] | None = None,
    ) -> types.CompactedBlock:
        """Finds the key facts, files and tool calls of these messages. Stores nothing.
        """
        request = build_request(
            compaction_pb2.SummarizeBlockRequest,
            messages=messages,
            signals=signals,
        )
        return self._call(request, types.CompactedBlock)

    def build_context(
        self,
        session_id: str,
        max_tokens: int,
        *,
        system_prompt: str | None = None,
        format: Literal["openai_chat", "openai_responses", "anthropic", "gemini", "bedrock", "ai_sdk", "langchain", "openai_agents_js", "claude_code"] | int | None = None,
        tools: Iterable[Any] | None = None,
        cache_markers: bool | None = None,
    ) -> types.Context:
        """Returns the system prompt, the anchors, the latest summary, the open tasks, and then the newest
        messages that fit, never costing more than max_tokens.
        A reply comes whole, with the results of its calls, or not at all. A call that has no result
        gets one that says so, which is not stored. A result whose call is gone is left out, and one
        that is too large for the budget is clipped.
        With a format, the first and the latest request that the user typed are always there, the open
        tasks come last, and older messages leave in large steps, so that a provider's cache holds.
        Fails with NOT_FOUND, or FAILED_PRECONDITION and the fact tokens_needed if what must stay does
        not fit: the first four parts or, with a format, the system prompt, anchors and tools.

        Args:
            system_prompt: By default the session's prompt_override, or else the system messages
                that open the transcript. The empty string means none.
            format: Also write the context as a request in this format, and count all that the
                request holds.
            tools: With a format, the tool definitions that you will send. They are counted, and not
                returned.
            cache_markers: With a format, mark the system prompt and the conversation for the
                provider's prompt cache.
        """
        request = build_request(
            context_pb2.BuildContextRequest,
            session_id=session_id,
            max_tokens=max_tokens,
            system_prompt=system_prompt,
            format=format,
            tools=tools,
            cache_markers=cache_markers,
        )
        return self._call(request, types.Context)

    def load_history(
        self,
        session_id: str,
        max_tokens: int,
    ) -> types.History:
        """Returns the newest stored messages that fit a budget, without results whose call was left out.
        The latest summary always comes first, with the system prompt and anchors before it and the
        injections after it. They are not charged to the budget, so the answer can cost more.
        Fails with NOT_FOUND.
        """
        request = build_request(
            context_pb2.LoadHistoryRequest,
            session_id=session_id,
            max_tokens=max_tokens,
        )
        return self._call(request, types.History)

    def record_usage(
        self,
        session_id: str,
        *,
        call_id: str | None = None,
        model: str | None = None,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        input_tokens: int | None = None,
        output_tokens: int | None = None,
        cache_read_tokens: int | None = None,
        cache_write_5m_tokens: int | None = None,
        cache_write_1h_tokens: int | None = None,
        cost_usd: float | None = None,
        cost_nano_usd: int | None = None,
        timestamp: datetime | Timestamp | str | None = None,
        usage: Any | None = None,
        format: str | None = None,
        service_tier: str | None = None,
        call_costs: Iterable[types.CallCost | Mapping[str, Any]] | None = None,
        former_call_id: str | None = None,
        request_id: str | None = None,
    ) -> types.RecordUsageResponse:
        """Counts one call to a model, and returns what is left of the budgets.
        A call_id counts once in a namespace, for the session that reported it first; once that is
        deleted, for the next to report it. Of several reports, the one with the most output tokens
        counts, then the one with the most tokens in all. One with the same tokens can correct the
        cost and add a missing model or phase. A report that changes nothing writes nothing.
        The feed gets usage_recorded, and budget_exceeded for each session that this takes over a limit.
        Fails with NOT_FOUND, or INVALID_ARGUMENT for an amount that is negative or too large.

        Args:
            call_id: The provider's id for the response. Without one, every report is another call.
            phase: Anything that is not a phase counts as unknown.
            input_tokens: Input that was neither read from a cache nor written to one.
            cache_write_5m_tokens: Written to a five-minute cache, or to one whose lifetime you do
                not know.
            cache_write_1h_tokens: Written to a one-hour cache.
            cost_usd: Rounded once to nano-dollars, half to even. With no cost, the call is unpriced
                unless the client or the server was given prices.
            cost_nano_usd: The cost in billionths of a US dollar, in place of cost_usd.
            timestamp: When the call was made. By default now. A call stays on the day of its first
                report.
            usage: The provider's own usage object as JSON, in place of the five counts. It may also
                be the whole response, which then gives the call_id, the model and the tier unless
                you do.
            format: The format of usage: openai_chat, openai_responses, anthropic, gemini, bedrock,
                ai_sdk or langchain. By default its fields tell.
            service_tier: The tier that the call was billed at, such as `batch` or `flex`, if usage
                does not say.
            call_costs: Filled in by a client that has prices.
            former_call_id: Another id that this call may have been reported under. What was counted
                under that id is counted under call_id from now on, and so only once.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            costs_pb2.RecordUsageRequest,
            session_id=session_id,
            call_id=call_id,
            model=model,
            phase=phase,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cache_read_tokens=cache_read_tokens,
            cache_write_5m_tokens=cache_write_5m_tokens,
            cache_write_1h_tokens=cache_write_1h_tokens,
            cost_usd=cost_usd,
            cost_nano_usd=cost_nano_usd,
            timestamp=timestamp,
            usage=usage,
            format=format,
            service_tier=service_tier,
            call_costs=call_costs,
            former_call_id=former_call_id,
            request_id=request_id,
        )
        return self._call(request, types.RecordUsageResponse)

    def get_cost(
        self,
        session_id: str,
    ) -> types.Cost:
        """Returns a session's spend, alone and with its subagents. A fork starts from nothing.
        Fails with NOT_FOUND.
        """
        request = build_request(
            costs_pb2.GetCostRequest,
            session_id=session_id,
        )
        return self._call(request, types.Cost)

    def list_spend(
        self,
        by: Literal["day", "model", "day_and_model", "phase", "session", "call", "owner"] | int,
        *,
        session_id: str | None = None,
        first_day: str | None = None,
        last_day: str | None = None,
        owner: str | None = None,
        labels: Mapping[str, str] | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Spend, types.ListSpendResponse]:
        """Lists the spend of the namespace, of one owner, or of one session without its subagents. That
        of the namespace and of an owner includes deleted sessions. Fails with NOT_FOUND.

        Args:
            session_id: By default the whole namespace.
            first_day: The first day to count, in UTC, as in `2026-05-01`. Not for a grouping by
                model or phase.
            last_day: The last day to count.
            owner: Only the sessions that this owner has, or had when they were deleted, and those
                of their subagents that have no owner. Not together with session_id.
            labels: Only the sessions that exist and have each of these labels with this value, and
                those of their subagents that have none of these labels. Not together with
                session_id or owner.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            costs_pb2.ListSpendRequest,
            by=by,
            session_id=session_id,
            first_day=first_day,
            last_day=last_day,
            owner=owner,
            labels=labels,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListSpendResponse)

    def set_budget(
        self,
        session_id: str,
        *,
        max_tokens: int | None = None,
        max_cost_usd: float | None = None,
        request_id: str | None = None,
    ) -> types.Cost:
        """Replaces the limits on what a session and its subagents spend. With no limit, clears them.
        A budget never refuses a call: the money has been spent by the time that it is reported.
        The feed gets budget_set, and budget_exceeded if the spend is already over a new limit.
        Fails with NOT_FOUND.

        Args:
            max_tokens: A limit on total_tokens, which includes cached ones.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            costs_pb2.SetBudgetRequest,
            session_id=session_id,
            max_tokens=max_tokens,
            max_cost_usd=max_cost_usd,
            request_id=request_id,
        )
        return self._call(request, types.Cost)

    def import_cost(
        self,
        session_id: str,
        by_phase: Iterable[types.PhaseUsage | Mapping[str, Any]],
        *,
        replace: bool | None = None,
        request_id: str | None = None,
    ) -> types.Cost:
        """Sets a session's own spend from totals that were kept elsewhere. They count under no model,
        on the day that the session was created. The feed gets what RecordUsage gives it.
        Fails with NOT_FOUND, or ALREADY_EXISTS if the session has spend and replace is not set.

        Args:
            by_phase: Rows of one phase are added up, and each stands for at least one call.
                cost_usd is read only where cost_nano_usd is 0. total_tokens and share are ignored.
            replace: Take what the session has spent so far out of every total. Its calls are then
                taken to be in by_phase, so later reports of them are ignored.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            costs_pb2.ImportCostRequest,
            session_id=session_id,
            by_phase=by_phase,
            replace=replace,
            request_id=request_id,
        )
        return self._call(request, types.Cost)

    def set_critic(
        self,
        session_id: str,
        critic: types.SessionCritic | Mapping[str, Any] | None,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Replaces the critic, or clears it if none is given. The feed gets session_updated.
        Clearing the critic empties its queue; disabling it does not.
        A pending_feedback that is new is added to the queue, with its trigger, round and time.
        Blanking it removes nothing. Fails with NOT_FOUND, or ABORTED for a stale expected_revision.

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

    def begin_critic_review(
        self,
        session_id: str,
        *,
        reply: str | None = None,
        tool_call_ids: Iterable[str] | None = None,
        ttl_seconds: float | None = None,
        holder: str | None = None,
        request_id: str | None = None,
    ) -> types.CriticReview:
        """Says whether the agent's turn needs a review and, if so, marks the critic as reviewing.
        While the plan is proposed or completed it is the plan that is reviewed, until it is accepted or
        has been rejected max_iterations times. Otherwise each distinct reply is reviewed once.
        A review that has no verdict after ttl_seconds is offered again.
        With no enabled critic it writes nothing. Fails with NOT_FOUND.

        Args:
            reply: The text of the agent's reply.
            tool_call_ids: The ids of the tool calls in that reply.
            ttl_seconds: How long until the review is offered again, unless it gets a verdict. With
                it, the review comes with a lease. Without it, a reply is offered again after 30
                seconds, and a plan at once.
            holder: Who will review, for people to read.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.BeginCriticReviewRequest,
            session_id=session_id,
            reply=reply,
            tool_call_ids=tool_call_ids,
            ttl_seconds=ttl_seconds,
            holder=holder,
            request_id=request_id,
        )
        return self._call(request, types.CriticReview)

    def record_critic_verdict(
        self,
        session_id: str,
        review: types.CriticReview | Mapping[str, Any],
        accepted: bool,
        *,
        feedback: str | None = None,
        request_id: str | None = None,
    ) -> types.RecordCriticVerdictResponse:
        """Ends a review. Acceptance satisfies the critic; rejection queues the feedback for the agent.
        A verdict is dropped if the critic is no longer enabled, has since begun on another plan, or
        if the review has a lease that has been lost.
        Fails with NOT_FOUND, INVALID_ARGUMENT for a rejection without feedback, RESOURCE_EXHAUSTED if
        the queue is full.

        Args:
            review: As BeginCriticReview returned it.
            feedback: What to do better. Required for a rejection.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.RecordCriticVerdictRequest,
            session_id=session_id,
            review=review,
            accepted=accepted,
            feedback=feedback,
            request_id=request_id,
        )
        return self._call(request, types.RecordCriticVerdictResponse)

    def push_critic_feedback(
        self,
        session_id: str,
        feedback: str,
        *,
        trigger: str | None = None,
        round: int | None = None,
        request_id: str | None = None,
    ) -> types.PendingCriticFeedback:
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

    def list_pending_critic_feedback(
        self,
        session_id: str,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.PendingCriticFeedback, types.ListPendingCriticFeedbackResponse]:
        """Lists the feedback that is waiting, oldest first, and leaves it in the queue. Feedback that
        was taken with ttl_seconds is waiting until it is acknowledged.
        Fails with NOT_FOUND.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            critic_pb2.ListPendingCriticFeedbackRequest,
            session_id=session_id,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListPendingCriticFeedbackResponse)

    def take_pending_critic_feedback(
        self,
        session_id: str,
        *,
        wait_seconds: float | None = None,
        ttl_seconds: float | None = None,
        holder: str | None = None,
        request_id: str | None = None,
    ) -> types.PendingCriticFeedback:
        """Removes and returns the oldest feedback. No two takers get the same entry.
        The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
        With ttl_seconds the entry stays in the queue under a lease, and other takers pass over it until
        that expires. Fails with NOT_FOUND, also if the session is deleted during the wait.

        Args:
            wait_seconds: How long to wait for an entry if the queue is empty. Waiting holds no
                lock.
            ttl_seconds: Offer the entry again unless it is acknowledged within this time. By
                default it is removed now.
            holder: Who is taking it, for people to read.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.TakePendingCriticFeedbackRequest,
            session_id=session_id,
            wait_seconds=wait_seconds,
            ttl_seconds=ttl_seconds,
            holder=holder,
            request_id=request_id,
        )
        return self._call(request, types.PendingCriticFeedback)

    def acknowledge_critic_feedback(
        self,
        session_id: str,
        lease: types.Lease | Mapping[str, Any],
        *,
        request_id: str | None = None,
    ) -> types.PendingCriticFeedback:
        """Removes and returns feedback that was taken with ttl_seconds. In a Batch with the append that
        delivers it, it is delivered exactly once. The feed gets feedback_acknowledged.
        Fails with NOT_FOUND, or ABORTED if the entry has since been acknowledged or taken again.

        Args:
            lease: The lease of the entry that was taken.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            critic_pb2.AcknowledgeCriticFeedbackRequest,
            session_id=session_id,
            lease=lease,
            request_id=request_id,
        )
        return self._call(request, types.PendingCriticFeedback)

    def erase_owner(
        self,
        owner: str,
        *,
        request_id: str | None = None,
    ) -> types.EraseOwnerResponse:
        """Deletes an owner's sessions with all that they hold and the sessions that they spawned, the
        owner's values, and the lessons in the scope `owner:<owner>`. The owner's spend stays in the
        namespace's totals, under no name. The feed gets session_deleted for each session, and its
        earlier events about the owner, or about any deleted session, lose their text.
        A spawned session that has another owner stays, and loses its spawned_by.
        An unknown owner succeeds. Fails with INVALID_ARGUMENT for a blank one.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            erasure_pb2.EraseOwnerRequest,
            owner=owner,
            request_id=request_id,
        )
        return self._call(request, types.EraseOwnerResponse)

    def erase_namespace(
        self,
        name: str,
        *,
        request_id: str | None = None,
    ) -> types.EraseNamespaceResponse:
        """Deletes everything in the namespace: sessions, values, lessons, spend, settings, rules, leases,
        consumers and the feed. Tokens and the quota stay. Revisions go on rising.
        Fails with INVALID_ARGUMENT if `name` is not the namespace of the connection.

        Args:
            name: The namespace of this connection. Naming it guards against erasing the wrong one.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            erasure_pb2.EraseNamespaceRequest,
            name=name,
            request_id=request_id,
        )
        return self._call(request, types.EraseNamespaceResponse)

    def read_events(
        self,
        *,
        cursor: str | None = None,
        consumer: str | None = None,
        from_oldest: bool | None = None,
        kinds: Iterable[Literal["tasks_saved", "session_created", "session_updated", "session_deleted", "messages_appended", "message_popped", "messages_cleared", "messages_rewritten", "feedback_pushed", "feedback_taken", "value_put", "value_deleted", "messages_compacted", "snapshot_saved", "lessons_changed", "timeline_extended", "usage_recorded", "budget_set", "budget_exceeded", "tool_call_recorded", "savings_recorded", "tracker_changed", "live_state_changed", "settings_updated", "compaction_undone", "messages_replaced", "lease_changed", "step_changed", "feedback_acknowledged", "rules_changed"] | int] | None = None,
        session_id: str | None = None,
        wait_seconds: float | None = None,
        page_size: int | None = None,
    ) -> types.EventPage:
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
    ) -> types.Consumer:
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
    ) -> types.Consumer:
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
    ) -> Listing[types.Consumer, types.ListConsumersResponse]:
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
        return Listing(self._call, request, types.ListConsumersResponse)

    def acknowledge_events(
        self,
        name: str,
        cursor: str,
        expected_cursor: str,
        *,
        request_id: str | None = None,
    ) -> types.Consumer:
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
    ) -> types.DeleteConsumerResponse:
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
        new_session_id: str | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Creates a session that starts with the parent's live view, up to and including a message. If
        that message has left the live view, the fork starts with the parent's log up to it instead.
        The messages are shared, not copied, but later changes to either session do not affect the
        other.
        The fork takes the parent's owner, labels, project, prompt override, compaction mode, tool
        config, style, work dirs, current tasks and anchors, and the settings of an enabled critic.
        It takes no values. If the parent's framework keeps its state in those, the answer has a warning.
        The feed gets session_created, and tasks_saved if there were tasks to copy.
        Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used
        new_session_id.

        Args:
            session_id: The parent.
            message_id: The last message that the fork shares.
            title: By default `Fork: ` and the start of that message.
            new_session_id: Your own id for the new session. By default 16 random hex digits.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            forks_pb2.ForkFromMessageRequest,
            session_id=session_id,
            message_id=message_id,
            title=title,
            reason=reason,
            new_session_id=new_session_id,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def list_lineage(
        self,
        session_id: str,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Session, types.ListLineageResponse]:
        """Lists a session, then its parent, and so on up to the root. The list stops early at an ancestor
        that has been deleted. Fails with NOT_FOUND.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            forks_pb2.ListLineageRequest,
            session_id=session_id,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListLineageResponse)

    def list_fork_tree(
        self,
        session_id: str,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Session, types.ListForkTreeResponse]:
        """Lists every session that has the same root as this one, hidden or not, in order of creation.
        So a parent comes before its forks, unless it has been deleted. Fails with NOT_FOUND.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            forks_pb2.ListForkTreeRequest,
            session_id=session_id,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListForkTreeResponse)

    def detect_fork_promotion_candidates(
        self,
        session_id: str,
        *,
        max_candidates: int | None = None,
        max_summary_length: int | None = None,
    ) -> types.DetectForkPromotionCandidatesResponse:
        """Finds remarks made after the fork that may be worth keeping as memory: preferences, decisions
        and procedures, by English and Korean key words. It reads the log, so compaction hides none.
        A session that is not a fork has none. Fails with NOT_FOUND.

        Args:
            max_candidates: How many to return at most. 0 or less means 12.
            max_summary_length: The longest summary, in code points. Less than 8 means 220.
        """
        request = build_request(
            forks_pb2.DetectForkPromotionCandidatesRequest,
            session_id=session_id,
            max_candidates=max_candidates,
            max_summary_length=max_summary_length,
        )
        return self._call(request, types.DetectForkPromotionCandidatesResponse)

    def set_goal(
        self,
        session_id: str,
        goal: types.SessionGoal | Mapping[str, Any] | None,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Replaces the goal, or clears it if none is given or its description is blank.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION unless the
        session is the main one, is an ordinary chat, or was imported with a goal.

        Args:
            expected_revision: Write only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            goals_pb2.SetGoalRequest,
            session_id=session_id,
            goal=goal,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def clear_goal(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Clears the goal of a session of any kind. With no goal it writes nothing.
        Fails with NOT_FOUND, or ABORTED for a stale expected_revision.

        Args:
            expected_revision: Write only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            goals_pb2.ClearGoalRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def record_goal_verdict(
        self,
        session_id: str,
        satisfied: bool,
        *,
        request_id: str | None = None,
    ) -> types.RecordGoalVerdictResponse:
        """Records whether the last turn met the goal, and says whether the agent should take another
        turn.
        If the goal was met, it becomes satisfied. If not, one of its max_auto_continues is used up;
        when none is left, it becomes exhausted.
        If no goal is active it writes nothing. Fails with NOT_FOUND.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            goals_pb2.RecordGoalVerdictRequest,
            session_id=session_id,
            satisfied=satisfied,
            request_id=request_id,
        )
        return self._call(request, types.RecordGoalVerdictResponse)

    def import_session(
        self,
        session: types.Session | Mapping[str, Any],
        *,
        messages: Iterable[types.Message | Mapping[str, Any]] | None = None,
        tasks: types.SessionTasks | Mapping[str, Any] | None = None,
        feedback: Iterable[types.PendingCriticFeedback | Mapping[str, Any]] | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Creates a session with its messages, tasks and feedback in one transaction, keeping their ids
        and times. Fields are normalised as the usual RPCs would, but three checks are waived: a
        session of any kind may have a goal, its parent and root need not exist, and verdicts on
        evidence need no independent verifier.
        If the namespace already has a main session, or the project a worker, an imported second one
        becomes an ordinary session.
        The feed gets session_created, and the events of the messages, tasks and feedback.
        Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by.

        Args:
            session: Its revisions, its message_count and its critic's pending fields are ignored.
            feedback: Oldest first. The session must have a critic.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            imports_pb2.ImportSessionRequest,
            session=session,
            messages=messages,
            tasks=tasks,
            feedback=feedback,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def import_session_parts(
        self,
        session_id: str,
        *,
        logged_messages: Iterable[types.Message | Mapping[str, Any]] | None = None,
        unlogged_messages: Iterable[types.Message | Mapping[str, Any]] | None = None,
        live_ranges: Iterable[types.SeqRange | Mapping[str, Any]] | None = None,
        snapshots: Iterable[types.ContextSnapshot | Mapping[str, Any]] | None = None,
        values: Iterable[types.Value | Mapping[str, Any]] | None = None,
        tool_calls: Iterable[types.ToolCallRecord | Mapping[str, Any]] | None = None,
        spend: Iterable[types.Spend | Mapping[str, Any]] | None = None,
        steps: Iterable[types.Step | Mapping[str, Any]] | None = None,
        request_id: str | None = None,
    ) -> types.ImportSessionPartsResponse:
        """Adds messages, snapshots, values, tool calls and spend from another store to an existing
        session, all or none. They keep their sequence numbers and times, and the session's updated_at
        does not change. The feed gets one messages_appended for all the messages and live_ranges, and
        for each other item the event that its own RPC gives.
        Fails with NOT_FOUND, RESOURCE_EXHAUSTED for too many items, INVALID_ARGUMENT for a seq or
        message id in use, or FAILED_PRECONDITION if it brings messages to a session that
        ForkFromMessage made or that has been rewritten.

        Args:
            logged_messages: Stored under their own seq and added to the log, but not to the live
                view.
            unlogged_messages: Stored under their own seq and added to neither view, as the summary
                of a compaction is.
            live_ranges: Stored messages to add to the live view, in this order.
            snapshots: Oldest first. Their numbers continue from the session's latest snapshot.
            values: They keep their times, and replace any with the same keys.
            tool_calls: Each is recorded as RecordToolCall would record it.
            spend: The rows that ListSpend gives when grouping by call. A row with a call_id counts
                once in the namespace, as in RecordUsage.
            steps: Their ids must be unused. No lease comes along, so a step that was running is
                unknown.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            imports_pb2.ImportSessionPartsRequest,
            session_id=session_id,
            logged_messages=logged_messages,
            unlogged_messages=unlogged_messages,
            live_ranges=live_ranges,
            snapshots=snapshots,
            values=values,
            tool_calls=tool_calls,
            spend=spend,
            steps=steps,
            request_id=request_id,
        )
        return self._call(request, types.ImportSessionPartsResponse)

    def export_session(
        self,
        session_id: str,
    ) -> types.ExportSessionResponse:
        """Returns a session's record, tasks and waiting feedback as of one moment, in the form that
        ImportSession takes. Read its messages and other parts with the list RPCs. Fails with
        NOT_FOUND.
        """
        request = build_request(
            imports_pb2.ExportSessionRequest,
            session_id=session_id,
        )
        return self._call(request, types.ExportSessionResponse)

    def append_items(
        self,
        session_id: str,
        items: Iterable[Any],
        format: Literal["openai_chat", "openai_responses", "anthropic", "gemini", "bedrock", "ai_sdk", "langchain", "openai_agents_js", "claude_code"] | int,
        *,
        importance: float | None = None,
        model: str | None = None,
        service_tier: str | None = None,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        call_costs: Iterable[types.CallCost | Mapping[str, Any]] | None = None,
        skip_usage: bool | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.AppendItemsResponse:
        """Adds items to the end of a session, and counts the usage that they report, all or none.
        A whole response stands for the items of its first choice. The feed gets messages_appended.
        An item whose id the session holds takes the place of the earlier version, which the log keeps,
        and the feed gets messages_replaced. If the two are equal, nothing is stored.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT, naming the
        item and the cause, if one is not of the format.

        Args:
            items: Each is an item or a whole response. Python takes dicts and the SDKs' own
                objects.
            importance: The importance of each message that is stored, from 0 to 1.
            model: The model that made the responses, where they do not say. Bedrock's do not.
            service_tier: The tier that their calls were billed at, such as `batch`, where they do
                not say.
            phase: The phase that their calls count under.
            call_costs: Filled in by a client that has prices.
            skip_usage: Do not count the usage that the items report, because you record it
                yourself.
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            items_pb2.AppendItemsRequest,
            session_id=session_id,
            items=items,
            format=format,
            importance=importance,
            model=model,
            service_tier=service_tier,
            phase=phase,
            call_costs=call_costs,
            skip_usage=skip_usage,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.AppendItemsResponse)

    def list_items(
        self,
        session_id: str,
        format: Literal["openai_chat", "openai_responses", "anthropic", "gemini", "bedrock", "ai_sdk", "langchain", "openai_agents_js", "claude_code"] | int,
        *,
        view: Literal["live", "log"] | int | None = None,
        last: int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[dict[str, Any], types.ListItemsResponse]:
        """Lists a transcript as items, oldest first. Those that were stored in this format come back
        exactly. Other messages are translated: their text, calls, results and media carry over.
        Nothing is repaired, so for a request to a model, call BuildContext with a format.
        Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.

        Args:
            view: By default the live view.
            last: Only the items of the newest N messages, and of the rest of a reply that those
                begin in. An item is usually one message. 0 gives none.
            page_size: A page has this many messages' worth of items, and goes on to the end of a
                reply's results.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            items_pb2.ListItemsRequest,
            session_id=session_id,
            format=format,
            view=view,
            last=last,
            page_size=page_size,
            page_token=page_token,
            mark_bytes=True,
        )
        return Listing(self._call, request, types.ListItemsResponse)

    def acquire_lease(
        self,
        name: str,
        *,
        session_id: str | None = None,
        holder: str | None = None,
        ttl_seconds: float | None = None,
        wait_seconds: float | None = None,
        request_id: str | None = None,
    ) -> types.Lease:
        """Takes the lease of this name if it is free or has expired. The feed gets lease_changed.
        Fails with NOT_FOUND for an unknown session, or ABORTED and the reason LEASE_HELD while anyone
        holds it, even a holder of the same name.

        Args:
            session_id: The session that the name belongs to, and that the lease is deleted with. By
                default the name belongs to the namespace.
            holder: Who is taking it, for people to read.
            ttl_seconds: How long until someone else may take it over, unless it is renewed. By
                default 30.
            wait_seconds: How long to wait for it to be released or to expire.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            leases_pb2.AcquireLeaseRequest,
            name=name,
            session_id=session_id,
            holder=holder,
            ttl_seconds=ttl_seconds,
            wait_seconds=wait_seconds,
            request_id=request_id,
        )
        return self._call(request, types.Lease)

    def renew_lease(
        self,
        lease: types.Lease | Mapping[str, Any],
        *,
        ttl_seconds: float | None = None,
        request_id: str | None = None,
    ) -> types.Lease:
        """Restarts the time to live of a lease of any kind. Its id and token stay, and the feed gets
        nothing. Fails with ABORTED if the lease has been lost.

        Args:
            ttl_seconds: By default the time to live that it was last given.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            leases_pb2.RenewLeaseRequest,
            lease=lease,
            ttl_seconds=ttl_seconds,
            request_id=request_id,
        )
        return self._call(request, types.Lease)

    def release_lease(
        self,
        lease: types.Lease | Mapping[str, Any],
        *,
        request_id: str | None = None,
    ) -> types.ReleaseLeaseResponse:
        """Gives up a lease of any kind: a claimed task, feedback or a review is offered again at once, and
        a running step becomes unknown. The feed gets lease_changed. Releasing a lost lease succeeds,
        and changes nothing.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            leases_pb2.ReleaseLeaseRequest,
            lease=lease,
            request_id=request_id,
        )
        return self._call(request, types.ReleaseLeaseResponse)

    def check_lease(
        self,
        lease: types.Lease | Mapping[str, Any],
        *,
        wait_seconds: float | None = None,
        session_id: str | None = None,
    ) -> types.Lease:
        """Returns a lease as it stands. With wait_seconds, it waits until someone asks its holder to stop.
        Fails with ABORTED if the lease has been lost, also during the wait.

        Args:
            wait_seconds: How long to wait for a request to stop.
            session_id: The lease's session. With it, a wait is not woken by the changes of other
                sessions.
        """
        request = build_request(
            leases_pb2.CheckLeaseRequest,
            lease=lease,
            wait_seconds=wait_seconds,
            session_id=session_id,
        )
        return self._call(request, types.Lease)

    def request_stop(
        self,
        name: str | None,
        *,
        session_id: str | None = None,
        kind: Literal["named", "task", "step", "feedback", "review"] | int | None = None,
        reason: str | None = None,
        request_id: str | None = None,
    ) -> types.RequestStopResponse:
        """Asks the holder of a lease to stop. The holder keeps the lease, and so can tidy up first.
        The feed gets lease_changed. It succeeds if nobody holds the lease.
        Fails with NOT_FOUND for an unknown session.

        Args:
            name: The lease's name. With none, every lease of the session is meant, or every one of
                the kind.
            kind: With a name, by default named.
            reason: Why, for the holder to read.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            leases_pb2.RequestStopRequest,
            name=name,
            session_id=session_id,
            kind=kind,
            reason=reason,
            request_id=request_id,
        )
        return self._call(request, types.RequestStopResponse)

    def list_leases(
        self,
        *,
        session_id: str | None = None,
        kind: Literal["named", "task", "step", "feedback", "review"] | int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Lease, types.ListLeasesResponse]:
        """Lists the leases of a session, or else the namespace's own, by kind and name. Those that have
        expired and not been taken over are included. Fails with NOT_FOUND for an unknown session.

        Args:
            kind: By default every kind.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            leases_pb2.ListLeasesRequest,
            session_id=session_id,
            kind=kind,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListLeasesResponse)

    def learn_from_outcome(
        self,
        task: str,
        approach: str,
        success: bool,
        *,
        tools_used: Iterable[str] | None = None,
        files_modified: Iterable[str] | None = None,
        scope: str | None = None,
        request_id: str | None = None,
    ) -> types.LearnFromOutcomeResponse:
        """Learns from how a task went. A success adds an insight, or reinforces the one that has the same
        task and approach, apart from case, punctuation and articles. A failure is counted as by
        RecordFailure.
        The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank task, tool or file.

        Args:
            task: Trimmed.
            approach: How it was tackled. Trimmed; its wording decides an insight's category.
            files_modified: Their extensions decide the language.
            scope: By default `default`.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            lessons_pb2.LearnFromOutcomeRequest,
            task=task,
            approach=approach,
            success=success,
            tools_used=tools_used,
            files_modified=files_modified,
            scope=scope,
            request_id=request_id,
        )
        return self._call(request, types.LearnFromOutcomeResponse)

    def learn_convention(
        self,
        rule: str,
        *,
        examples: Iterable[str] | None = None,
        source: str | None = None,
        scope: str | None = None,
        request_id: str | None = None,
    ) -> types.Convention:
        """Adds a convention, or reinforces the one with the same rule and gives it the new examples.
        The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank rule.

        Args:
            rule: Trimmed.
            source: Where the rule comes from. The first is kept.
            scope: By default `default`.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            lessons_pb2.LearnConventionRequest,
            rule=rule,
            examples=examples,
            source=source,
            scope=scope,
            request_id=request_id,
        )
        return self._call(request, types.Convention)

    def record_failure(
        self,
        pattern: str,
        *,
        context: str | None = None,
        resolution: str | None = None,
        scope: str | None = None,
        request_id: str | None = None,
    ) -> types.FailurePattern:
        """Adds a failure, or counts another occurrence of the one with the same pattern.
        The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank pattern.

        Args:
            pattern: What went wrong, such as an error's text. Trimmed.
            context: Where it happened. The first is kept.
            resolution: What put it right. Unless blank, it replaces the one before.
            scope: By default `default`.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            lessons_pb2.RecordFailureRequest,
            pattern=pattern,
            context=context,
            resolution=resolution,
            scope=scope,
            request_id=request_id,
        )
        return self._call(request, types.FailurePattern)

    def list_relevant_insights(
        self,
        task: str,
        *,
        limit: int | None = None,
        include_unrelated: bool | None = None,
        scope: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.RelevantInsight, types.ListRelevantInsightsResponse]:
        """Lists the insights that share a word with a task and score over 0.1: best first, then oldest.
        Reading an insight does not count as using it.

        Args:
            limit: The most insights to list, over all pages. 0 or less means 10.
            include_unrelated: Also rank the insights that share no word with the task.
            scope: By default `default`.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            lessons_pb2.ListRelevantInsightsRequest,
            task=task,
            limit=limit,
            include_unrelated=include_unrelated,
            scope=scope,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListRelevantInsightsResponse)

    def list_conventions(
        self,
        *,
        scope: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Convention, types.ListConventionsResponse]:
        """Lists every convention, oldest first.

        Args:
            scope: By default `default`.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            lessons_pb2.ListConventionsRequest,
            scope=scope,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListConventionsResponse)

    def list_failure_resolutions(
        self,
        error_message: str,
        *,
        scope: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.FailurePattern, types.ListFailureResolutionsResponse]:
        """Lists the failures, resolved or not, whose pattern or context has more than a fifth of an
        error's words: most occurrences first, then oldest.

        Args:
            scope: By default `default`.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            lessons_pb2.ListFailureResolutionsRequest,
            error_message=error_message,
            scope=scope,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListFailureResolutionsResponse)

    def build_session_primer(
        self,
        task: str,
        *,
        include_unrelated: bool | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
    ) -> types.SessionPrimer:
        """Returns Markdown to start a session with: the five best insights for a task, every convention
        and every failure that has a resolution.
        With max_tokens it returns as many lessons as fit, ranked by the rare words that they share with
        the task. That fails with FAILED_PRECONDITION if not even the heading fits.

        Args:
            include_unrelated: Also rank the insights that share no word with the task.
            max_tokens: The most that the text may have, by the store's estimate.
            scope: By default `default`.
        """
        request = build_request(
            lessons_pb2.BuildSessionPrimerRequest,
            task=task,
            include_unrelated=include_unrelated,
            max_tokens=max_tokens,
            scope=scope,
        )
        return self._call(request, types.SessionPrimer)

    def decay_lessons(
        self,
        factor: float,
        *,
        min_idle_seconds: float | None = None,
        scope: str | None = None,
        request_id: str | None = None,
    ) -> types.LessonStats:
        """Multiplies the confidence of insights and conventions, down to 0.01. It deletes nothing.
        The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a factor outside 0 to 1.

        Args:
            factor: From 0 to 1.
            min_idle_seconds: Decay only the insights that have been unused for this long, and no
                convention.
            scope: By default `default`.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            lessons_pb2.DecayLessonsRequest,
            factor=factor,
            min_idle_seconds=min_idle_seconds,
            scope=scope,
            request_id=request_id,
        )
        return self._call(request, types.LessonStats)

    def get_lesson_stats(
        self,
        *,
        scope: str | None = None,
    ) -> types.LessonStats:
        """Returns a scope's counts. They are all 0 for a scope that was never written.

        Args:
            scope: By default `default`.
        """
        request = build_request(
            lessons_pb2.GetLessonStatsRequest,
            scope=scope,
        )
        return self._call(request, types.LessonStats)

    def list_lesson_scopes(
        self,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.LessonStats, types.ListLessonScopesResponse]:
        """Lists the scopes that hold lessons, by name.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            lessons_pb2.ListLessonScopesRequest,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListLessonScopesResponse)

    def export_lessons(
        self,
        *,
        scope: str | None = None,
    ) -> types.Lessons:
        """Returns all of a scope as it is at one moment. A large scope can pass the 4 MiB that a stock
        gRPC client accepts.

        Args:
            scope: By default `default`.
        """
        request = build_request(
            lessons_pb2.ExportLessonsRequest,
            scope=scope,
        )
        return self._call(request, types.Lessons)

    def import_lessons(
        self,
        lessons: types.Lessons | Mapping[str, Any],
        *,
        replace: bool | None = None,
        scope: str | None = None,
        request_id: str | None = None,
    ) -> types.LessonStats:
        """Fills a scope, whole or not at all. Ids are kept; a blank one, or one that
        repeats within its list, is replaced. The feed gets lessons_changed.
        Fails with ALREADY_EXISTS if the scope has lessons and replace is not set, or INVALID_ARGUMENT
        for a negative count or a confidence outside 0 to 1.

        Args:
            replace: Discard what the scope holds. With no lessons given, that empties it.
            scope: By default `default`.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            lessons_pb2.ImportLessonsRequest,
            lessons=lessons,
            replace=replace,
            scope=scope,
            request_id=request_id,
        )
        return self._call(request, types.LessonStats)

    def update_live_state(
        self,
        session_id: str,
        *,
        source: str | None = UNCHANGED,
        slug: str | None = UNCHANGED,
        activity: str | None = UNCHANGED,
        context_tokens: int | None = UNCHANGED,
        output_tokens: int | None = UNCHANGED,
        tokens_estimated: bool | None = UNCHANGED,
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
    ) -> types.LiveState:
        """Reports what a session's agent is doing. Only the fields that you set change, so a report with
        none is a heartbeat. If the session does not exist, it is created. If it had ended, it becomes
        active again, unless the report sets terminal. Neither the session's revision nor the
        transcript's changes.
        The feed gets one live_state_changed for each lifecycle transition, and at least one.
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
            reset: Start again: the three counts are set to the deltas, and the stored subagents are
                replaced by those of this report.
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
            tokens_estimated=tokens_estimated,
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
    ) -> types.LiveState:
        """Returns a session's live state. One that has been silent past the stale threshold is given as
        terminal and stale, whether or not a sweep has run.
        Fails with NOT_FOUND if the session has never been reported, or has been removed.

        Args:
            redact: Fields to blank, in addition to those that the server blanks.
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
    ) -> Listing[types.LiveState, types.ListLiveStatesResponse]:
        """Lists live states by source, then id, each as GetLiveState gives it. A session that has ended
        is listed until a sweep removes it.
        Fails with PERMISSION_DENIED for a filter on a field that the server redacts.

        Args:
            source: By default every source.
            redact: Fields to blank, in addition to those that the server blanks.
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
        return Listing(self._call, request, types.ListLiveStatesResponse)

    def read_live_changes(
        self,
        *,
        cursor: str | None = None,
        redact: types.RedactionPolicy | Mapping[str, Any] | None = None,
        wait_seconds: float | None = None,
        page_size: int | None = None,
    ) -> types.LiveChanges:
        """Returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
        cursor to the next call.
        Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.

        Args:
            cursor: Continue after the page that had this cursor. By default, begin with a snapshot.
            redact: Fields to blank, in addition to those that the server blanks.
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
    ) -> types.SweepLiveStatesResponse:
        """Ends the sessions that have been silent past the stale threshold, then takes off the live list
        those that ended longer ago than the retention. One call handles a limited number, oldest
        first. The feed gets live_state_changed for each. A server calls this on a timer.
        Removal from the list deletes nothing: a later update continues from the last state.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            live_pb2.SweepLiveStatesRequest,
            request_id=request_id,
        )
        return self._call(request, types.SweepLiveStatesResponse)

    def put_rule(
        self,
        name: str,
        *,
        kinds: Iterable[Literal["tasks_saved", "session_created", "session_updated", "session_deleted", "messages_appended", "message_popped", "messages_cleared", "messages_rewritten", "feedback_pushed", "feedback_taken", "value_put", "value_deleted", "messages_compacted", "snapshot_saved", "lessons_changed", "timeline_extended", "usage_recorded", "budget_set", "budget_exceeded", "tool_call_recorded", "savings_recorded", "tracker_changed", "live_state_changed", "settings_updated", "compaction_undone", "messages_replaced", "lease_changed", "step_changed", "feedback_acknowledged", "rules_changed"] | int] | None = None,
        expression: str | None = None,
        message: str | None = None,
        request_id: str | None = None,
    ) -> types.Rule:
        """Sets the rule of this name, replacing any. What is already stored is not checked against it.
        The feed gets rules_changed. Fails with INVALID_ARGUMENT if the expression does not compile for
        each kind or gives no bool, or FAILED_PRECONDITION without the extra `rules`.

        Args:
            kinds: The kinds of change that it guards. At least one.
            expression: CEL over `old`, `new` and `event`, which are what a transactional hook is
                given. An `old` or a `new` that does not exist is null or, where it would be a list,
                empty.
            message: What a refused caller is told.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            rules_pb2.PutRuleRequest,
            name=name,
            kinds=kinds,
            expression=expression,
            message=message,
            request_id=request_id,
        )
        return self._call(request, types.Rule)

    def delete_rule(
        self,
        name: str,
        *,
        request_id: str | None = None,
    ) -> types.DeleteRuleResponse:
        """Removes a rule. An unknown name succeeds. The feed gets rules_changed.
        No rule can refuse this, and it does not need the extra.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            rules_pb2.DeleteRuleRequest,
            name=name,
            request_id=request_id,
        )
        return self._call(request, types.DeleteRuleResponse)

    def list_rules(
        self,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Rule, types.ListRulesResponse]:
        """Lists the rules by name, which is the order that they are checked in.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            rules_pb2.ListRulesRequest,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListRulesResponse)

    def record_savings(
        self,
        session_id: str,
        tool_name: str,
        *,
        original_tokens: int | None = None,
        delivered_tokens: int | None = None,
        request_id: str | None = None,
    ) -> types.Savings:
        """Counts one answer of a tool. If the tool has no full answer to compare with, leave out both
        amounts. The feed gets savings_recorded.
        Fails with NOT_FOUND, INVALID_ARGUMENT for a blank tool_name or a negative amount, or
        RESOURCE_EXHAUSTED if the ledger has no room for another tool.

        Args:
            original_tokens: The tokens that the full answer would have taken.
            delivered_tokens: The tokens that were sent.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            savings_pb2.RecordSavingsRequest,
            session_id=session_id,
            tool_name=tool_name,
            original_tokens=original_tokens,
            delivered_tokens=delivered_tokens,
            request_id=request_id,
        )
        return self._call(request, types.Savings)

    def get_savings(
        self,
        session_id: str,
    ) -> types.Savings:
        """Returns a session's ledger, which is empty until something is recorded. Fails with NOT_FOUND.
        """
        request = build_request(
            savings_pb2.GetSavingsRequest,
            session_id=session_id,
        )
        return self._call(request, types.Savings)

    def list_savings(
        self,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Savings, types.ListSavingsResponse]:
        """Lists the ledgers that have been written to, most tokens saved first.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            savings_pb2.ListSavingsRequest,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListSavingsResponse)

    def import_savings(
        self,
        session_id: str,
        savings: types.Savings | Mapping[str, Any],
        *,
        replace: bool | None = None,
        request_id: str | None = None,
    ) -> types.Savings:
        """Sets a session's ledger to one that was kept elsewhere. The feed gets savings_recorded.
        Fails with NOT_FOUND, or ALREADY_EXISTS if the session has a ledger and replace is not set.

        Args:
            savings: Its totals are stored as given. Its session_id and savings_percent are ignored.
                If it has no start_time, it starts now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            savings_pb2.ImportSavingsRequest,
            session_id=session_id,
            savings=savings,
            replace=replace,
            request_id=request_id,
        )
        return self._call(request, types.Savings)

    def search(
        self,
        query: str,
        *,
        session_id: str | None = None,
        owner: str | None = None,
        project_id: str | None = None,
        labels: Mapping[str, str] | None = None,
        role: str | None = None,
        since: datetime | Timestamp | str | None = None,
        until: datetime | Timestamp | str | None = None,
        one_per_session: bool | None = None,
        project: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.RankedHit, types.SearchResponse]:
        """Lists the messages and titles that have any of the query's words, best first. It reads content,
        tool calls and thinking in the log, so it also finds what was popped, cleared or compacted.
        It sees every write that was acknowledged before it, and never shows deleted text.
        A message that forks share is listed once, under the oldest session that passes the filters.
        While the index is being built, pages are empty and have `indexing` and a next_page_token.
        A page holds 20 hits by default. No query is a syntax error: one with no words finds nothing.
        Fails with NOT_FOUND for an unknown session_id.

        Args:
            query: Words or a question. Words in double quotes match only as a phrase.
            session_id: By default every session, hidden and archived ones too.
            owner: Only the sessions of this owner. The empty string selects those that have none.
            project_id: Only the sessions of this project.
            labels: Only the sessions that have each of these labels with this value.
            role: Only the messages with this role, ignoring case. It leaves titles out.
            since: Only the messages from this time on.
            until: Only the messages from before this time.
            one_per_session: List only the best hit of each session.
            project: Like project_id, but a session that has none goes by the name of the folder in
                its `cwd` label, as imported sessions do.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            search_pb2.SearchRequest,
            query=query,
            session_id=session_id,
            owner=owner,
            project_id=project_id,
            labels=labels,
            role=role,
            since=since,
            until=until,
            one_per_session=one_per_session,
            project=project,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.SearchResponse)

    def search_messages(
        self,
        query: str,
        *,
        session_id: str | None = None,
        owner: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.SearchHit, types.SearchMessagesResponse]:
        """Lists the messages whose content or tool-call arguments contain some text, ignoring case and
        terminal colour codes. It reads the log, so it also finds what was popped, cleared or compacted.
        Sessions come most recently created first, and the messages of each oldest first.
        Among all sessions, a message that forks share is listed once, under the oldest that has it.
        A page reads a bounded amount, so it may be empty and still have a next_page_token.
        Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank query.

        Args:
            query: Literal text of up to 1 KiB. It is not trimmed.
            session_id: By default every session, hidden and archived ones too.
            owner: Only the sessions of this owner. The empty string selects those that have none.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            search_pb2.SearchMessagesRequest,
            query=query,
            session_id=session_id,
            owner=owner,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.SearchMessagesResponse)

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
    ) -> types.Session:
        """Creates an empty session. The feed gets session_created.
        Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
        INVALID_ARGUMENT for the kind `main`.

        Args:
            session_id: Your own id, trimmed. By default 16 random hex digits.
            kind: Free text such as `subagent`. Empty for an ordinary chat. A project's first
                `worker` is the one that EnsureWorker returns.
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
    ) -> types.Session:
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
        tool_config: types.SessionToolConfig | Mapping[str, Any] | None = UNCHANGED,
        style_control: types.SessionStyleControl | Mapping[str, Any] | None = UNCHANGED,
        automation_consent: types.SessionAutomationConsent | Mapping[str, Any] | None = UNCHANGED,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Session:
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
            tool_config: Replaced whole, as are the next two.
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
            tool_config=tool_config,
            style_control=style_control,
            automation_consent=automation_consent,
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
    ) -> types.DeleteSessionResponse:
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

    def ensure_main(
        self,
        *,
        request_id: str | None = None,
    ) -> types.Session:
        """Returns the one session of kind `main`, whatever its title, and unhides it.
        If there is none it is created, with the title `main`.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            sessions_pb2.EnsureMainRequest,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def ensure_worker(
        self,
        project_id: str,
        *,
        request_id: str | None = None,
    ) -> types.Session:
        """Returns the project's one session of kind `worker`, whatever its title, and hides it.
        If there is none it is created, with the title `worker:<project_id>` and the settings of the
        main session's critic.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            sessions_pb2.EnsureWorkerRequest,
            project_id=project_id,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def get_latest_session(
        self,
        *,
        include_hidden: bool | None = None,
        owner: str | None = None,
    ) -> types.Session:
        """Returns the most recently updated session that is not archived. Fails with NOT_FOUND.

        Args:
            owner: Only the sessions of this owner. The empty string selects those that have none.
        """
        request = build_request(
            sessions_pb2.GetLatestSessionRequest,
            include_hidden=include_hidden,
            owner=owner,
        )
        return self._call(request, types.Session)

    def set_work_dirs(
        self,
        session_id: str,
        dirs: Iterable[str],
        *,
        current_dir: str | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Replaces the work dirs with the artifact dir and these, cleaned as text and without repeats.
        The feed gets session_updated.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a path that
        is not absolute.

        Args:
            dirs: Absolute POSIX or drive-letter paths. Blank ones are dropped.
            current_dir: By default, or if it is not among them, the first work dir.
            expected_revision: Write only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            sessions_pb2.SetWorkDirsRequest,
            session_id=session_id,
            dirs=dirs,
            current_dir=current_dir,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Session)

    def set_current_dir(
        self,
        session_id: str,
        dir: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Session:
        """Chooses one of the work dirs. The feed gets session_updated.
        Fails as SetWorkDirs does, or with FAILED_PRECONDITION for any other path, even one inside them.

        Args:
            dir: Blank means the first work dir.
            expected_revision: Write only if the session's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            sessions_pb2.SetCurrentDirRequest,
            session_id=session_id,
            dir=dir,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Session)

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
        since: datetime | Timestamp | str | None = None,
        until: datetime | Timestamp | str | None = None,
        project: str | None = None,
        order: Literal["updated", "messages", "cost"] | int | None = None,
        one_per_label: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Session, types.ListSessionsResponse]:
        """Lists the sessions that match every filter, by default most recently updated first.
        Ties go to the newer session, then the lower id. A session that is updated while you page
        moves to the front, so later pages do not show it.

        Args:
            kind: The empty string selects ordinary chats.
            labels: Each of these labels must be present with this value.
            parent_session_id: Selects the direct forks of this session.
            since: Only the sessions that were last updated at this time or later.
            until: Only the sessions that were last updated before this time.
            project: Selects by project_id or, for a session that has none, by the name of the
                folder in its label `cwd`, which importers set. The name of `/src/shop` is `shop`.
            order: By default the most recently updated first. No index has the other orders, so
                they cover only the 10,000 most recently updated sessions that the store reads for
                the filters.
            one_per_label: Of the sessions that have this label, only the latest for each of its
                values.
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
            since=since,
            until=until,
            project=project,
            order=order,
            one_per_label=one_per_label,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListSessionsResponse)

    def get_settings(
        self,
    ) -> types.Settings:
        """Returns the settings.
        """
        request = build_request(
            settings_pb2.GetSettingsRequest,
        )
        return self._call(request, types.Settings)

    def update_settings(
        self,
        *,
        artifact_root: str | None = UNCHANGED,
        stale_threshold_seconds: float | None = UNCHANGED,
        completion_retention_seconds: float | None = UNCHANGED,
        sweep_interval_seconds: float | None = UNCHANGED,
        session_retention_seconds: float | None = UNCHANGED,
        retention_locked: bool | None = UNCHANGED,
        request_id: str | None = None,
    ) -> types.Settings:
        """Changes the named settings and no others. Clearing one restores its default.
        The feed gets settings_updated, unless nothing changed.
        Fails with INVALID_ARGUMENT for a negative time, or a sweep interval of 0, and with
        FAILED_PRECONDITION for a change to a retention that is locked.

        Args:
            artifact_root: An absolute path. Sessions that exist keep their artifact dirs.
            stale_threshold_seconds: A live session that is silent for longer than this is stale. 0
                means never.
            completion_retention_seconds: How long an ended session stays in the live list. 0 means
                until the next sweep.
            sweep_interval_seconds: How often a server sweeps the live list.
            session_retention_seconds: Delete unpinned sessions that have not been written for this
                long. 0 means never.
            retention_locked: Only an admin may name this. While it is true, a request that changes
                session_retention_seconds must name it too.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_update(
            settings_pb2.UpdateSettingsRequest,
            artifact_root=artifact_root,
            stale_threshold_seconds=stale_threshold_seconds,
            completion_retention_seconds=completion_retention_seconds,
            sweep_interval_seconds=sweep_interval_seconds,
            session_retention_seconds=session_retention_seconds,
            retention_locked=retention_locked,
            request_id=request_id,
        )
        return self._call(request, types.Settings)

    def save_snapshot(
        self,
        session_id: str,
        *,
        summary: str | None = None,
        anchors: Iterable[str] | None = None,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        tokens: int | None = None,
        created_at: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.ContextSnapshot:
        """Saves a new snapshot of the session. It has all the anchors of the previous snapshot, followed
        by the new ones.
        The feed gets snapshot_saved. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank anchor.

        Args:
            tokens: The snapshot's size. By default an estimate for its anchors and summary.
            created_at: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            snapshots_pb2.SaveSnapshotRequest,
            session_id=session_id,
            summary=summary,
            anchors=anchors,
            phase=phase,
            tokens=tokens,
            created_at=created_at,
            request_id=request_id,
        )
        return self._call(request, types.ContextSnapshot)

    def get_snapshot(
        self,
        session_id: str,
        *,
        number: int | None = None,
    ) -> types.ContextSnapshot:
        """Returns a snapshot, by default the latest. Fails with NOT_FOUND.
        """
        request = build_request(
            snapshots_pb2.GetSnapshotRequest,
            session_id=session_id,
            number=number,
        )
        return self._call(request, types.ContextSnapshot)

    def list_snapshots(
        self,
        session_id: str,
        *,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.ContextSnapshot, types.ListSnapshotsResponse]:
        """Lists a session's snapshots, newest first. Fails with NOT_FOUND.

        Args:
            phase: Only snapshots of this phase.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            snapshots_pb2.ListSnapshotsRequest,
            session_id=session_id,
            phase=phase,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListSnapshotsResponse)

    def resume_session(
        self,
        session_id: str,
        *,
        new_session_id: str | None = None,
        number: int | None = None,
        request_id: str | None = None,
    ) -> types.ResumeSessionResponse:
        """Creates a session that starts from a snapshot. It inherits the same settings and tasks as a
        fork. Its snapshot number 1 is a copy of that snapshot, and its only message is the snapshot's
        summary.
        Fails with NOT_FOUND for an unknown session or snapshot, ALREADY_EXISTS for a used
        new_session_id.

        Args:
            session_id: The session that has the snapshot.
            new_session_id: By default 16 random hex digits.
            number: Which snapshot. By default the latest.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            snapshots_pb2.ResumeSessionRequest,
            session_id=session_id,
            new_session_id=new_session_id,
            number=number,
            request_id=request_id,
        )
        return self._call(request, types.ResumeSessionResponse)

    def begin_step(
        self,
        session_id: str,
        step_id: str,
        *,
        name: str | None = None,
        arguments: Any | None = None,
        idempotent: bool | None = None,
        needs_approval: bool | None = None,
        holder: str | None = None,
        ttl_seconds: float | None = None,
        wait_seconds: float | None = None,
        request_id: str | None = None,
    ) -> types.Step:
        """Says whether to run the tool now and, if so, marks the step as running under a lease.
        should_run is true for a step that has not begun and needs no approval, and for an unknown one
        that was declared idempotent. A repeated request_id repeats should_run too, so give each attempt
        a new one. Fails with INVALID_ARGUMENT if the id was used with another name or other arguments.

        Args:
            step_id: Unique in the session. Usually the id of the tool call.
            name: The tool.
            arguments: Compared as JSON where they parse, so that spacing and the order of keys do
                not matter.
            idempotent: Running it twice does no harm, so it may run again once it is unknown. The
                first call decides.
            needs_approval: It must not run until ResolveStep approves it. The first call decides.
            holder: Who will run it, for people to read.
            ttl_seconds: How long until the step counts as unknown, unless its lease is renewed. By
                default 30; but a step that is begun under a lease runs for as long as that lease is
                live.
            wait_seconds: How long to wait while the step awaits approval, or is running elsewhere.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            steps_pb2.BeginStepRequest,
            session_id=session_id,
            step_id=step_id,
            name=name,
            arguments=arguments,
            idempotent=idempotent,
            needs_approval=needs_approval,
            holder=holder,
            ttl_seconds=ttl_seconds,
            wait_seconds=wait_seconds,
            request_id=request_id,
        )
        return self._call(request, types.Step)

    def finish_step(
        self,
        session_id: str,
        step_id: str,
        *,
        result: Any | None = None,
        format: str | None = None,
        is_error: bool | None = None,
        lease: types.Lease | Mapping[str, Any] | None = None,
        request_id: str | None = None,
    ) -> types.Step:
        """Stores the result of a step, and ends the lease that BeginStep made for it. In a Batch, the
        result commits with its message and its cost.
        Fails with ABORTED if the step has since been finished, resolved or begun again, or its lease has
        been lost; FAILED_PRECONDITION if it has not begun.

        Args:
            format: Names the encoding of the result.
            is_error: The result says that the tool failed.
            lease: As BeginStep returned it. It is needed only from a step's second attempt on, and
                not under that lease. The Python client fills it in for a step that it began.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            steps_pb2.FinishStepRequest,
            session_id=session_id,
            step_id=step_id,
            result=result,
            format=format,
            is_error=is_error,
            lease=lease,
            request_id=request_id,
        )
        return self._call(request, types.Step)

    def resolve_step(
        self,
        session_id: str,
        step_id: str,
        resolution: Literal["done", "retry", "approve", "deny"] | int,
        *,
        result: Any | None = None,
        format: str | None = None,
        is_error: bool | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Step:
        """Decides about a step that is unknown or awaits approval. A late FinishStep is then refused.
        Fails with FAILED_PRECONDITION if the resolution does not fit the step's status, or ABORTED for a
        stale expected_revision.

        Args:
            result: For done, what the tool gave. For deny, the reason, which the model is told.
            format: Names the encoding of the result.
            is_error: For done: the result says that the tool failed.
            expected_revision: Decide only if the step's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            steps_pb2.ResolveStepRequest,
            session_id=session_id,
            step_id=step_id,
            resolution=resolution,
            result=result,
            format=format,
            is_error=is_error,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Step)

    def get_step(
        self,
        session_id: str,
        step_id: str,
    ) -> types.Step:
        """Returns a step. One that was never recorded has the status not_begun.
        """
        request = build_request(
            steps_pb2.GetStepRequest,
            session_id=session_id,
            step_id=step_id,
        )
        return self._call(request, types.Step)

    def list_steps(
        self,
        session_id: str,
        *,
        open_only: bool | None = None,
        statuses: Iterable[Literal["not_begun", "running", "done", "unknown", "awaiting_approval", "denied"] | int] | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Step, types.ListStepsResponse]:
        """Lists a session's steps by id.

        Args:
            open_only: Leave out the steps that are done or denied, at no cost for how many those
                are.
            statuses: By default every status.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            steps_pb2.ListStepsRequest,
            session_id=session_id,
            open_only=open_only,
            statuses=statuses,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListStepsResponse)

    def get_stats(
        self,
    ) -> types.Stats:
        """Returns counts that are kept as writes happen, so it costs the same on a store of any size.
        For size_bytes, call MeasureStats: here it is unset until the namespace is given a quota.
        """
        request = build_request(
            store_pb2.GetStatsRequest,
        )
        return self._call(request, types.Stats)

    def measure_stats(
        self,
    ) -> types.Stats:
        """As GetStats, but always with size_bytes. In a namespace that has never been given a quota,
        that means reading every row.
        """
        request = build_request(
            store_pb2.MeasureStatsRequest,
        )
        return self._call(request, types.Stats)

    def set_quota(
        self,
        max_bytes: int,
        *,
        request_id: str | None = None,
    ) -> types.Stats:
        """Caps the namespace's size_bytes. From then on a write that would take it past the quota fails
        with RESOURCE_EXHAUSTED and the reason QUOTA_EXCEEDED, while reads and deletes work. It reads
        every row once, without holding up writers. If it is interrupted, call it again.
        It makes no event. Fails with INVALID_ARGUMENT for a negative number.

        Args:
            max_bytes: 0 sets no limit, but still keeps count of size_bytes.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            store_pb2.SetQuotaRequest,
            max_bytes=max_bytes,
            request_id=request_id,
        )
        return self._call(request, types.Stats)

    def check(
        self,
        *,
        all_namespaces: bool | None = None,
    ) -> types.CheckResponse:
        """Reads every record on one snapshot and reports where records, indexes and counts disagree.

        Args:
            all_namespaces: Check the whole store, not only this namespace.
        """
        request = build_request(
            store_pb2.CheckRequest,
            all_namespaces=all_namespaces,
        )
        return self._call(request, types.CheckResponse)

    def reclaim(
        self,
        *,
        request_id: str | None = None,
    ) -> types.ReclaimResponse:
        """Does one bounded step of clean-up: deleted data, expired values, old events and request ids,
        and sessions past their retention. An open store does this by itself.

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
    ) -> types.SessionTasks:
        """Normalises and replaces the plan, contract and tasks, and returns what was stored.
        It stamps no times. The feed gets tasks_saved with the stored value, on every call.
        Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT for an unknown
        status or type, a blank or repeated id, a JSON field that does not parse, a new verdict that is
        not independent, or dependencies that are unknown or form a cycle.
        A claim lasts only if its task's status, holder and attempts stay. Unless the save is under that
        claim's lease, so must the task's title and the plan's goal.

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
    ) -> types.SessionTasks:
        """Returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
        """
        request = build_request(
            tasks_pb2.GetTasksRequest,
            session_id=session_id,
        )
        return self._call(request, types.SessionTasks)

    def set_plan(
        self,
        session_id: str,
        goal: str,
        *,
        constraints: str | None = None,
        contract: types.TaskContract | Mapping[str, Any] | None = None,
        auto_continue_enabled: bool | None = None,
        auto_continue_max_iterations: int | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.ReplacedTasks:
        """Replaces everything with a drafting plan, a draft contract and no tasks. Ids start again from 1.

        Args:
            contract: Its goal and scope default to the plan's goal and constraints.
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.SetPlanRequest,
            session_id=session_id,
            goal=goal,
            constraints=constraints,
            contract=contract,
            auto_continue_enabled=auto_continue_enabled,
            auto_continue_max_iterations=auto_continue_max_iterations,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.ReplacedTasks)

    def clear_tasks(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.ReplacedTasks:
        """Removes the plan, the contract and the tasks. Ids start again from 1.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ClearTasksRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.ReplacedTasks)

    def propose_plan(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Moves the plan from drafting to proposed.
        Fails with FAILED_PRECONDITION from any other status, or with no plan.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ProposePlanRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def approve_plan(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Moves the plan from proposed to executing, and approves its contract.
        Fails with FAILED_PRECONDITION from any other status, or with no plan.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ApprovePlanRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def pause_plan(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Moves the plan from executing to paused.
        Fails with FAILED_PRECONDITION from any other status, or with no plan.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.PausePlanRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def resume_plan(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Moves the plan from paused to executing, and approves its contract.
        Fails with FAILED_PRECONDITION from any other status, or with no plan.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ResumePlanRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def abort_plan(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Aborts the plan, and asks the holders of its tasks to stop.
        Fails with FAILED_PRECONDITION if it is completed or aborted, or with no plan.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.AbortPlanRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def set_contract(
        self,
        session_id: str,
        contract: types.TaskContract | Mapping[str, Any],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Replaces the contract with a fresh draft. Its goal and scope default to the plan's goal and
        constraints.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.SetContractRequest,
            session_id=session_id,
            contract=contract,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def approve_contract(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Approves the contract, making the default one from the plan if there is none.
        Fails with FAILED_PRECONDITION if there is neither.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ApproveContractRequest,
            session_id=session_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def add_task(
        self,
        session_id: str,
        title: str,
        *,
        description: str | None = None,
        status: Literal["pending", "in_progress", "completed", "cancelled", "failed"] | int | None = None,
        run_id: str | None = None,
        depends_on: Iterable[str] | None = None,
        max_attempts: int | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Task:
        """Adds a task under the next id. It needs no plan, and never reopens one.
        After this edit and the next two, a proposed plan with a task in progress starts executing, and
        an unfinished plan whose tasks are all completed or cancelled is completed.

        Args:
            status: By default pending.
            depends_on: The ids of the tasks that must be completed before this one can be claimed.
            max_attempts: How often it may be claimed before it fails. By default there is no limit.
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.AddTaskRequest,
            session_id=session_id,
            title=title,
            description=description,
            status=status,
            run_id=run_id,
            depends_on=depends_on,
            max_attempts=max_attempts,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Task)

    def update_task(
        self,
        session_id: str,
        task_id: str,
        *,
        title: str | None = UNCHANGED,
        description: str | None = UNCHANGED,
        status: Literal["pending", "in_progress", "completed", "cancelled", "failed"] | int | None = UNCHANGED,
        run_id: str | None = UNCHANGED,
        depends_on: Iterable[str] | None = UNCHANGED,
        max_attempts: int | None = UNCHANGED,
        result: Any | None = UNCHANGED,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Task:
        """Changes the named fields of a task and no others. The plan may move on, as in AddTask.
        A claim on the task ends when it leaves in_progress. Fails with INVALID_ARGUMENT if its
        dependencies would form a cycle.

        Args:
            result: What came of the task.
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_update(
            tasks_pb2.UpdateTaskRequest,
            session_id=session_id,
            task_id=task_id,
            title=title,
            description=description,
            status=status,
            run_id=run_id,
            depends_on=depends_on,
            max_attempts=max_attempts,
            result=result,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Task)

    def remove_task(
        self,
        session_id: str,
        task_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Task:
        """Removes a task and returns it. Its id is not given out again. The plan may move on, as in AddTask.
        Fails with FAILED_PRECONDITION while another task depends on it.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.RemoveTaskRequest,
            session_id=session_id,
            task_id=task_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.Task)

    def claim_task(
        self,
        session_id: str,
        *,
        holder: str | None = None,
        ttl_seconds: float | None = None,
        wait_seconds: float | None = None,
        task_id: str | None = None,
        request_id: str | None = None,
    ) -> types.TaskClaim:
        """Takes a task that is ready, puts it in progress, and gives a lease on it. Finish it under that
        lease. A task is ready if its dependencies are completed, and it is pending or its last claim
        has expired. Expired claims come first, then the order of the list. If there is a plan, it must
        be executing. With no task ready, the answer has no task and no lease.

        Args:
            holder: Who is taking it, for people to read.
            ttl_seconds: How long until someone else may take the task over, unless the lease is
                renewed. By default 30.
            wait_seconds: How long to wait for a task to become ready.
            task_id: Take only this task. By default any.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ClaimTaskRequest,
            session_id=session_id,
            holder=holder,
            ttl_seconds=ttl_seconds,
            wait_seconds=wait_seconds,
            task_id=task_id,
            request_id=request_id,
        )
        return self._call(request, types.TaskClaim)

    def add_evidence(
        self,
        session_id: str,
        task_id: str,
        evidence: types.TaskEvidence | Mapping[str, Any],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.TaskEvidence:
        """Adds evidence to a task under the next id.
        Fails with INVALID_ARGUMENT unless it has a type and a title, summary, URL, command or path, or
        if it is a verdict that is not independent.

        Args:
            evidence: Its id is ignored. Its created_at is by default now.
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.AddEvidenceRequest,
            session_id=session_id,
            task_id=task_id,
            evidence=evidence,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.TaskEvidence)

    def remove_evidence(
        self,
        session_id: str,
        evidence_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.TaskEvidence:
        """Removes evidence and returns it.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.RemoveEvidenceRequest,
            session_id=session_id,
            evidence_id=evidence_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.TaskEvidence)

    def set_proof_state(
        self,
        session_id: str,
        evidence_id: str,
        proof_state: Literal["reported", "pending", "passed", "failed", "stale"] | int,
        *,
        proof_origin: Literal["legacy", "worker_report", "independent_verifier"] | int | None = None,
        verifier_id: str | None = None,
        verifier: str | None = None,
        subject_digest: str | None = None,
        rationale: str | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.TaskEvidence:
        """Moves evidence to another proof state, and sets the fields that are given.
        The moves are reported or stale to pending, pending to passed or failed, and any to stale.
        Staying put changes nothing. Fails with FAILED_PRECONDITION for any other move, INVALID_ARGUMENT
        for a verdict that is not independent.

        Args:
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.SetProofStateRequest,
            session_id=session_id,
            evidence_id=evidence_id,
            proof_state=proof_state,
            proof_origin=proof_origin,
            verifier_id=verifier_id,
            verifier=verifier,
            subject_digest=subject_digest,
            rationale=rationale,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.TaskEvidence)

    def mark_stale_evidence(
        self,
        session_id: str,
        subject_digest: str,
        *,
        evidence_id: str | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.SessionTasks:
        """Marks as stale the evidence that was checked against anything but this subject digest.

        Args:
            subject_digest: The fingerprint of the work as it is now.
            evidence_id: By default, all evidence that has a subject digest.
            expected_revision: Write only if the tasks' revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.MarkStaleEvidenceRequest,
            session_id=session_id,
            subject_digest=subject_digest,
            evidence_id=evidence_id,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.SessionTasks)

    def claim_auto_continue(
        self,
        session_id: str,
        *,
        request_id: str | None = None,
    ) -> types.ClaimAutoContinueResponse:
        """Asks for one unprompted turn after the plan has been completed. Turns are counted over 24 hours,
        across plans. At the limit the claim is refused, and auto_continue_enabled is switched off.
        Fails with FAILED_PRECONDITION unless the plan is completed, has auto_continue_enabled, and the
        session's consent allows auto_resume.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tasks_pb2.ClaimAutoContinueRequest,
            session_id=session_id,
            request_id=request_id,
        )
        return self._call(request, types.ClaimAutoContinueResponse)

    def format_tasks_for_injection(
        self,
        session_id: str,
    ) -> types.TasksText:
        """Returns the Markdown that reminds a model of the active plan and the open tasks.
        It is empty if there are none.
        """
        request = build_request(
            tasks_pb2.FormatTasksForInjectionRequest,
            session_id=session_id,
        )
        return self._call(request, types.TasksText)

    def get_archive_summary(
        self,
        session_id: str,
    ) -> types.TasksText:
        """Returns a plain account of the plan and every task, for keeping. It is empty if there are none.
        """
        request = build_request(
            tasks_pb2.GetArchiveSummaryRequest,
            session_id=session_id,
        )
        return self._call(request, types.TasksText)

    def list_sessions_with_plans(
        self,
        *,
        include_hidden: bool | None = None,
        active_only: bool | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.SessionWithPlanTasks, types.ListSessionsWithPlansResponse]:
        """Lists the sessions whose plan has a goal, archived ones too, the newest plan first.

        Args:
            active_only: Leave out completed and aborted plans.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            tasks_pb2.ListSessionsWithPlansRequest,
            include_hidden=include_hidden,
            active_only=active_only,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListSessionsWithPlansResponse)

    def add_timeline_event(
        self,
        session_id: str,
        type: str,
        content: str,
        *,
        metadata: Mapping[str, str] | None = None,
        duration_ns: int | None = None,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.TimelineEvent:
        """Adds an event of any type, such as `user_input`. The feed gets timeline_extended.
        Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank type or a negative duration.

        Args:
            duration_ns: How long it took.
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.AddTimelineEventRequest,
            session_id=session_id,
            type=type,
            content=content,
            metadata=metadata,
            duration_ns=duration_ns,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.TimelineEvent)

    def add_action(
        self,
        session_id: str,
        tool_name: str,
        target: str,
        *,
        duration_ns: int | None = None,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.TimelineEvent:
        """Adds an `action` event, with the metadata `tool` and `target`. The feed gets timeline_extended.
        Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool or a negative duration.

        Args:
            target: What the tool worked on, such as a path or a command.
            duration_ns: How long it took.
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.AddActionRequest,
            session_id=session_id,
            tool_name=tool_name,
            target=target,
            duration_ns=duration_ns,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.TimelineEvent)

    def add_decision(
        self,
        session_id: str,
        decision: str,
        *,
        reason: str | None = None,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.TimelineEvent:
        """Adds a `decision` event, with the metadata `reason`. The feed gets timeline_extended.
        Fails with NOT_FOUND.

        Args:
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.AddDecisionRequest,
            session_id=session_id,
            decision=decision,
            reason=reason,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.TimelineEvent)

    def add_milestone(
        self,
        session_id: str,
        description: str,
        *,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.TimelineEvent:
        """Adds a `milestone` event. The feed gets timeline_extended. Fails with NOT_FOUND.

        Args:
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.AddMilestoneRequest,
            session_id=session_id,
            description=description,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.TimelineEvent)

    def add_error(
        self,
        session_id: str,
        error: str,
        *,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.TimelineEvent:
        """Adds an `error` event. The feed gets timeline_extended. Fails with NOT_FOUND.

        Args:
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.AddErrorRequest,
            session_id=session_id,
            error=error,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.TimelineEvent)

    def add_file_change(
        self,
        session_id: str,
        path: str,
        action: str,
        *,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.TimelineEvent:
        """Adds a `file_change` event, with the metadata `path` and `action`. The feed gets
        timeline_extended. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank path.

        Args:
            action: Usually `create`, `modify` or `delete`.
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.AddFileChangeRequest,
            session_id=session_id,
            path=path,
            action=action,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.TimelineEvent)

    def import_timeline(
        self,
        session_id: str,
        events: Iterable[types.TimelineEvent | Mapping[str, Any]],
        *,
        start_time: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.Timeline:
        """Adds events that were recorded elsewhere, all or none. An event keeps its id, unless that is
        blank or already in use, in which case it gets a new one. The feed gets one timeline_extended.
        Fails with NOT_FOUND, or INVALID_ARGUMENT for a negative duration.

        Args:
            events: An event with no timestamp gets the present time.
            start_time: Replaces the time that the timeline starts at.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            timeline_pb2.ImportTimelineRequest,
            session_id=session_id,
            events=events,
            start_time=start_time,
            request_id=request_id,
        )
        return self._call(request, types.Timeline)

    def get_timeline(
        self,
        session_id: str,
    ) -> types.Timeline:
        """Returns a timeline's length, counts and summary, at the same cost however long it is.
        Fails with NOT_FOUND.
        """
        request = build_request(
            timeline_pb2.GetTimelineRequest,
            session_id=session_id,
        )
        return self._call(request, types.Timeline)

    def list_timeline_events(
        self,
        session_id: str,
        *,
        type: str | None = None,
        start_time: datetime | Timestamp | str | None = None,
        end_time: datetime | Timestamp | str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.TimelineEvent, types.ListTimelineEventsResponse]:
        """Lists events by time, and those of one time in the order they were added. Fails with NOT_FOUND.

        Args:
            type: Only events of exactly this type.
            start_time: Only events at or after this time.
            end_time: Only events at or before this time.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            timeline_pb2.ListTimelineEventsRequest,
            session_id=session_id,
            type=type,
            start_time=start_time,
            end_time=end_time,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListTimelineEventsResponse)

    def render_timeline(
        self,
        session_id: str,
        *,
        type: str | None = None,
        start_time: datetime | Timestamp | str | None = None,
        end_time: datetime | Timestamp | str | None = None,
        max_width: int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.TimelineLine, types.RenderTimelineResponse]:
        """Lists the lines of a timeline as text: a heading, a line for each event, and totals. The
        heading and the totals describe the whole timeline, whatever the filters. Fails with NOT_FOUND.

        Args:
            type: Only events of exactly this type.
            start_time: Only events at or after this time.
            end_time: Only events at or before this time.
            max_width: An event's line is cut to this many code points. By default 80, and at least
                40.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            timeline_pb2.RenderTimelineRequest,
            session_id=session_id,
            type=type,
            start_time=start_time,
            end_time=end_time,
            max_width=max_width,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.RenderTimelineResponse)

    def create_token(
        self,
        name: str,
        *,
        secret: str | None = None,
        role: Literal["monitor", "read", "write", "admin"] | int | None = None,
        namespaces: Iterable[str] | None = None,
        redact: types.RedactionPolicy | Mapping[str, Any] | None = None,
        expires_at: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.Token:
        """Creates a token for a random secret that you have generated. Only the secret's hash is stored.
        Fails with ALREADY_EXISTS if the secret is in use, or PERMISSION_DENIED if the new token would
        reach a namespace, or see a redacted field, that the caller's token cannot, or outlast it.

        Args:
            name: Says whose it is. It need not be unique.
            secret: Required. 32 to 256 random characters of base64 or hex, as from
                `secrets.token_urlsafe()`.
            role: Required.
            namespaces: The namespaces that it may use, or `*` for every one. By default the
                namespace of this call.
            redact: Fields of live state to blank, in addition to those that the server blanks.
            expires_at: A time in the future. By default the token never expires.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tokens_pb2.CreateTokenRequest,
            name=name,
            secret=secret,
            role=role,
            namespaces=namespaces,
            redact=redact,
            expires_at=expires_at,
            request_id=request_id,
        )
        return self._call(request, types.Token)

    def list_tokens(
        self,
        *,
        within: Iterable[str] | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Token, types.ListTokensResponse]:
        """Lists tokens by id. An admin sees a token only if it has all of that token's namespaces.

        Args:
            within: List only tokens whose namespaces are all among these. By default, all that the
                caller may see.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            tokens_pb2.ListTokensRequest,
            within=within,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListTokensResponse)

    def revoke_token(
        self,
        token_id: str,
        *,
        within: Iterable[str] | None = None,
        request_id: str | None = None,
    ) -> types.Token:
        """Deletes a token and returns it. Its next call fails, and its open streams and waits end.
        Fails with NOT_FOUND for a token that ListTokens would not list.

        Args:
            within: Revoke the token only if its namespaces are all among these. By default, any
                token that the caller may see.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tokens_pb2.RevokeTokenRequest,
            token_id=token_id,
            within=within,
            request_id=request_id,
        )
        return self._call(request, types.Token)

    def verify_token(
        self,
        secret: str,
    ) -> types.Token:
        """Finds the token that a secret belongs to. Fails with UNAUTHENTICATED if there is none, or
        if it has expired.
        """
        request = build_request(
            tokens_pb2.VerifyTokenRequest,
            secret=secret,
        )
        return self._call(request, types.Token)

    def record_tool_call(
        self,
        session_id: str,
        tool_name: str,
        *,
        tool_call_id: str | None = None,
        phase: Literal["localize", "repair", "validate", "review", "planning"] | int | None = None,
        input_tokens: int | None = None,
        output_tokens: int | None = None,
        duration_ms: int | None = None,
        error: str | None = None,
        timestamp: datetime | Timestamp | str | None = None,
        request_id: str | None = None,
    ) -> types.ToolCallRecord:
        """Adds a record, and counts it in the profiles of the session and of the namespace.
        A tool_call_id is recorded once in a namespace, until its session is deleted. If you report it
        again, from any session, the existing record is updated and returned: it keeps the larger of
        each token count and of the duration, and takes the error if it had none.
        The feed gets tool_call_recorded, unless nothing changed.
        Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool_name or a negative amount.

        Args:
            tool_call_id: An id that no other use of a tool in the namespace has. Without one, every
                report is another use.
            phase: Anything that is not a phase counts as unknown.
            error: Why it failed. A long text is cut.
            timestamp: By default now.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tool_calls_pb2.RecordToolCallRequest,
            session_id=session_id,
            tool_name=tool_name,
            tool_call_id=tool_call_id,
            phase=phase,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            duration_ms=duration_ms,
            error=error,
            timestamp=timestamp,
            request_id=request_id,
        )
        return self._call(request, types.ToolCallRecord)

    def list_tool_calls(
        self,
        session_id: str,
        *,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.ToolCallRecord, types.ListToolCallsResponse]:
        """Lists a session's records in the order that they were added. Fails with NOT_FOUND.

        Args:
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            tool_calls_pb2.ListToolCallsRequest,
            session_id=session_id,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListToolCallsResponse)

    def list_tool_profiles(
        self,
        *,
        session_id: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.ToolProfile, types.ListToolProfilesResponse]:
        """Lists totals by tool and phase: most tokens first, then by name, then by phase.
        Deleting a session takes its records out of them. Fails with NOT_FOUND.

        Args:
            session_id: By default the whole namespace.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            tool_calls_pb2.ListToolProfilesRequest,
            session_id=session_id,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListToolProfilesResponse)

    def split_budget(
        self,
        tokens: int,
        *,
        session_id: str | None = None,
    ) -> types.SplitBudgetResponse:
        """Divides a budget of tokens among the phases, in proportion to the tokens that their tools have
        used. Each share is rounded down, and the largest phase gets the remainder. Fails with
        NOT_FOUND.

        Args:
            session_id: The session whose tool calls set the proportions. By default the whole
                namespace.
        """
        request = build_request(
            tool_calls_pb2.SplitBudgetRequest,
            tokens=tokens,
            session_id=session_id,
        )
        return self._call(request, types.SplitBudgetResponse)

    def decide_delivery(
        self,
        session_id: str,
        path: str,
        content_hash: str,
        size_bytes: int,
        *,
        symbols: Iterable[types.FileSymbol | Mapping[str, Any]] | None = None,
        context_used: int | None = None,
        context_window: int | None = None,
        model: str | None = None,
        pointer_bytes: int | None = None,
        signature_bytes: int | None = None,
    ) -> types.DeliveryDecision:
        """Decides whether to send a file whole, as its changes, as its signatures or as a short
        reference. It writes nothing: send the file in that form, then call RecordDelivery.

        Args:
            size_bytes: The size of the content in UTF-8. No short form is chosen that would cost
                more.
            symbols: The file's symbols as they are now. A delta needs them, with spans that do not
                overlap.
            context_used: The size of the agent's context now, in tokens, if you know it.
            context_window: The size of the model's context window, in tokens. By default the
                max_context_tokens of the session's live state or, without that, a size guessed from
                the model's name.
            pointer_bytes: The size of one pointer as you render it. By default that of the line in
                the decision.
            signature_bytes: The size of the file's signatures as you render them, if you know it.
        """
        request = build_request(
            tracker_pb2.DecideDeliveryRequest,
            session_id=session_id,
            path=path,
            content_hash=content_hash,
            size_bytes=size_bytes,
            symbols=symbols,
            context_used=context_used,
            context_window=context_window,
            model=model,
            pointer_bytes=pointer_bytes,
            signature_bytes=signature_bytes,
        )
        return self._call(request, types.DeliveryDecision)

    def record_delivery(
        self,
        session_id: str,
        path: str,
        content_hash: str,
        strategy: Literal["full_fresh", "escalated_full", "session_signature", "sha_pointer", "semantic_delta"] | int,
        *,
        original_tokens: int | None = None,
        delivered_tokens: int | None = None,
        tool_name: str | None = None,
        context_used: int | None = None,
        symbols: Iterable[types.FileSymbol | Mapping[str, Any]] | None = None,
        partial: bool | None = None,
        request_id: str | None = None,
    ) -> types.TrackedFile:
        """Records that a file was sent: it counts the tokens in the savings ledger and updates the
        tracker, in one transaction. A file's age is counted from when it was last sent in full, so
        sending a short form does not raise the confidence.
        If the delivery is partial, or is a short form of content that is not tracked, only the ledger
        is updated and the answer is empty. The feed also gets savings_recorded.

        Args:
            strategy: How it was sent.
            original_tokens: The tokens that the whole file would have taken.
            delivered_tokens: The tokens that were sent.
            tool_name: The tool to count it under in the savings ledger. By default `read`.
            context_used: The size of the agent's context now, in tokens, if you know it.
            symbols: If given, they replace the file's symbol_hashes. Their spans are not needed.
            partial: The content was cut short.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tracker_pb2.RecordDeliveryRequest,
            session_id=session_id,
            path=path,
            content_hash=content_hash,
            strategy=strategy,
            original_tokens=original_tokens,
            delivered_tokens=delivered_tokens,
            tool_name=tool_name,
            context_used=context_used,
            symbols=symbols,
            partial=partial,
            request_id=request_id,
        )
        return self._call(request, types.TrackedFile)

    def estimate_confidence(
        self,
        tokens_since: int,
        *,
        context_window: int | None = None,
        model: str | None = None,
    ) -> types.EstimateConfidenceResponse:
        """Says how likely a model is to still see something that it was sent tokens_since tokens ago. It
        uses only its arguments.

        Args:
            context_window: By default a size guessed from the model's name. 0 or less gives low
                confidence.
        """
        request = build_request(
            tracker_pb2.EstimateConfidenceRequest,
            tokens_since=tokens_since,
            context_window=context_window,
            model=model,
        )
        return self._call(request, types.EstimateConfidenceResponse)

    def track_file(
        self,
        session_id: str,
        path: str,
        content_hash: str,
        *,
        token_distance_at_send: int | None = None,
        disclosure_level: str | None = None,
        request_id: str | None = None,
    ) -> types.TrackedFile:
        """Notes that a file has just been sent, without counting it in the savings ledger. The file
        becomes the most recently used. A new content_hash clears its symbol_hashes and
        context_used_at_send.

        Args:
            token_distance_at_send: By default the ledger's total_delivered_tokens, so record the
                savings first.
            disclosure_level: Free text such as `full` or `signature`.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tracker_pb2.TrackFileRequest,
            session_id=session_id,
            path=path,
            content_hash=content_hash,
            token_distance_at_send=token_distance_at_send,
            disclosure_level=disclosure_level,
            request_id=request_id,
        )
        return self._call(request, types.TrackedFile)

    def update_tracked_file(
        self,
        session_id: str,
        path: str,
        *,
        context_used_at_send: int | None = UNCHANGED,
        symbol_hashes: Mapping[str, str] | None = UNCHANGED,
        request_id: str | None = None,
    ) -> types.TrackedFile:
        """Changes the named fields of a tracked file, without counting as a use of it.
        For a path that is not tracked, it returns an empty value and writes nothing.

        Args:
            context_used_at_send: 0 or less changes nothing.
            symbol_hashes: Replaces all of the file's symbol hashes.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_update(
            tracker_pb2.UpdateTrackedFileRequest,
            session_id=session_id,
            path=path,
            context_used_at_send=context_used_at_send,
            symbol_hashes=symbol_hashes,
            request_id=request_id,
        )
        return self._call(request, types.TrackedFile)

    def lookup_file(
        self,
        session_id: str,
        path: str,
        *,
        content_hash: str | None = None,
        request_id: str | None = None,
    ) -> types.FileLookup:
        """Finds a tracked file and makes it the most recently used, even if its hash differs.

        Args:
            content_hash: The hash to compare with.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tracker_pb2.LookupFileRequest,
            session_id=session_id,
            path=path,
            content_hash=content_hash,
            request_id=request_id,
        )
        return self._call(request, types.FileLookup)

    def peek_file(
        self,
        session_id: str,
        path: str,
        *,
        content_hash: str | None = None,
    ) -> types.FileLookup:
        """Finds a tracked file, without counting as a use of it.

        Args:
            content_hash: The hash to compare with.
        """
        request = build_request(
            tracker_pb2.PeekFileRequest,
            session_id=session_id,
            path=path,
            content_hash=content_hash,
        )
        return self._call(request, types.FileLookup)

    def list_tracked_files(
        self,
        session_id: str,
        *,
        limit: int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.TrackedFile, types.ListTrackedFilesResponse]:
        """Lists tracked files, most recently used first.

        Args:
            limit: Only this many, over all pages. 0 or less means all.
            page_size: The most items that one page holds, up to 1,000.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            tracker_pb2.ListTrackedFilesRequest,
            session_id=session_id,
            limit=limit,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListTrackedFilesResponse)

    def get_tracker(
        self,
        session_id: str,
    ) -> types.Tracker:
        """Returns how many files are tracked, and how many can be.
        """
        request = build_request(
            tracker_pb2.GetTrackerRequest,
            session_id=session_id,
        )
        return self._call(request, types.Tracker)

    def resize_tracker(
        self,
        session_id: str,
        max_files: int,
        *,
        request_id: str | None = None,
    ) -> types.Tracker:
        """Sets how many files can be tracked, and at once forgets those beyond it.

        Args:
            max_files: 0 or less restores the default capacity.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tracker_pb2.ResizeTrackerRequest,
            session_id=session_id,
            max_files=max_files,
            request_id=request_id,
        )
        return self._call(request, types.Tracker)

    def reset_tracker(
        self,
        session_id: str,
        *,
        request_id: str | None = None,
    ) -> types.Tracker:
        """Forgets every file. The capacity and the savings ledger stay.

        Args:
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tracker_pb2.ResetTrackerRequest,
            session_id=session_id,
            request_id=request_id,
        )
        return self._call(request, types.Tracker)

    def import_tracker(
        self,
        session_id: str,
        files: Iterable[types.TrackedFile | Mapping[str, Any]],
        *,
        replace: bool | None = None,
        request_id: str | None = None,
    ) -> types.Tracker:
        """Fills the tracker with files that were tracked elsewhere, as many as it has room for. If the
        session has ever been compacted, they count as sent before that, and so have low confidence.
        Fails with ALREADY_EXISTS if the tracker has files and replace is not set.

        Args:
            files: Most recent first.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            tracker_pb2.ImportTrackerRequest,
            session_id=session_id,
            files=files,
            replace=replace,
            request_id=request_id,
        )
        return self._call(request, types.Tracker)

    def append_messages(
        self,
        session_id: str,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.AppendMessagesResponse:
        """Adds messages to the end of a session, in order, all or none.
        Each gets the next sequence number; the feed gets one messages_appended for them all.
        A message whose id the session already holds is not stored again. If pop or clear took it off
        the end of the live view, it returns there, unless a newer message is now last.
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
        first_seq: int | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Message, types.ListMessagesResponse]:
        """Lists messages oldest first, exactly as stored. The range is fixed by the first page.
        Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.

        Args:
            view: By default the live view.
            after_seq: Only what follows the last message whose sequence number is at most this.
            before_seq: Only up to the last message whose sequence number is less than this.
            offset: Skip this many from the start of that range.
            last: Of what remains, only the newest N. 0 gives none.
            first_seq: Start at exactly this message, in place of after_seq. If the view lacks it,
                nothing is listed.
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
            first_seq=first_seq,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListMessagesResponse)

    def find_message_ids(
        self,
        session_id: str,
        message_ids: Iterable[str],
    ) -> types.FindMessageIdsResponse:
        """Tells which of these ids the session holds, in its live view or its log. Fails with NOT_FOUND.
        """
        request = build_request(
            transcripts_pb2.FindMessageIdsRequest,
            session_id=session_id,
            message_ids=message_ids,
        )
        return self._call(request, types.FindMessageIdsResponse)

    def pop_message(
        self,
        session_id: str,
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Message:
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
    ) -> types.ClearMessagesResponse:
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

    def replace_messages(
        self,
        session_id: str,
        message_ids: Iterable[str],
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.ReplaceMessagesResponse:
        """Puts new messages, or none, in the place of a run of the live view. What lies before and after
        the run stays, even if it was appended since you read it. The log and forks keep the old
        messages, and the log gains the new ones. The feed gets messages_replaced.
        Fails with NOT_FOUND, ALREADY_EXISTS for a new message with a used id, or ABORTED if the live
        view no longer has that run or expected_revision is stale.

        Args:
            message_ids: The id of every message in the run, in order. At least one.
            expected_revision: Write only if the transcript's revision is this.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            transcripts_pb2.ReplaceMessagesRequest,
            session_id=session_id,
            message_ids=message_ids,
            messages=messages,
            expected_revision=expected_revision,
            request_id=request_id,
        )
        return self._call(request, types.ReplaceMessagesResponse)

    def rewrite_messages(
        self,
        session_id: str,
        messages: Iterable[types.Message | Mapping[str, Any]],
        *,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.RewriteMessagesResponse:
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
    ) -> types.EstimateTokensResponse:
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
        expected_revision: int | None = None,
    ) -> types.Value:
        """Returns one value. Fails with NOT_FOUND if it is absent or has expired.
        With expected_revision it fails with ABORTED on a mismatch, and so guards a Batch that depends
        on a value without writing it.

        Args:
            expected_revision: Answer only if the value's revision is this.
        """
        request = build_request(
            values_pb2.GetValueRequest,
            key=key,
            session_id=session_id,
            owner=owner,
            expected_revision=expected_revision,
        )
        return self._call(request, types.Value)

    def list_named_values(
        self,
        names: Iterable[str],
        *,
        prefix: Iterable[str] | None = None,
        keys_only: bool | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
    ) -> Listing[types.Value, types.ListValuesResponse]:
        """Returns up to 1,000 values that share a prefix, in the order asked for. Those that are absent
        or have expired are left out. Each page is read on one snapshot.

        Args:
            names: The last part of each key.
            prefix: The parts that come before it.
            keys_only: Leave the data out.
            page_size: By default as many as fit.
            page_token: The next_page_token of the page before.
        """
        request = build_request(
            values_pb2.ListNamedValuesRequest,
            names=names,
            prefix=prefix,
            keys_only=keys_only,
            session_id=session_id,
            owner=owner,
            page_size=page_size,
            page_token=page_token,
        )
        return Listing(self._call, request, types.ListValuesResponse)

    def put_value(
        self,
        key: Iterable[str],
        data: bytes | str,
        *,
        format: str | None = None,
        ttl_seconds: float | None = None,
        deduplicate: bool | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Value:
        """Stores a value and returns it without its data. The feed gets value_put.
        With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.

        Args:
            format: Names the encoding of the data.
            ttl_seconds: How long the value lives. By default for ever.
            deduplicate: Store only once what the data has in common with the session's other values
                that were put in this way, such as earlier versions of a growing state. It is read
                as any other value is. Needs session_id.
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
            deduplicate=deduplicate,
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
        expected_revision: int | None = None,
        request_id: str | None = None,
    ) -> types.Value:
        """Restarts a value's time to live, and returns it without its data. The feed gets value_put.
        Fails with NOT_FOUND if it is absent or has expired, or ABORTED for a stale expected_revision.

        Args:
            ttl_seconds: By default the time to live that the value was last given.
            expected_revision: Renew only if the value's revision is this. The renewal gives it a
                new one.
            request_id: Repeating it within an hour returns the first response and writes nothing.
        """
        request = build_request(
            values_pb2.RenewValueRequest,
            key=key,
            ttl_seconds=ttl_seconds,
            session_id=session_id,
            owner=owner,
            expected_revision=expected_revision,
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
    ) -> types.DeleteValuesResponse:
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
    ) -> Listing[types.Value, types.ListValuesResponse]:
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
        return Listing(self._call, request, types.ListValuesResponse)

    def delete_values(
        self,
        prefix: Iterable[str],
        *,
        starts_with: str | None = None,
        session_id: str | None = None,
        owner: str | None = None,
        request_id: str | None = None,
    ) -> types.DeleteValuesResponse:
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

    def build_request(
        self,
        session_id: str,
        format: Literal["openai_chat", "openai_responses", "anthropic", "gemini", "bedrock", "ai_sdk", "langchain", "openai_agents_js", "claude_code"] | int,
        max_tokens: int,
        *,
        system_prompt: str | None = None,
        tools: Iterable[Any] | None = None,
        cache_markers: bool | None = None,
    ) -> ModelRequest:
        """Returns the system prompt and the conversation as a dict, for a provider's SDK, within max_tokens.
        It is `build_context` with a format, which the dict has as its `context`.

        Args:
            format: Also write the context as a request in this format, and count all that the
                request holds.
            system_prompt: By default the session's prompt_override, or else the system messages
                that open the transcript. The empty string means none.
            tools: With a format, the tool definitions that you will send. They are counted, and not
                returned.
            cache_markers: With a format, mark the system prompt and the conversation for the
                provider's prompt cache.
        """
        request = build_request(
            context_pb2.BuildContextRequest,
            session_id=session_id,
            format=format,
            max_tokens=max_tokens,
            system_prompt=system_prompt,
            tools=tools,
            cache_markers=cache_markers,
            mark_bytes=True,
        )
        return ModelRequest(self._call(request, types.Context))
