// Generated from the proto files by `make generate`. DO NOT EDIT.

import type { MessageInitShape as Init } from "@bufbuild/protobuf";
import { Step } from "../batch.js";
import { Listing } from "../listing.js";
import type { CallOptions, Transport } from "../transport.js";
import { Stream } from "../watch.js";
import * as pb from "./types.js";

export class Operations {
  protected constructor(protected readonly transport: Transport) {}

  /**
   * Compacts with a built-in strategy. If there is nothing to fold it writes nothing.
   * The feed gets messages_compacted and snapshot_saved.
   * Fails with NOT_FOUND; FAILED_PRECONDITION and the fact tokens_needed if what must stay is over
   * max_tokens; ABORTED if anything but an append changed the transcript meanwhile.
   */
  compact(request: Init<typeof pb.CompactRequestSchema>, options: CallOptions = {}): Promise<pb.CompactResult> {
    return this.transport.call(pb.CompactionService.method.compact, request, options);
  }

  /**
   * Chooses a cut as the cut strategy does, and returns what lies before it for you to summarise.
   * It holds nothing, and need not be followed by a commit. Fails with NOT_FOUND.
   */
  prepareCompaction(request: Init<typeof pb.PrepareCompactionRequestSchema>, options: CallOptions = {}): Promise<pb.PreparedCompaction> {
    return this.transport.call(pb.CompactionService.method.prepareCompaction, request, options);
  }

  /**
   * Replaces the prepared messages with your summary. The feed gets the events of Compact.
   * Fails with NOT_FOUND, or ABORTED if anything but an append has changed the transcript since.
   */
  commitCompaction(request: Init<typeof pb.CommitCompactionRequestSchema>, options: CallOptions = {}): Promise<pb.CompactResult> {
    return this.transport.call(pb.CompactionService.method.commitCompaction, request, options);
  }

  /**
   * Brings back what the latest compaction folded, and keeps what has been appended since. Call it
   * again for the one before. Snapshots stay. The feed gets compaction_undone.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION if there is
   * none, or if its summaries have since been popped, cleared or rewritten.
   */
  undoCompaction(request: Init<typeof pb.UndoCompactionRequestSchema>, options: CallOptions = {}): Promise<pb.UndoCompactionResponse> {
    return this.transport.call(pb.CompactionService.method.undoCompaction, request, options);
  }

  /**
   * Lists a session's compactions, newest first, with the messages that each one replaced. They
   * include those whose summaries a fork inherited, and those that were made elsewhere and
   * imported. One that was undone, or that wrote no message, is left out. Fails with NOT_FOUND.
   */
  listCompactions(request: Init<typeof pb.ListCompactionsRequestSchema>, options: CallOptions = {}): Listing<pb.ListCompactionsResponse["compactions"][number], pb.ListCompactionsResponse> {
    return new Listing(this.transport, pb.CompactionService.method.listCompactions, request, options, (page) => page.compactions);
  }

  /**
   * Returns the summary that the cut strategy would write for these messages. Stores nothing.
   */
  buildCompactionSummary(request: Init<typeof pb.BuildCompactionSummaryRequestSchema>, options: CallOptions = {}): Promise<pb.BuildCompactionSummaryResponse> {
    return this.transport.call(pb.CompactionService.method.buildCompactionSummary, request, options);
  }

  /**
   * Scores each of these messages as the strategies do. Stores nothing.
   */
  scoreImportance(request: Init<typeof pb.ScoreImportanceRequestSchema>, options: CallOptions = {}): Promise<pb.ScoreImportanceResponse> {
    return this.transport.call(pb.CompactionService.method.scoreImportance, request, options);
  }

  /**
   * Finds the key facts, files and tool calls of these messages. Stores nothing.
   */
  summarizeBlock(request: Init<typeof pb.SummarizeBlockRequestSchema>, options: CallOptions = {}): Promise<pb.CompactedBlock> {
    return this.transport.call(pb.CompactionService.method.summarizeBlock, request, options);
  }

  /**
   * Returns the system prompt, the anchors, the latest summary, the open tasks, and then the newest
   * messages that fit, never costing more than max_tokens.
   * A reply comes whole, with the results of its calls, or not at all. A call that has no result
   * gets one that says so, which is not stored. A result whose call is gone is left out, and one
   * that is too large for the budget is clipped.
   * With a format, the first and the latest request that the user typed are always there, the open
   * tasks come last, and older messages leave in large steps, so that a provider's cache holds.
   * Fails with NOT_FOUND, or FAILED_PRECONDITION and the fact tokens_needed if what must stay does
   * not fit: the first four parts or, with a format, the system prompt, anchors and tools.
   */
  buildContext(request: Init<typeof pb.BuildContextRequestSchema>, options: CallOptions = {}): Promise<pb.Context> {
    return this.transport.call(pb.ContextService.method.buildContext, request, options);
  }

  /**
   * Returns the newest stored messages that fit a budget, without results whose call was left out.
   * The latest summary always comes first, with the system prompt and anchors before it and the
   * injections after it. They are not charged to the budget, so the answer can cost more.
   * Fails with NOT_FOUND.
   */
  loadHistory(request: Init<typeof pb.LoadHistoryRequestSchema>, options: CallOptions = {}): Promise<pb.History> {
    return this.transport.call(pb.ContextService.method.loadHistory, request, options);
  }

  /**
   * Counts one call to a model, and returns what is left of the budgets.
   * A call_id counts once in a namespace, for the session that reported it first; once that is
   * deleted, for the next to report it. Of several reports, the one with the most output tokens
   * counts, then the one with the most tokens in all. One with the same tokens can correct the
   * cost and add a missing model or phase. A report that changes nothing writes nothing.
   * The feed gets usage_recorded, and budget_exceeded for each session that this takes over a limit.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for an amount that is negative or too large.
   */
  recordUsage(request: Init<typeof pb.RecordUsageRequestSchema>, options: CallOptions = {}): Promise<pb.RecordUsageResponse> {
    return this.transport.call(pb.CostService.method.recordUsage, request, options);
  }

  /**
   * Returns a session's spend, alone and with its subagents. A fork starts from nothing.
   * Fails with NOT_FOUND.
   */
  getCost(request: Init<typeof pb.GetCostRequestSchema>, options: CallOptions = {}): Promise<pb.Cost> {
    return this.transport.call(pb.CostService.method.getCost, request, options);
  }

  /**
   * Lists the spend of the namespace, of one owner, or of one session without its subagents. That
   * of the namespace and of an owner includes deleted sessions. Fails with NOT_FOUND.
   */
  listSpend(request: Init<typeof pb.ListSpendRequestSchema>, options: CallOptions = {}): Listing<pb.ListSpendResponse["rows"][number], pb.ListSpendResponse> {
    return new Listing(this.transport, pb.CostService.method.listSpend, request, options, (page) => page.rows);
  }

  /**
   * Replaces the limits on what a session and its subagents spend. With no limit, clears them.
   * A budget never refuses a call: the money has been spent by the time that it is reported.
   * The feed gets budget_set, and budget_exceeded if the spend is already over a new limit.
   * Fails with NOT_FOUND.
   */
  setBudget(request: Init<typeof pb.SetBudgetRequestSchema>, options: CallOptions = {}): Promise<pb.Cost> {
    return this.transport.call(pb.CostService.method.setBudget, request, options);
  }

  /**
   * Sets a session's own spend from totals that were kept elsewhere. They count under no model,
   * on the day that the session was created. The feed gets what RecordUsage gives it.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has spend and replace is not set.
   */
  importCost(request: Init<typeof pb.ImportCostRequestSchema>, options: CallOptions = {}): Promise<pb.Cost> {
    return this.transport.call(pb.CostService.method.importCost, request, options);
  }

  /**
   * Replaces the critic, or clears it if none is given. The feed gets session_updated.
   * Clearing the critic empties its queue; disabling it does not.
   * A pending_feedback that is new is added to the queue, with its trigger, round and time.
   * Blanking it removes nothing. Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  setCritic(request: Init<typeof pb.SetCriticRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.CriticService.method.setCritic, request, options);
  }

  /**
   * Says whether the agent's turn needs a review and, if so, marks the critic as reviewing.
   * While the plan is proposed or completed it is the plan that is reviewed, until it is accepted or
   * has been rejected max_iterations times. Otherwise each distinct reply is reviewed once.
   * A review that has no verdict after ttl_seconds is offered again.
   * With no enabled critic it writes nothing. Fails with NOT_FOUND.
   */
  beginCriticReview(request: Init<typeof pb.BeginCriticReviewRequestSchema>, options: CallOptions = {}): Promise<pb.CriticReview> {
    return this.transport.call(pb.CriticService.method.beginCriticReview, request, options);
  }

  /**
   * Ends a review. Acceptance satisfies the critic; rejection queues the feedback for the agent.
   * A verdict is dropped if the critic is no longer enabled, has since begun on another plan, or
   * if the review has a lease that has been lost.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a rejection without feedback, RESOURCE_EXHAUSTED if
   * the queue is full.
   */
  recordCriticVerdict(request: Init<typeof pb.RecordCriticVerdictRequestSchema>, options: CallOptions = {}): Promise<pb.RecordCriticVerdictResponse> {
    return this.transport.call(pb.CriticService.method.recordCriticVerdict, request, options);
  }

  /**
   * Adds feedback to the end of the queue. The feed gets feedback_pushed.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for blank text, FAILED_PRECONDITION if the session has
   * no critic, RESOURCE_EXHAUSTED if 64 entries are waiting.
   */
  pushCriticFeedback(request: Init<typeof pb.PushCriticFeedbackRequestSchema>, options: CallOptions = {}): Promise<pb.PendingCriticFeedback> {
    return this.transport.call(pb.CriticService.method.pushCriticFeedback, request, options);
  }

  /**
   * Lists the feedback that is waiting, oldest first, and leaves it in the queue. Feedback that
   * was taken with ttl_seconds is waiting until it is acknowledged.
   * Fails with NOT_FOUND.
   */
  listPendingCriticFeedback(request: Init<typeof pb.ListPendingCriticFeedbackRequestSchema>, options: CallOptions = {}): Listing<pb.ListPendingCriticFeedbackResponse["entries"][number], pb.ListPendingCriticFeedbackResponse> {
    return new Listing(this.transport, pb.CriticService.method.listPendingCriticFeedback, request, options, (page) => page.entries);
  }

  /**
   * Removes and returns the oldest feedback. No two takers get the same entry.
   * The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
   * With ttl_seconds the entry stays in the queue under a lease, and other takers pass over it until
   * that expires. Fails with NOT_FOUND, also if the session is deleted during the wait.
   */
  takePendingCriticFeedback(request: Init<typeof pb.TakePendingCriticFeedbackRequestSchema>, options: CallOptions = {}): Promise<pb.PendingCriticFeedback> {
    return this.transport.call(pb.CriticService.method.takePendingCriticFeedback, request, options);
  }

  /**
   * Removes and returns feedback that was taken with ttl_seconds. In a Batch with the append that
   * delivers it, it is delivered exactly once. The feed gets feedback_acknowledged.
   * Fails with NOT_FOUND, or ABORTED if the entry has since been acknowledged or taken again.
   */
  acknowledgeCriticFeedback(request: Init<typeof pb.AcknowledgeCriticFeedbackRequestSchema>, options: CallOptions = {}): Promise<pb.PendingCriticFeedback> {
    return this.transport.call(pb.CriticService.method.acknowledgeCriticFeedback, request, options);
  }

  /**
   * Deletes an owner's sessions with all that they hold and the sessions that they spawned, the
   * owner's values, and the lessons in the scope `owner:<owner>`. The owner's spend stays in the
   * namespace's totals, under no name. The feed gets session_deleted for each session, and its
   * earlier events about the owner, or about any deleted session, lose their text.
   * A spawned session that has another owner stays, and loses its spawned_by.
   * An unknown owner succeeds. Fails with INVALID_ARGUMENT for a blank one.
   */
  eraseOwner(request: Init<typeof pb.EraseOwnerRequestSchema>, options: CallOptions = {}): Promise<pb.EraseOwnerResponse> {
    return this.transport.call(pb.ErasureService.method.eraseOwner, request, options);
  }

  /**
   * Deletes everything in the namespace: sessions, values, lessons, spend, settings, rules, leases,
   * consumers and the feed. Tokens belong to the store, and stay. Revisions go on rising.
   * Fails with INVALID_ARGUMENT if `name` is not the namespace of the connection.
   */
  eraseNamespace(request: Init<typeof pb.EraseNamespaceRequestSchema>, options: CallOptions = {}): Promise<pb.EraseNamespaceResponse> {
    return this.transport.call(pb.ErasureService.method.eraseNamespace, request, options);
  }

  /**
   * Returns the next page of events, waiting for one if asked. Pass its cursor to the next call.
   * Fails with OUT_OF_RANGE if events after the cursor have been trimmed.
   */
  readEvents(request: Init<typeof pb.ReadEventsRequestSchema> = {}, options: CallOptions = {}): Promise<pb.EventPage> {
    return this.transport.call(pb.FeedService.method.readEvents, request, options);
  }

  /**
   * Creates a named cursor that the store keeps. Fails with ALREADY_EXISTS for a used name.
   */
  createConsumer(request: Init<typeof pb.CreateConsumerRequestSchema>, options: CallOptions = {}): Promise<pb.Consumer> {
    return this.transport.call(pb.FeedService.method.createConsumer, request, options);
  }

  /**
   * Returns a consumer. Fails with NOT_FOUND.
   */
  getConsumer(request: Init<typeof pb.GetConsumerRequestSchema>, options: CallOptions = {}): Promise<pb.Consumer> {
    return this.transport.call(pb.FeedService.method.getConsumer, request, options);
  }

  /**
   * Lists consumers by name.
   */
  listConsumers(request: Init<typeof pb.ListConsumersRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListConsumersResponse["consumers"][number], pb.ListConsumersResponse> {
    return new Listing(this.transport, pb.FeedService.method.listConsumers, request, options, (page) => page.consumers);
  }

  /**
   * Moves a consumer's cursor forward, if it is still where you last saw it.
   * In one Batch with your own writes, those writes happen exactly once for each event.
   * Fails with NOT_FOUND, or ABORTED if the consumer is not at expected_cursor.
   */
  acknowledgeEvents(request: Init<typeof pb.AcknowledgeEventsRequestSchema>, options: CallOptions = {}): Promise<pb.Consumer> {
    return this.transport.call(pb.FeedService.method.acknowledgeEvents, request, options);
  }

  /**
   * Deletes a consumer, so that trimming no longer waits for it. An unknown name succeeds.
   */
  deleteConsumer(request: Init<typeof pb.DeleteConsumerRequestSchema>, options: CallOptions = {}): Promise<pb.DeleteConsumerResponse> {
    return this.transport.call(pb.FeedService.method.deleteConsumer, request, options);
  }

  /**
   * Creates a session that starts with the parent's live view, up to and including a message. If
   * that message has left the live view, the fork starts with the parent's log up to it instead.
   * The messages are shared, not copied, but later changes to either session do not affect the
   * other.
   * The fork takes the parent's owner, labels, project, prompt override, compaction mode, tool
   * config, style, work dirs, current tasks and anchors, and the settings of an enabled critic.
   * The feed gets session_created, and tasks_saved if there were tasks to copy.
   * Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used
   * new_session_id.
   */
  forkFromMessage(request: Init<typeof pb.ForkFromMessageRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.ForkService.method.forkFromMessage, request, options);
  }

  /**
   * Lists a session, then its parent, and so on up to the root. The list stops early at an ancestor
   * that has been deleted. Fails with NOT_FOUND.
   */
  listLineage(request: Init<typeof pb.ListLineageRequestSchema>, options: CallOptions = {}): Listing<pb.ListLineageResponse["sessions"][number], pb.ListLineageResponse> {
    return new Listing(this.transport, pb.ForkService.method.listLineage, request, options, (page) => page.sessions);
  }

  /**
   * Lists every session that has the same root as this one, hidden or not, in order of creation.
   * So a parent comes before its forks, unless it has been deleted. Fails with NOT_FOUND.
   */
  listForkTree(request: Init<typeof pb.ListForkTreeRequestSchema>, options: CallOptions = {}): Listing<pb.ListForkTreeResponse["sessions"][number], pb.ListForkTreeResponse> {
    return new Listing(this.transport, pb.ForkService.method.listForkTree, request, options, (page) => page.sessions);
  }

  /**
   * Finds remarks made after the fork that may be worth keeping as memory: preferences, decisions
   * and procedures, by English and Korean key words. It reads the log, so compaction hides none.
   * A session that is not a fork has none. Fails with NOT_FOUND.
   */
  detectForkPromotionCandidates(request: Init<typeof pb.DetectForkPromotionCandidatesRequestSchema>, options: CallOptions = {}): Promise<pb.DetectForkPromotionCandidatesResponse> {
    return this.transport.call(pb.ForkService.method.detectForkPromotionCandidates, request, options);
  }

  /**
   * Replaces the goal, or clears it if none is given or its description is blank.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION unless the
   * session is the main one, is an ordinary chat, or was imported with a goal.
   */
  setGoal(request: Init<typeof pb.SetGoalRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.GoalService.method.setGoal, request, options);
  }

  /**
   * Clears the goal of a session of any kind. With no goal it writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearGoal(request: Init<typeof pb.ClearGoalRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.GoalService.method.clearGoal, request, options);
  }

  /**
   * Records whether the last turn met the goal, and says whether the agent should take another
   * turn.
   * If the goal was met, it becomes satisfied. If not, one of its max_auto_continues is used up;
   * when none is left, it becomes exhausted.
   * If no goal is active it writes nothing. Fails with NOT_FOUND.
   */
  recordGoalVerdict(request: Init<typeof pb.RecordGoalVerdictRequestSchema>, options: CallOptions = {}): Promise<pb.RecordGoalVerdictResponse> {
    return this.transport.call(pb.GoalService.method.recordGoalVerdict, request, options);
  }

  /**
   * Creates a session with its messages, tasks and feedback in one transaction, keeping their ids
   * and times. Fields are normalised as the usual RPCs would, but three checks are waived: a
   * session of any kind may have a goal, its parent and root need not exist, and verdicts on
   * evidence need no independent verifier.
   * If the namespace already has a main session, or the project a worker, an imported second one
   * becomes an ordinary session.
   * The feed gets session_created, and the events of the messages, tasks and feedback.
   * Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by.
   */
  importSession(request: Init<typeof pb.ImportSessionRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.ImportService.method.importSession, request, options);
  }

  /**
   * Adds messages, snapshots, values, tool calls and spend from another store to an existing
   * session, all or none. They keep their sequence numbers and times, and the session's updated_at
   * does not change. The feed gets one messages_appended for all the messages and live_ranges, and
   * for each other item the event that its own RPC gives.
   * Fails with NOT_FOUND, RESOURCE_EXHAUSTED for too many items, INVALID_ARGUMENT for a seq or
   * message id in use, or FAILED_PRECONDITION if it brings messages to a session that
   * ForkFromMessage made or that has been rewritten.
   */
  importSessionParts(request: Init<typeof pb.ImportSessionPartsRequestSchema>, options: CallOptions = {}): Promise<pb.ImportSessionPartsResponse> {
    return this.transport.call(pb.ImportService.method.importSessionParts, request, options);
  }

  /**
   * Returns a session's record, tasks and waiting feedback as of one moment, in the form that
   * ImportSession takes. Read its messages and other parts with the list RPCs. Fails with
   * NOT_FOUND.
   */
  exportSession(request: Init<typeof pb.ExportSessionRequestSchema>, options: CallOptions = {}): Promise<pb.ExportSessionResponse> {
    return this.transport.call(pb.ImportService.method.exportSession, request, options);
  }

  /**
   * Adds items to the end of a session, and counts the usage that they report, all or none.
   * A whole response stands for the items of its first choice. The feed gets messages_appended.
   * An item whose id the session holds takes the place of the earlier version, which the log keeps,
   * and the feed gets messages_replaced. If the two are equal, nothing is stored.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT, naming the
   * item and the cause, if one is not of the format.
   */
  appendItems(request: Init<typeof pb.AppendItemsRequestSchema>, options: CallOptions = {}): Promise<pb.AppendItemsResponse> {
    return this.transport.call(pb.ItemService.method.appendItems, request, options);
  }

  /**
   * Lists a transcript as items, oldest first. Those that were stored in this format come back
   * exactly. Other messages are translated: their text, calls, results and media carry over.
   * Nothing is repaired, so for a request to a model, call BuildContext with a format.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listItems(request: Init<typeof pb.ListItemsRequestSchema>, options: CallOptions = {}): Listing<pb.ListItemsResponse["items"][number], pb.ListItemsResponse> {
    return new Listing(this.transport, pb.ItemService.method.listItems, request, options, (page) => page.items);
  }

  /**
   * Takes the lease of this name if it is free or has expired. The feed gets lease_changed.
   * Fails with NOT_FOUND for an unknown session, or ABORTED and the reason LEASE_HELD while anyone
   * holds it, even a holder of the same name.
   */
  acquireLease(request: Init<typeof pb.AcquireLeaseRequestSchema>, options: CallOptions = {}): Promise<pb.Lease> {
    return this.transport.call(pb.LeaseService.method.acquireLease, request, options);
  }

  /**
   * Restarts the time to live of a lease of any kind. Its id and token stay, and the feed gets
   * nothing. Fails with ABORTED if the lease has been lost.
   */
  renewLease(request: Init<typeof pb.RenewLeaseRequestSchema>, options: CallOptions = {}): Promise<pb.Lease> {
    return this.transport.call(pb.LeaseService.method.renewLease, request, options);
  }

  /**
   * Gives up a lease of any kind: a claimed task, feedback or a review is offered again at once, and
   * a running step becomes unknown. The feed gets lease_changed. Releasing a lost lease succeeds,
   * and changes nothing.
   */
  releaseLease(request: Init<typeof pb.ReleaseLeaseRequestSchema>, options: CallOptions = {}): Promise<pb.ReleaseLeaseResponse> {
    return this.transport.call(pb.LeaseService.method.releaseLease, request, options);
  }

  /**
   * Returns a lease as it stands. With wait_seconds, it waits until someone asks its holder to stop.
   * Fails with ABORTED if the lease has been lost, also during the wait.
   */
  checkLease(request: Init<typeof pb.CheckLeaseRequestSchema>, options: CallOptions = {}): Promise<pb.Lease> {
    return this.transport.call(pb.LeaseService.method.checkLease, request, options);
  }

  /**
   * Asks the holder of a lease to stop. The holder keeps the lease, and so can tidy up first.
   * The feed gets lease_changed. It succeeds if nobody holds the lease.
   * Fails with NOT_FOUND for an unknown session.
   */
  requestStop(request: Init<typeof pb.RequestStopRequestSchema>, options: CallOptions = {}): Promise<pb.RequestStopResponse> {
    return this.transport.call(pb.LeaseService.method.requestStop, request, options);
  }

  /**
   * Lists the leases of a session, or else the namespace's own, by kind and name. Those that have
   * expired and not been taken over are included. Fails with NOT_FOUND for an unknown session.
   */
  listLeases(request: Init<typeof pb.ListLeasesRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListLeasesResponse["leases"][number], pb.ListLeasesResponse> {
    return new Listing(this.transport, pb.LeaseService.method.listLeases, request, options, (page) => page.leases);
  }

  /**
   * Learns from how a task went. A success adds an insight, or reinforces the one that has the same
   * task and approach, apart from case, punctuation and articles. A failure is counted as by
   * RecordFailure.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank task, tool or file.
   */
  learnFromOutcome(request: Init<typeof pb.LearnFromOutcomeRequestSchema>, options: CallOptions = {}): Promise<pb.LearnFromOutcomeResponse> {
    return this.transport.call(pb.LessonService.method.learnFromOutcome, request, options);
  }

  /**
   * Adds a convention, or reinforces the one with the same rule and gives it the new examples.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank rule.
   */
  learnConvention(request: Init<typeof pb.LearnConventionRequestSchema>, options: CallOptions = {}): Promise<pb.Convention> {
    return this.transport.call(pb.LessonService.method.learnConvention, request, options);
  }

  /**
   * Adds a failure, or counts another occurrence of the one with the same pattern.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank pattern.
   */
  recordFailure(request: Init<typeof pb.RecordFailureRequestSchema>, options: CallOptions = {}): Promise<pb.FailurePattern> {
    return this.transport.call(pb.LessonService.method.recordFailure, request, options);
  }

  /**
   * Lists the insights that share a word with a task and score over 0.1: best first, then oldest.
   * Reading an insight does not count as using it.
   */
  listRelevantInsights(request: Init<typeof pb.ListRelevantInsightsRequestSchema>, options: CallOptions = {}): Listing<pb.ListRelevantInsightsResponse["insights"][number], pb.ListRelevantInsightsResponse> {
    return new Listing(this.transport, pb.LessonService.method.listRelevantInsights, request, options, (page) => page.insights);
  }

  /**
   * Lists every convention, oldest first.
   */
  listConventions(request: Init<typeof pb.ListConventionsRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListConventionsResponse["conventions"][number], pb.ListConventionsResponse> {
    return new Listing(this.transport, pb.LessonService.method.listConventions, request, options, (page) => page.conventions);
  }

  /**
   * Lists the failures, resolved or not, whose pattern or context has more than a fifth of an
   * error's words: most occurrences first, then oldest.
   */
  listFailureResolutions(request: Init<typeof pb.ListFailureResolutionsRequestSchema>, options: CallOptions = {}): Listing<pb.ListFailureResolutionsResponse["failurePatterns"][number], pb.ListFailureResolutionsResponse> {
    return new Listing(this.transport, pb.LessonService.method.listFailureResolutions, request, options, (page) => page.failurePatterns);
  }

  /**
   * Returns Markdown to start a session with: the five best insights for a task, every convention
   * and every failure that has a resolution.
   * With max_tokens it returns as many lessons as fit, ranked by the rare words that they share with
   * the task. That fails with FAILED_PRECONDITION if not even the heading fits.
   */
  buildSessionPrimer(request: Init<typeof pb.BuildSessionPrimerRequestSchema>, options: CallOptions = {}): Promise<pb.SessionPrimer> {
    return this.transport.call(pb.LessonService.method.buildSessionPrimer, request, options);
  }

  /**
   * Multiplies the confidence of insights and conventions, down to 0.01. It deletes nothing.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a factor outside 0 to 1.
   */
  decayLessons(request: Init<typeof pb.DecayLessonsRequestSchema>, options: CallOptions = {}): Promise<pb.LessonStats> {
    return this.transport.call(pb.LessonService.method.decayLessons, request, options);
  }

  /**
   * Returns a scope's counts. They are all 0 for a scope that was never written.
   */
  getLessonStats(request: Init<typeof pb.GetLessonStatsRequestSchema> = {}, options: CallOptions = {}): Promise<pb.LessonStats> {
    return this.transport.call(pb.LessonService.method.getLessonStats, request, options);
  }

  /**
   * Lists the scopes that hold lessons, by name.
   */
  listLessonScopes(request: Init<typeof pb.ListLessonScopesRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListLessonScopesResponse["scopes"][number], pb.ListLessonScopesResponse> {
    return new Listing(this.transport, pb.LessonService.method.listLessonScopes, request, options, (page) => page.scopes);
  }

  /**
   * Returns all of a scope as it is at one moment. A large scope can pass the 4 MiB that a stock
   * gRPC client accepts.
   */
  exportLessons(request: Init<typeof pb.ExportLessonsRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Lessons> {
    return this.transport.call(pb.LessonService.method.exportLessons, request, options);
  }

  /**
   * Fills a scope, whole or not at all. Ids are kept; a blank one, or one that
   * repeats within its list, is replaced. The feed gets lessons_changed.
   * Fails with ALREADY_EXISTS if the scope has lessons and replace is not set, or INVALID_ARGUMENT
   * for a negative count or a confidence outside 0 to 1.
   */
  importLessons(request: Init<typeof pb.ImportLessonsRequestSchema>, options: CallOptions = {}): Promise<pb.LessonStats> {
    return this.transport.call(pb.LessonService.method.importLessons, request, options);
  }

  /**
   * Reports what a session's agent is doing. Only the fields that you set change, so a report with
   * none is a heartbeat. If the session does not exist, it is created. If it had ended, it becomes
   * active again, unless the report sets terminal. Neither the session's revision nor the
   * transcript's changes.
   * The feed gets one live_state_changed for each lifecycle transition, and at least one.
   * Fails with ALREADY_EXISTS if the session is monitored under another source, INVALID_ARGUMENT
   * for a count that is negative or overflows.
   */
  updateLiveState(request: Init<typeof pb.UpdateLiveStateRequestSchema>, options: CallOptions = {}): Promise<pb.LiveState> {
    return this.transport.call(pb.LiveService.method.updateLiveState, request, options);
  }

  /**
   * Returns a session's live state. One that has been silent past the stale threshold is given as
   * terminal and stale, whether or not a sweep has run.
   * Fails with NOT_FOUND if the session has never been reported, or has been removed.
   */
  getLiveState(request: Init<typeof pb.GetLiveStateRequestSchema>, options: CallOptions = {}): Promise<pb.LiveState> {
    return this.transport.call(pb.LiveService.method.getLiveState, request, options);
  }

  /**
   * Lists live states by source, then id, each as GetLiveState gives it. A session that has ended
   * is listed until a sweep removes it.
   * Fails with PERMISSION_DENIED for a filter on a field that the server redacts.
   */
  listLiveStates(request: Init<typeof pb.ListLiveStatesRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListLiveStatesResponse["states"][number], pb.ListLiveStatesResponse> {
    return new Listing(this.transport, pb.LiveService.method.listLiveStates, request, options, (page) => page.states);
  }

  /**
   * Streams a snapshot of the live list, then each change to it, with no gap or repeat.
   * The first response comes at once, and a quiet stream still sends its cursor now and then.
   * Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
   */
  watchLiveStates(request: Init<typeof pb.WatchLiveStatesRequestSchema> = {}, options: CallOptions = {}): Promise<Stream<pb.LiveChanges>> {
    return Stream.open(this.transport, pb.LiveService.method.readLiveChanges, request, options);
  }

  /**
   * Returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
   * cursor to the next call.
   * Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
   */
  readLiveChanges(request: Init<typeof pb.ReadLiveChangesRequestSchema> = {}, options: CallOptions = {}): Promise<pb.LiveChanges> {
    return this.transport.call(pb.LiveService.method.readLiveChanges, request, options);
  }

  /**
   * Ends the sessions that have been silent past the stale threshold, then takes off the live list
   * those that ended longer ago than the retention. One call handles a limited number, oldest
   * first. The feed gets live_state_changed for each. A server calls this on a timer.
   * Removal from the list deletes nothing: a later update continues from the last state.
   */
  sweepLiveStates(request: Init<typeof pb.SweepLiveStatesRequestSchema> = {}, options: CallOptions = {}): Promise<pb.SweepLiveStatesResponse> {
    return this.transport.call(pb.LiveService.method.sweepLiveStates, request, options);
  }

  /**
   * Sets the rule of this name, replacing any. What is already stored is not checked against it.
   * The feed gets rules_changed. Fails with INVALID_ARGUMENT if the expression does not compile for
   * each kind or gives no bool, or FAILED_PRECONDITION without the extra `rules`.
   */
  putRule(request: Init<typeof pb.PutRuleRequestSchema>, options: CallOptions = {}): Promise<pb.Rule> {
    return this.transport.call(pb.RuleService.method.putRule, request, options);
  }

  /**
   * Removes a rule. An unknown name succeeds. The feed gets rules_changed.
   * No rule can refuse this, and it does not need the extra.
   */
  deleteRule(request: Init<typeof pb.DeleteRuleRequestSchema>, options: CallOptions = {}): Promise<pb.DeleteRuleResponse> {
    return this.transport.call(pb.RuleService.method.deleteRule, request, options);
  }

  /**
   * Lists the rules by name, which is the order that they are checked in.
   */
  listRules(request: Init<typeof pb.ListRulesRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListRulesResponse["rules"][number], pb.ListRulesResponse> {
    return new Listing(this.transport, pb.RuleService.method.listRules, request, options, (page) => page.rules);
  }

  /**
   * Counts one answer of a tool. If the tool has no full answer to compare with, leave out both
   * amounts. The feed gets savings_recorded.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a blank tool_name or a negative amount, or
   * RESOURCE_EXHAUSTED if the ledger has no room for another tool.
   */
  recordSavings(request: Init<typeof pb.RecordSavingsRequestSchema>, options: CallOptions = {}): Promise<pb.Savings> {
    return this.transport.call(pb.SavingsService.method.recordSavings, request, options);
  }

  /**
   * Returns a session's ledger, which is empty until something is recorded. Fails with NOT_FOUND.
   */
  getSavings(request: Init<typeof pb.GetSavingsRequestSchema>, options: CallOptions = {}): Promise<pb.Savings> {
    return this.transport.call(pb.SavingsService.method.getSavings, request, options);
  }

  /**
   * Lists the ledgers that have been written to, most tokens saved first.
   */
  listSavings(request: Init<typeof pb.ListSavingsRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListSavingsResponse["ledgers"][number], pb.ListSavingsResponse> {
    return new Listing(this.transport, pb.SavingsService.method.listSavings, request, options, (page) => page.ledgers);
  }

  /**
   * Sets a session's ledger to one that was kept elsewhere. The feed gets savings_recorded.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has a ledger and replace is not set.
   */
  importSavings(request: Init<typeof pb.ImportSavingsRequestSchema>, options: CallOptions = {}): Promise<pb.Savings> {
    return this.transport.call(pb.SavingsService.method.importSavings, request, options);
  }

  /**
   * Lists the messages and titles that have any of the query's words, best first. It reads content,
   * tool calls and thinking in the log, so it also finds what was popped, cleared or compacted.
   * It sees every write that was acknowledged before it, and never shows deleted text.
   * A message that forks share is listed once, under the oldest session that passes the filters.
   * While the index is being built, pages are empty and have `indexing` and a next_page_token.
   * A page holds 20 hits by default. No query is a syntax error: one with no words finds nothing.
   * Fails with NOT_FOUND for an unknown session_id.
   */
  search(request: Init<typeof pb.SearchRequestSchema>, options: CallOptions = {}): Listing<pb.SearchResponse["hits"][number], pb.SearchResponse> {
    return new Listing(this.transport, pb.SearchService.method.search, request, options, (page) => page.hits);
  }

  /**
   * Lists the messages whose content or tool-call arguments contain some text, ignoring case and
   * terminal colour codes. It reads the log, so it also finds what was popped, cleared or compacted.
   * Sessions come most recently created first, and the messages of each oldest first.
   * Among all sessions, a message that forks share is listed once, under the oldest that has it.
   * A page reads a bounded amount, so it may be empty and still have a next_page_token.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank query.
   */
  searchMessages(request: Init<typeof pb.SearchMessagesRequestSchema>, options: CallOptions = {}): Listing<pb.SearchMessagesResponse["hits"][number], pb.SearchMessagesResponse> {
    return new Listing(this.transport, pb.SearchService.method.searchMessages, request, options, (page) => page.hits);
  }

  /**
   * Creates an empty session. The feed gets session_created.
   * Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
   * INVALID_ARGUMENT for the kind `main`.
   */
  createSession(request: Init<typeof pb.CreateSessionRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.createSession, request, options);
  }

  /**
   * Returns a session, hidden or not. Fails with NOT_FOUND.
   */
  getSession(request: Init<typeof pb.GetSessionRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.getSession, request, options);
  }

  /**
   * Changes the named fields and no others. The feed gets session_updated.
   * An update that leaves every field as it was writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  updateSession(request: Init<typeof pb.UpdateSessionRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.updateSession, request, options);
  }

  /**
   * Deletes a session with all that it holds, and the sessions that it spawned. Its forks survive.
   * The feed gets session_deleted for each. An unknown id succeeds and deletes nothing.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteSession(request: Init<typeof pb.DeleteSessionRequestSchema>, options: CallOptions = {}): Promise<pb.DeleteSessionResponse> {
    return this.transport.call(pb.SessionService.method.deleteSession, request, options);
  }

  /**
   * Returns the one session of kind `main`, whatever its title, and unhides it.
   * If there is none it is created, with the title `main`.
   */
  ensureMain(request: Init<typeof pb.EnsureMainRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.ensureMain, request, options);
  }

  /**
   * Returns the project's one session of kind `worker`, whatever its title, and hides it.
   * If there is none it is created, with the title `worker:<project_id>` and the settings of the
   * main session's critic.
   */
  ensureWorker(request: Init<typeof pb.EnsureWorkerRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.ensureWorker, request, options);
  }

  /**
   * Returns the most recently updated session that is not archived. Fails with NOT_FOUND.
   */
  getLatestSession(request: Init<typeof pb.GetLatestSessionRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.getLatestSession, request, options);
  }

  /**
   * Replaces the work dirs with the artifact dir and these, cleaned as text and without repeats.
   * The feed gets session_updated.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a path that
   * is not absolute.
   */
  setWorkDirs(request: Init<typeof pb.SetWorkDirsRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.setWorkDirs, request, options);
  }

  /**
   * Chooses one of the work dirs. The feed gets session_updated.
   * Fails as SetWorkDirs does, or with FAILED_PRECONDITION for any other path, even one inside them.
   */
  setCurrentDir(request: Init<typeof pb.SetCurrentDirRequestSchema>, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.setCurrentDir, request, options);
  }

  /**
   * Lists the sessions that match every filter, by default most recently updated first.
   * Ties go to the newer session, then the lower id. A session that is updated while you page
   * moves to the front, so later pages do not show it.
   */
  listSessions(request: Init<typeof pb.ListSessionsRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListSessionsResponse["sessions"][number], pb.ListSessionsResponse> {
    return new Listing(this.transport, pb.SessionService.method.listSessions, request, options, (page) => page.sessions);
  }

  /**
   * Returns the settings.
   */
  getSettings(request: Init<typeof pb.GetSettingsRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Settings> {
    return this.transport.call(pb.SettingsService.method.getSettings, request, options);
  }

  /**
   * Changes the named settings and no others. Clearing one restores its default.
   * The feed gets settings_updated, unless nothing changed.
   * Fails with INVALID_ARGUMENT for a negative time, or a sweep interval of 0.
   */
  updateSettings(request: Init<typeof pb.UpdateSettingsRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Settings> {
    return this.transport.call(pb.SettingsService.method.updateSettings, request, options);
  }

  /**
   * Saves a new snapshot of the session. It has all the anchors of the previous snapshot, followed
   * by the new ones.
   * The feed gets snapshot_saved. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank anchor.
   */
  saveSnapshot(request: Init<typeof pb.SaveSnapshotRequestSchema>, options: CallOptions = {}): Promise<pb.ContextSnapshot> {
    return this.transport.call(pb.SnapshotService.method.saveSnapshot, request, options);
  }

  /**
   * Returns a snapshot, by default the latest. Fails with NOT_FOUND.
   */
  getSnapshot(request: Init<typeof pb.GetSnapshotRequestSchema>, options: CallOptions = {}): Promise<pb.ContextSnapshot> {
    return this.transport.call(pb.SnapshotService.method.getSnapshot, request, options);
  }

  /**
   * Lists a session's snapshots, newest first. Fails with NOT_FOUND.
   */
  listSnapshots(request: Init<typeof pb.ListSnapshotsRequestSchema>, options: CallOptions = {}): Listing<pb.ListSnapshotsResponse["snapshots"][number], pb.ListSnapshotsResponse> {
    return new Listing(this.transport, pb.SnapshotService.method.listSnapshots, request, options, (page) => page.snapshots);
  }

  /**
   * Creates a session that starts from a snapshot. It inherits the same settings and tasks as a
   * fork. Its snapshot number 1 is a copy of that snapshot, and its only message is the snapshot's
   * summary.
   * Fails with NOT_FOUND for an unknown session or snapshot, ALREADY_EXISTS for a used
   * new_session_id.
   */
  resumeSession(request: Init<typeof pb.ResumeSessionRequestSchema>, options: CallOptions = {}): Promise<pb.ResumeSessionResponse> {
    return this.transport.call(pb.SnapshotService.method.resumeSession, request, options);
  }

  /**
   * Says whether to run the tool now and, if so, marks the step as running under a lease.
   * should_run is true for a step that has not begun and needs no approval, and for an unknown one
   * that was declared idempotent. A repeated request_id repeats should_run too, so give each attempt
   * a new one. Fails with INVALID_ARGUMENT if the id was used with another name or other arguments.
   */
  beginStep(request: Init<typeof pb.BeginStepRequestSchema>, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.beginStep, request, options);
  }

  /**
   * Stores the result of a step, and ends the lease that BeginStep made for it. In a Batch, the
   * result commits with its message and its cost.
   * Fails with ABORTED if the step has since been finished, resolved or begun again, or its lease has
   * been lost; FAILED_PRECONDITION if it has not begun.
   */
  finishStep(request: Init<typeof pb.FinishStepRequestSchema>, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.finishStep, request, options);
  }

  /**
   * Decides about a step that is unknown or awaits approval. A late FinishStep is then refused.
   * Fails with FAILED_PRECONDITION if the resolution does not fit the step's status, or ABORTED for a
   * stale expected_revision.
   */
  resolveStep(request: Init<typeof pb.ResolveStepRequestSchema>, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.resolveStep, request, options);
  }

  /**
   * Returns a step. One that was never recorded has the status not_begun.
   */
  getStep(request: Init<typeof pb.GetStepRequestSchema>, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.getStep, request, options);
  }

  /**
   * Lists a session's steps by id.
   */
  listSteps(request: Init<typeof pb.ListStepsRequestSchema>, options: CallOptions = {}): Listing<pb.ListStepsResponse["steps"][number], pb.ListStepsResponse> {
    return new Listing(this.transport, pb.StepService.method.listSteps, request, options, (page) => page.steps);
  }

  /**
   * Returns counts that are kept as writes happen, so it costs the same on a store of any size.
   */
  getStats(request: Init<typeof pb.GetStatsRequestSchema> = {}, options: CallOptions = {}): Promise<pb.Stats> {
    return this.transport.call(pb.StoreService.method.getStats, request, options);
  }

  /**
   * Reads every record on one snapshot and reports where records, indexes and counts disagree.
   */
  check(request: Init<typeof pb.CheckRequestSchema> = {}, options: CallOptions = {}): Promise<pb.CheckResponse> {
    return this.transport.call(pb.StoreService.method.check, request, options);
  }

  /**
   * Does one bounded step of clean-up: deleted data, expired values, old events and request ids,
   * and sessions past their retention. An open store does this by itself.
   */
  reclaim(request: Init<typeof pb.ReclaimRequestSchema> = {}, options: CallOptions = {}): Promise<pb.ReclaimResponse> {
    return this.transport.call(pb.StoreService.method.reclaim, request, options);
  }

  /**
   * Normalises and replaces the plan, contract and tasks, and returns what was stored.
   * It stamps no times. The feed gets tasks_saved with the stored value, on every call.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT for an unknown
   * status or type, a blank or repeated id, a JSON field that does not parse, a new verdict that is
   * not independent, or dependencies that are unknown or form a cycle.
   * A claim lasts only if its task's status, holder and attempts stay. Unless the save is under that
   * claim's lease, so must the task's title and the plan's goal.
   */
  saveTasks(request: Init<typeof pb.SaveTasksRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.saveTasks, request, options);
  }

  /**
   * Returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
   */
  getTasks(request: Init<typeof pb.GetTasksRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.getTasks, request, options);
  }

  /**
   * Replaces everything with a drafting plan, a draft contract and no tasks. Ids start again from 1.
   */
  setPlan(request: Init<typeof pb.SetPlanRequestSchema>, options: CallOptions = {}): Promise<pb.ReplacedTasks> {
    return this.transport.call(pb.TaskService.method.setPlan, request, options);
  }

  /**
   * Removes the plan, the contract and the tasks. Ids start again from 1.
   */
  clearTasks(request: Init<typeof pb.ClearTasksRequestSchema>, options: CallOptions = {}): Promise<pb.ReplacedTasks> {
    return this.transport.call(pb.TaskService.method.clearTasks, request, options);
  }

  /**
   * Moves the plan from drafting to proposed.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  proposePlan(request: Init<typeof pb.ProposePlanRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.proposePlan, request, options);
  }

  /**
   * Moves the plan from proposed to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  approvePlan(request: Init<typeof pb.ApprovePlanRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.approvePlan, request, options);
  }

  /**
   * Moves the plan from executing to paused.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  pausePlan(request: Init<typeof pb.PausePlanRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.pausePlan, request, options);
  }

  /**
   * Moves the plan from paused to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  resumePlan(request: Init<typeof pb.ResumePlanRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.resumePlan, request, options);
  }

  /**
   * Aborts the plan, and asks the holders of its tasks to stop.
   * Fails with FAILED_PRECONDITION if it is completed or aborted, or with no plan.
   */
  abortPlan(request: Init<typeof pb.AbortPlanRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.abortPlan, request, options);
  }

  /**
   * Replaces the contract with a fresh draft. Its goal and scope default to the plan's goal and
   * constraints.
   */
  setContract(request: Init<typeof pb.SetContractRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.setContract, request, options);
  }

  /**
   * Approves the contract, making the default one from the plan if there is none.
   * Fails with FAILED_PRECONDITION if there is neither.
   */
  approveContract(request: Init<typeof pb.ApproveContractRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.approveContract, request, options);
  }

  /**
   * Adds a task under the next id. It needs no plan, and never reopens one.
   * After this edit and the next two, a proposed plan with a task in progress starts executing, and
   * an unfinished plan whose tasks are all completed or cancelled is completed.
   */
  addTask(request: Init<typeof pb.AddTaskRequestSchema>, options: CallOptions = {}): Promise<pb.Task> {
    return this.transport.call(pb.TaskService.method.addTask, request, options);
  }

  /**
   * Changes the named fields of a task and no others. The plan may move on, as in AddTask.
   * A claim on the task ends when it leaves in_progress. Fails with INVALID_ARGUMENT if its
   * dependencies would form a cycle.
   */
  updateTask(request: Init<typeof pb.UpdateTaskRequestSchema>, options: CallOptions = {}): Promise<pb.Task> {
    return this.transport.call(pb.TaskService.method.updateTask, request, options);
  }

  /**
   * Removes a task and returns it. Its id is not given out again. The plan may move on, as in AddTask.
   * Fails with FAILED_PRECONDITION while another task depends on it.
   */
  removeTask(request: Init<typeof pb.RemoveTaskRequestSchema>, options: CallOptions = {}): Promise<pb.Task> {
    return this.transport.call(pb.TaskService.method.removeTask, request, options);
  }

  /**
   * Takes a task that is ready, puts it in progress, and gives a lease on it. Finish it under that
   * lease. A task is ready if its dependencies are completed, and it is pending or its last claim
   * has expired. Expired claims come first, then the order of the list. If there is a plan, it must
   * be executing. With no task ready, the answer has no task and no lease.
   */
  claimTask(request: Init<typeof pb.ClaimTaskRequestSchema>, options: CallOptions = {}): Promise<pb.TaskClaim> {
    return this.transport.call(pb.TaskService.method.claimTask, request, options);
  }

  /**
   * Adds evidence to a task under the next id.
   * Fails with INVALID_ARGUMENT unless it has a type and a title, summary, URL, command or path, or
   * if it is a verdict that is not independent.
   */
  addEvidence(request: Init<typeof pb.AddEvidenceRequestSchema>, options: CallOptions = {}): Promise<pb.TaskEvidence> {
    return this.transport.call(pb.TaskService.method.addEvidence, request, options);
  }

  /**
   * Removes evidence and returns it.
   */
  removeEvidence(request: Init<typeof pb.RemoveEvidenceRequestSchema>, options: CallOptions = {}): Promise<pb.TaskEvidence> {
    return this.transport.call(pb.TaskService.method.removeEvidence, request, options);
  }

  /**
   * Moves evidence to another proof state, and sets the fields that are given.
   * The moves are reported or stale to pending, pending to passed or failed, and any to stale.
   * Staying put changes nothing. Fails with FAILED_PRECONDITION for any other move, INVALID_ARGUMENT
   * for a verdict that is not independent.
   */
  setProofState(request: Init<typeof pb.SetProofStateRequestSchema>, options: CallOptions = {}): Promise<pb.TaskEvidence> {
    return this.transport.call(pb.TaskService.method.setProofState, request, options);
  }

  /**
   * Marks as stale the evidence that was checked against anything but this subject digest.
   */
  markStaleEvidence(request: Init<typeof pb.MarkStaleEvidenceRequestSchema>, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.markStaleEvidence, request, options);
  }

  /**
   * Asks for one unprompted turn after the plan has been completed. Turns are counted over 24 hours,
   * across plans. At the limit the claim is refused, and auto_continue_enabled is switched off.
   * Fails with FAILED_PRECONDITION unless the plan is completed, has auto_continue_enabled, and the
   * session's consent allows auto_resume.
   */
  claimAutoContinue(request: Init<typeof pb.ClaimAutoContinueRequestSchema>, options: CallOptions = {}): Promise<pb.ClaimAutoContinueResponse> {
    return this.transport.call(pb.TaskService.method.claimAutoContinue, request, options);
  }

  /**
   * Returns the Markdown that reminds a model of the active plan and the open tasks.
   * It is empty if there are none.
   */
  formatTasksForInjection(request: Init<typeof pb.FormatTasksForInjectionRequestSchema>, options: CallOptions = {}): Promise<pb.TasksText> {
    return this.transport.call(pb.TaskService.method.formatTasksForInjection, request, options);
  }

  /**
   * Returns a plain account of the plan and every task, for keeping. It is empty if there are none.
   */
  getArchiveSummary(request: Init<typeof pb.GetArchiveSummaryRequestSchema>, options: CallOptions = {}): Promise<pb.TasksText> {
    return this.transport.call(pb.TaskService.method.getArchiveSummary, request, options);
  }

  /**
   * Lists the sessions whose plan has a goal, archived ones too, the newest plan first.
   */
  listSessionsWithPlans(request: Init<typeof pb.ListSessionsWithPlansRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListSessionsWithPlansResponse["plans"][number], pb.ListSessionsWithPlansResponse> {
    return new Listing(this.transport, pb.TaskService.method.listSessionsWithPlans, request, options, (page) => page.plans);
  }

  /**
   * Adds an event of any type, such as `user_input`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank type or a negative duration.
   */
  addTimelineEvent(request: Init<typeof pb.AddTimelineEventRequestSchema>, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addTimelineEvent, request, options);
  }

  /**
   * Adds an `action` event, with the metadata `tool` and `target`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool or a negative duration.
   */
  addAction(request: Init<typeof pb.AddActionRequestSchema>, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addAction, request, options);
  }

  /**
   * Adds a `decision` event, with the metadata `reason`. The feed gets timeline_extended.
   * Fails with NOT_FOUND.
   */
  addDecision(request: Init<typeof pb.AddDecisionRequestSchema>, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addDecision, request, options);
  }

  /**
   * Adds a `milestone` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addMilestone(request: Init<typeof pb.AddMilestoneRequestSchema>, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addMilestone, request, options);
  }

  /**
   * Adds an `error` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addError(request: Init<typeof pb.AddErrorRequestSchema>, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addError, request, options);
  }

  /**
   * Adds a `file_change` event, with the metadata `path` and `action`. The feed gets
   * timeline_extended. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank path.
   */
  addFileChange(request: Init<typeof pb.AddFileChangeRequestSchema>, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addFileChange, request, options);
  }

  /**
   * Adds events that were recorded elsewhere, all or none. An event keeps its id, unless that is
   * blank or already in use, in which case it gets a new one. The feed gets one timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a negative duration.
   */
  importTimeline(request: Init<typeof pb.ImportTimelineRequestSchema>, options: CallOptions = {}): Promise<pb.Timeline> {
    return this.transport.call(pb.TimelineService.method.importTimeline, request, options);
  }

  /**
   * Returns a timeline's length, counts and summary, at the same cost however long it is.
   * Fails with NOT_FOUND.
   */
  getTimeline(request: Init<typeof pb.GetTimelineRequestSchema>, options: CallOptions = {}): Promise<pb.Timeline> {
    return this.transport.call(pb.TimelineService.method.getTimeline, request, options);
  }

  /**
   * Lists events by time, and those of one time in the order they were added. Fails with NOT_FOUND.
   */
  listTimelineEvents(request: Init<typeof pb.ListTimelineEventsRequestSchema>, options: CallOptions = {}): Listing<pb.ListTimelineEventsResponse["events"][number], pb.ListTimelineEventsResponse> {
    return new Listing(this.transport, pb.TimelineService.method.listTimelineEvents, request, options, (page) => page.events);
  }

  /**
   * Lists the lines of a timeline as text: a heading, a line for each event, and totals. The
   * heading and the totals describe the whole timeline, whatever the filters. Fails with NOT_FOUND.
   */
  renderTimeline(request: Init<typeof pb.RenderTimelineRequestSchema>, options: CallOptions = {}): Listing<pb.RenderTimelineResponse["lines"][number], pb.RenderTimelineResponse> {
    return new Listing(this.transport, pb.TimelineService.method.renderTimeline, request, options, (page) => page.lines);
  }

  /**
   * Creates a token for a random secret that you have generated. Only the secret's hash is stored.
   * Fails with ALREADY_EXISTS if the secret is in use, or PERMISSION_DENIED if the new token would
   * reach a namespace, or see a redacted field, that the caller's token cannot.
   */
  createToken(request: Init<typeof pb.CreateTokenRequestSchema>, options: CallOptions = {}): Promise<pb.Token> {
    return this.transport.call(pb.TokenService.method.createToken, request, options);
  }

  /**
   * Lists tokens by id. An admin sees a token only if it has all of that token's namespaces.
   */
  listTokens(request: Init<typeof pb.ListTokensRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListTokensResponse["tokens"][number], pb.ListTokensResponse> {
    return new Listing(this.transport, pb.TokenService.method.listTokens, request, options, (page) => page.tokens);
  }

  /**
   * Deletes a token and returns it. Its next call fails, and its open streams and waits end.
   * Fails with NOT_FOUND for a token that ListTokens would not list.
   */
  revokeToken(request: Init<typeof pb.RevokeTokenRequestSchema>, options: CallOptions = {}): Promise<pb.Token> {
    return this.transport.call(pb.TokenService.method.revokeToken, request, options);
  }

  /**
   * Finds the token that a secret belongs to. Fails with UNAUTHENTICATED if there is none.
   */
  verifyToken(request: Init<typeof pb.VerifyTokenRequestSchema>, options: CallOptions = {}): Promise<pb.Token> {
    return this.transport.call(pb.TokenService.method.verifyToken, request, options);
  }

  /**
   * Adds a record, and counts it in the profiles of the session and of the namespace.
   * A tool_call_id is recorded once in a namespace, until its session is deleted. If you report it
   * again, from any session, the existing record is updated and returned: it keeps the larger of
   * each token count and of the duration, and takes the error if it had none.
   * The feed gets tool_call_recorded, unless nothing changed.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool_name or a negative amount.
   */
  recordToolCall(request: Init<typeof pb.RecordToolCallRequestSchema>, options: CallOptions = {}): Promise<pb.ToolCallRecord> {
    return this.transport.call(pb.ToolCallService.method.recordToolCall, request, options);
  }

  /**
   * Lists a session's records in the order that they were added. Fails with NOT_FOUND.
   */
  listToolCalls(request: Init<typeof pb.ListToolCallsRequestSchema>, options: CallOptions = {}): Listing<pb.ListToolCallsResponse["records"][number], pb.ListToolCallsResponse> {
    return new Listing(this.transport, pb.ToolCallService.method.listToolCalls, request, options, (page) => page.records);
  }

  /**
   * Lists totals by tool and phase: most tokens first, then by name, then by phase.
   * Deleting a session takes its records out of them. Fails with NOT_FOUND.
   */
  listToolProfiles(request: Init<typeof pb.ListToolProfilesRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListToolProfilesResponse["profiles"][number], pb.ListToolProfilesResponse> {
    return new Listing(this.transport, pb.ToolCallService.method.listToolProfiles, request, options, (page) => page.profiles);
  }

  /**
   * Divides a budget of tokens among the phases, in proportion to the tokens that their tools have
   * used. Each share is rounded down, and the largest phase gets the remainder. Fails with
   * NOT_FOUND.
   */
  splitBudget(request: Init<typeof pb.SplitBudgetRequestSchema>, options: CallOptions = {}): Promise<pb.SplitBudgetResponse> {
    return this.transport.call(pb.ToolCallService.method.splitBudget, request, options);
  }

  /**
   * Decides whether to send a file whole, as its changes, as its signatures or as a short
   * reference. It writes nothing: send the file in that form, then call RecordDelivery.
   */
  decideDelivery(request: Init<typeof pb.DecideDeliveryRequestSchema>, options: CallOptions = {}): Promise<pb.DeliveryDecision> {
    return this.transport.call(pb.TrackerService.method.decideDelivery, request, options);
  }

  /**
   * Records that a file was sent: it counts the tokens in the savings ledger and updates the
   * tracker, in one transaction. A file's age is counted from when it was last sent in full, so
   * sending a short form does not raise the confidence.
   * If the delivery is partial, or is a short form of content that is not tracked, only the ledger
   * is updated and the answer is empty. The feed also gets savings_recorded.
   */
  recordDelivery(request: Init<typeof pb.RecordDeliveryRequestSchema>, options: CallOptions = {}): Promise<pb.TrackedFile> {
    return this.transport.call(pb.TrackerService.method.recordDelivery, request, options);
  }

  /**
   * Says how likely a model is to still see something that it was sent tokens_since tokens ago. It
   * uses only its arguments.
   */
  estimateConfidence(request: Init<typeof pb.EstimateConfidenceRequestSchema>, options: CallOptions = {}): Promise<pb.EstimateConfidenceResponse> {
    return this.transport.call(pb.TrackerService.method.estimateConfidence, request, options);
  }

  /**
   * Notes that a file has just been sent, without counting it in the savings ledger. The file
   * becomes the most recently used. A new content_hash clears its symbol_hashes and
   * context_used_at_send.
   */
  trackFile(request: Init<typeof pb.TrackFileRequestSchema>, options: CallOptions = {}): Promise<pb.TrackedFile> {
    return this.transport.call(pb.TrackerService.method.trackFile, request, options);
  }

  /**
   * Changes the named fields of a tracked file, without counting as a use of it.
   * For a path that is not tracked, it returns an empty value and writes nothing.
   */
  updateTrackedFile(request: Init<typeof pb.UpdateTrackedFileRequestSchema>, options: CallOptions = {}): Promise<pb.TrackedFile> {
    return this.transport.call(pb.TrackerService.method.updateTrackedFile, request, options);
  }

  /**
   * Finds a tracked file and makes it the most recently used, even if its hash differs.
   */
  lookupFile(request: Init<typeof pb.LookupFileRequestSchema>, options: CallOptions = {}): Promise<pb.FileLookup> {
    return this.transport.call(pb.TrackerService.method.lookupFile, request, options);
  }

  /**
   * Finds a tracked file, without counting as a use of it.
   */
  peekFile(request: Init<typeof pb.PeekFileRequestSchema>, options: CallOptions = {}): Promise<pb.FileLookup> {
    return this.transport.call(pb.TrackerService.method.peekFile, request, options);
  }

  /**
   * Lists tracked files, most recently used first.
   */
  listTrackedFiles(request: Init<typeof pb.ListTrackedFilesRequestSchema>, options: CallOptions = {}): Listing<pb.ListTrackedFilesResponse["files"][number], pb.ListTrackedFilesResponse> {
    return new Listing(this.transport, pb.TrackerService.method.listTrackedFiles, request, options, (page) => page.files);
  }

  /**
   * Returns how many files are tracked, and how many can be.
   */
  getTracker(request: Init<typeof pb.GetTrackerRequestSchema>, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.getTracker, request, options);
  }

  /**
   * Sets how many files can be tracked, and at once forgets those beyond it.
   */
  resizeTracker(request: Init<typeof pb.ResizeTrackerRequestSchema>, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.resizeTracker, request, options);
  }

  /**
   * Forgets every file. The capacity and the savings ledger stay.
   */
  resetTracker(request: Init<typeof pb.ResetTrackerRequestSchema>, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.resetTracker, request, options);
  }

  /**
   * Fills the tracker with files that were tracked elsewhere, as many as it has room for. If the
   * session has ever been compacted, they count as sent before that, and so have low confidence.
   * Fails with ALREADY_EXISTS if the tracker has files and replace is not set.
   */
  importTracker(request: Init<typeof pb.ImportTrackerRequestSchema>, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.importTracker, request, options);
  }

  /**
   * Adds messages to the end of a session, in order, all or none.
   * Each gets the next sequence number; the feed gets one messages_appended for them all.
   * A message whose id the session already holds is not stored again. If pop or clear took it off
   * the end of the live view, it returns there, unless a newer message is now last.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or ALREADY_EXISTS if a repeated
   * id comes with another role, content, tool field or payload.
   */
  appendMessages(request: Init<typeof pb.AppendMessagesRequestSchema>, options: CallOptions = {}): Promise<pb.AppendMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.appendMessages, request, options);
  }

  /**
   * Lists messages oldest first, exactly as stored. The range is fixed by the first page.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listMessages(request: Init<typeof pb.ListMessagesRequestSchema>, options: CallOptions = {}): Listing<pb.ListMessagesResponse["messages"][number], pb.ListMessagesResponse> {
    return new Listing(this.transport, pb.TranscriptService.method.listMessages, request, options, (page) => page.messages);
  }

  /**
   * Tells which of these ids the session holds, in its live view or its log. Fails with NOT_FOUND.
   */
  findMessageIds(request: Init<typeof pb.FindMessageIdsRequestSchema>, options: CallOptions = {}): Promise<pb.FindMessageIdsResponse> {
    return this.transport.call(pb.TranscriptService.method.findMessageIds, request, options);
  }

  /**
   * Takes the last message off the live view and returns it. The log and forks keep it.
   * The feed gets message_popped. An empty view gives an empty message and writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  popMessage(request: Init<typeof pb.PopMessageRequestSchema>, options: CallOptions = {}): Promise<pb.Message> {
    return this.transport.call(pb.TranscriptService.method.popMessage, request, options);
  }

  /**
   * Empties the live view. The log and forks keep the messages. The feed gets messages_cleared.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearMessages(request: Init<typeof pb.ClearMessagesRequestSchema>, options: CallOptions = {}): Promise<pb.ClearMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.clearMessages, request, options);
  }

  /**
   * Puts new messages, or none, in the place of a run of the live view. What lies before and after
   * the run stays, even if it was appended since you read it. The log and forks keep the old
   * messages, and the log gains the new ones. The feed gets messages_replaced.
   * Fails with NOT_FOUND, ALREADY_EXISTS for a new message with a used id, or ABORTED if the live
   * view no longer has that run or expected_revision is stale.
   */
  replaceMessages(request: Init<typeof pb.ReplaceMessagesRequestSchema>, options: CallOptions = {}): Promise<pb.ReplaceMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.replaceMessages, request, options);
  }

  /**
   * Replaces the log and the live view, destroying the old messages that no fork shares.
   * Sequence numbers carry on from the old ones. The feed gets messages_rewritten.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a repeated id.
   */
  rewriteMessages(request: Init<typeof pb.RewriteMessagesRequestSchema>, options: CallOptions = {}): Promise<pb.RewriteMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.rewriteMessages, request, options);
  }

  /**
   * Estimates what messages cost, by the rule that fills in Message.tokens. Stores nothing.
   */
  estimateTokens(request: Init<typeof pb.EstimateTokensRequestSchema>, options: CallOptions = {}): Promise<pb.EstimateTokensResponse> {
    return this.transport.call(pb.TranscriptService.method.estimateTokens, request, options);
  }

  /**
   * Returns one value. Fails with NOT_FOUND if it is absent or has expired.
   * With expected_revision it fails with ABORTED on a mismatch, and so guards a Batch that depends
   * on a value without writing it.
   */
  getValue(request: Init<typeof pb.GetValueRequestSchema>, options: CallOptions = {}): Promise<pb.Value> {
    return this.transport.call(pb.ValueService.method.getValue, request, options);
  }

  /**
   * Returns up to 1,000 values that share a prefix, in the order asked for. Those that are absent
   * or have expired are left out. Each page is read on one snapshot.
   */
  listNamedValues(request: Init<typeof pb.ListNamedValuesRequestSchema>, options: CallOptions = {}): Listing<pb.ListValuesResponse["values"][number], pb.ListValuesResponse> {
    return new Listing(this.transport, pb.ValueService.method.listNamedValues, request, options, (page) => page.values);
  }

  /**
   * Stores a value and returns it without its data. The feed gets value_put.
   * With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.
   */
  putValue(request: Init<typeof pb.PutValueRequestSchema>, options: CallOptions = {}): Promise<pb.Value> {
    return this.transport.call(pb.ValueService.method.putValue, request, options);
  }

  /**
   * Restarts a value's time to live, and returns it without its data. The feed gets value_put.
   * Fails with NOT_FOUND if it is absent or has expired, or ABORTED for a stale expected_revision.
   */
  renewValue(request: Init<typeof pb.RenewValueRequestSchema>, options: CallOptions = {}): Promise<pb.Value> {
    return this.transport.call(pb.ValueService.method.renewValue, request, options);
  }

  /**
   * Deletes one value; an absent key succeeds. The feed gets value_deleted.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteValue(request: Init<typeof pb.DeleteValueRequestSchema>, options: CallOptions = {}): Promise<pb.DeleteValuesResponse> {
    return this.transport.call(pb.ValueService.method.deleteValue, request, options);
  }

  /**
   * Lists values in key order, or in reverse.
   */
  listValues(request: Init<typeof pb.ListValuesRequestSchema> = {}, options: CallOptions = {}): Listing<pb.ListValuesResponse["values"][number], pb.ListValuesResponse> {
    return new Listing(this.transport, pb.ValueService.method.listValues, request, options, (page) => page.values);
  }

  /**
   * Deletes every value under a prefix, all or none. The feed gets value_deleted for each.
   */
  deleteValues(request: Init<typeof pb.DeleteValuesRequestSchema>, options: CallOptions = {}): Promise<pb.DeleteValuesResponse> {
    return this.transport.call(pb.ValueService.method.deleteValues, request, options);
  }

}

/** Builds the steps of a batch. Nothing is sent until `Client.batch`. */
export const step = {
  /**
   * Brings back what the latest compaction folded, and keeps what has been appended since. Call it
   * again for the one before. Snapshots stay. The feed gets compaction_undone.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION if there is
   * none, or if its summaries have since been popped, cleared or rewritten.
   */
  undoCompaction(request: Init<typeof pb.UndoCompactionRequestSchema>): Step<pb.UndoCompactionResponse> {
    return new Step(pb.CompactionService.method.undoCompaction, request);
  },
  /**
   * Lists a session's compactions, newest first, with the messages that each one replaced. They
   * include those whose summaries a fork inherited, and those that were made elsewhere and
   * imported. One that was undone, or that wrote no message, is left out. Fails with NOT_FOUND.
   */
  listCompactions(request: Init<typeof pb.ListCompactionsRequestSchema>): Step<pb.ListCompactionsResponse> {
    return new Step(pb.CompactionService.method.listCompactions, request);
  },
  /**
   * Returns the system prompt, the anchors, the latest summary, the open tasks, and then the newest
   * messages that fit, never costing more than max_tokens.
   * A reply comes whole, with the results of its calls, or not at all. A call that has no result
   * gets one that says so, which is not stored. A result whose call is gone is left out, and one
   * that is too large for the budget is clipped.
   * With a format, the first and the latest request that the user typed are always there, the open
   * tasks come last, and older messages leave in large steps, so that a provider's cache holds.
   * Fails with NOT_FOUND, or FAILED_PRECONDITION and the fact tokens_needed if what must stay does
   * not fit: the first four parts or, with a format, the system prompt, anchors and tools.
   */
  buildContext(request: Init<typeof pb.BuildContextRequestSchema>): Step<pb.Context> {
    return new Step(pb.ContextService.method.buildContext, request);
  },
  /**
   * Returns the newest stored messages that fit a budget, without results whose call was left out.
   * The latest summary always comes first, with the system prompt and anchors before it and the
   * injections after it. They are not charged to the budget, so the answer can cost more.
   * Fails with NOT_FOUND.
   */
  loadHistory(request: Init<typeof pb.LoadHistoryRequestSchema>): Step<pb.History> {
    return new Step(pb.ContextService.method.loadHistory, request);
  },
  /**
   * Counts one call to a model, and returns what is left of the budgets.
   * A call_id counts once in a namespace, for the session that reported it first; once that is
   * deleted, for the next to report it. Of several reports, the one with the most output tokens
   * counts, then the one with the most tokens in all. One with the same tokens can correct the
   * cost and add a missing model or phase. A report that changes nothing writes nothing.
   * The feed gets usage_recorded, and budget_exceeded for each session that this takes over a limit.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for an amount that is negative or too large.
   */
  recordUsage(request: Init<typeof pb.RecordUsageRequestSchema>): Step<pb.RecordUsageResponse> {
    return new Step(pb.CostService.method.recordUsage, request);
  },
  /**
   * Returns a session's spend, alone and with its subagents. A fork starts from nothing.
   * Fails with NOT_FOUND.
   */
  getCost(request: Init<typeof pb.GetCostRequestSchema>): Step<pb.Cost> {
    return new Step(pb.CostService.method.getCost, request);
  },
  /**
   * Lists the spend of the namespace, of one owner, or of one session without its subagents. That
   * of the namespace and of an owner includes deleted sessions. Fails with NOT_FOUND.
   */
  listSpend(request: Init<typeof pb.ListSpendRequestSchema>): Step<pb.ListSpendResponse> {
    return new Step(pb.CostService.method.listSpend, request);
  },
  /**
   * Replaces the limits on what a session and its subagents spend. With no limit, clears them.
   * A budget never refuses a call: the money has been spent by the time that it is reported.
   * The feed gets budget_set, and budget_exceeded if the spend is already over a new limit.
   * Fails with NOT_FOUND.
   */
  setBudget(request: Init<typeof pb.SetBudgetRequestSchema>): Step<pb.Cost> {
    return new Step(pb.CostService.method.setBudget, request);
  },
  /**
   * Sets a session's own spend from totals that were kept elsewhere. They count under no model,
   * on the day that the session was created. The feed gets what RecordUsage gives it.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has spend and replace is not set.
   */
  importCost(request: Init<typeof pb.ImportCostRequestSchema>): Step<pb.Cost> {
    return new Step(pb.CostService.method.importCost, request);
  },
  /**
   * Replaces the critic, or clears it if none is given. The feed gets session_updated.
   * Clearing the critic empties its queue; disabling it does not.
   * A pending_feedback that is new is added to the queue, with its trigger, round and time.
   * Blanking it removes nothing. Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  setCritic(request: Init<typeof pb.SetCriticRequestSchema>): Step<pb.Session> {
    return new Step(pb.CriticService.method.setCritic, request);
  },
  /**
   * Says whether the agent's turn needs a review and, if so, marks the critic as reviewing.
   * While the plan is proposed or completed it is the plan that is reviewed, until it is accepted or
   * has been rejected max_iterations times. Otherwise each distinct reply is reviewed once.
   * A review that has no verdict after ttl_seconds is offered again.
   * With no enabled critic it writes nothing. Fails with NOT_FOUND.
   */
  beginCriticReview(request: Init<typeof pb.BeginCriticReviewRequestSchema>): Step<pb.CriticReview> {
    return new Step(pb.CriticService.method.beginCriticReview, request);
  },
  /**
   * Ends a review. Acceptance satisfies the critic; rejection queues the feedback for the agent.
   * A verdict is dropped if the critic is no longer enabled, has since begun on another plan, or
   * if the review has a lease that has been lost.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a rejection without feedback, RESOURCE_EXHAUSTED if
   * the queue is full.
   */
  recordCriticVerdict(request: Init<typeof pb.RecordCriticVerdictRequestSchema>): Step<pb.RecordCriticVerdictResponse> {
    return new Step(pb.CriticService.method.recordCriticVerdict, request);
  },
  /**
   * Adds feedback to the end of the queue. The feed gets feedback_pushed.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for blank text, FAILED_PRECONDITION if the session has
   * no critic, RESOURCE_EXHAUSTED if 64 entries are waiting.
   */
  pushCriticFeedback(request: Init<typeof pb.PushCriticFeedbackRequestSchema>): Step<pb.PendingCriticFeedback> {
    return new Step(pb.CriticService.method.pushCriticFeedback, request);
  },
  /**
   * Lists the feedback that is waiting, oldest first, and leaves it in the queue. Feedback that
   * was taken with ttl_seconds is waiting until it is acknowledged.
   * Fails with NOT_FOUND.
   */
  listPendingCriticFeedback(request: Init<typeof pb.ListPendingCriticFeedbackRequestSchema>): Step<pb.ListPendingCriticFeedbackResponse> {
    return new Step(pb.CriticService.method.listPendingCriticFeedback, request);
  },
  /**
   * Removes and returns the oldest feedback. No two takers get the same entry.
   * The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
   * With ttl_seconds the entry stays in the queue under a lease, and other takers pass over it until
   * that expires. Fails with NOT_FOUND, also if the session is deleted during the wait.
   */
  takePendingCriticFeedback(request: Init<typeof pb.TakePendingCriticFeedbackRequestSchema>): Step<pb.PendingCriticFeedback> {
    return new Step(pb.CriticService.method.takePendingCriticFeedback, request);
  },
  /**
   * Removes and returns feedback that was taken with ttl_seconds. In a Batch with the append that
   * delivers it, it is delivered exactly once. The feed gets feedback_acknowledged.
   * Fails with NOT_FOUND, or ABORTED if the entry has since been acknowledged or taken again.
   */
  acknowledgeCriticFeedback(request: Init<typeof pb.AcknowledgeCriticFeedbackRequestSchema>): Step<pb.PendingCriticFeedback> {
    return new Step(pb.CriticService.method.acknowledgeCriticFeedback, request);
  },
  /**
   * Returns the next page of events, waiting for one if asked. Pass its cursor to the next call.
   * Fails with OUT_OF_RANGE if events after the cursor have been trimmed.
   */
  readEvents(request: Init<typeof pb.ReadEventsRequestSchema> = {}): Step<pb.EventPage> {
    return new Step(pb.FeedService.method.readEvents, request);
  },
  /**
   * Creates a named cursor that the store keeps. Fails with ALREADY_EXISTS for a used name.
   */
  createConsumer(request: Init<typeof pb.CreateConsumerRequestSchema>): Step<pb.Consumer> {
    return new Step(pb.FeedService.method.createConsumer, request);
  },
  /**
   * Returns a consumer. Fails with NOT_FOUND.
   */
  getConsumer(request: Init<typeof pb.GetConsumerRequestSchema>): Step<pb.Consumer> {
    return new Step(pb.FeedService.method.getConsumer, request);
  },
  /**
   * Lists consumers by name.
   */
  listConsumers(request: Init<typeof pb.ListConsumersRequestSchema> = {}): Step<pb.ListConsumersResponse> {
    return new Step(pb.FeedService.method.listConsumers, request);
  },
  /**
   * Moves a consumer's cursor forward, if it is still where you last saw it.
   * In one Batch with your own writes, those writes happen exactly once for each event.
   * Fails with NOT_FOUND, or ABORTED if the consumer is not at expected_cursor.
   */
  acknowledgeEvents(request: Init<typeof pb.AcknowledgeEventsRequestSchema>): Step<pb.Consumer> {
    return new Step(pb.FeedService.method.acknowledgeEvents, request);
  },
  /**
   * Deletes a consumer, so that trimming no longer waits for it. An unknown name succeeds.
   */
  deleteConsumer(request: Init<typeof pb.DeleteConsumerRequestSchema>): Step<pb.DeleteConsumerResponse> {
    return new Step(pb.FeedService.method.deleteConsumer, request);
  },
  /**
   * Creates a session that starts with the parent's live view, up to and including a message. If
   * that message has left the live view, the fork starts with the parent's log up to it instead.
   * The messages are shared, not copied, but later changes to either session do not affect the
   * other.
   * The fork takes the parent's owner, labels, project, prompt override, compaction mode, tool
   * config, style, work dirs, current tasks and anchors, and the settings of an enabled critic.
   * The feed gets session_created, and tasks_saved if there were tasks to copy.
   * Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used
   * new_session_id.
   */
  forkFromMessage(request: Init<typeof pb.ForkFromMessageRequestSchema>): Step<pb.Session> {
    return new Step(pb.ForkService.method.forkFromMessage, request);
  },
  /**
   * Lists a session, then its parent, and so on up to the root. The list stops early at an ancestor
   * that has been deleted. Fails with NOT_FOUND.
   */
  listLineage(request: Init<typeof pb.ListLineageRequestSchema>): Step<pb.ListLineageResponse> {
    return new Step(pb.ForkService.method.listLineage, request);
  },
  /**
   * Lists every session that has the same root as this one, hidden or not, in order of creation.
   * So a parent comes before its forks, unless it has been deleted. Fails with NOT_FOUND.
   */
  listForkTree(request: Init<typeof pb.ListForkTreeRequestSchema>): Step<pb.ListForkTreeResponse> {
    return new Step(pb.ForkService.method.listForkTree, request);
  },
  /**
   * Replaces the goal, or clears it if none is given or its description is blank.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION unless the
   * session is the main one, is an ordinary chat, or was imported with a goal.
   */
  setGoal(request: Init<typeof pb.SetGoalRequestSchema>): Step<pb.Session> {
    return new Step(pb.GoalService.method.setGoal, request);
  },
  /**
   * Clears the goal of a session of any kind. With no goal it writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearGoal(request: Init<typeof pb.ClearGoalRequestSchema>): Step<pb.Session> {
    return new Step(pb.GoalService.method.clearGoal, request);
  },
  /**
   * Records whether the last turn met the goal, and says whether the agent should take another
   * turn.
   * If the goal was met, it becomes satisfied. If not, one of its max_auto_continues is used up;
   * when none is left, it becomes exhausted.
   * If no goal is active it writes nothing. Fails with NOT_FOUND.
   */
  recordGoalVerdict(request: Init<typeof pb.RecordGoalVerdictRequestSchema>): Step<pb.RecordGoalVerdictResponse> {
    return new Step(pb.GoalService.method.recordGoalVerdict, request);
  },
  /**
   * Creates a session with its messages, tasks and feedback in one transaction, keeping their ids
   * and times. Fields are normalised as the usual RPCs would, but three checks are waived: a
   * session of any kind may have a goal, its parent and root need not exist, and verdicts on
   * evidence need no independent verifier.
   * If the namespace already has a main session, or the project a worker, an imported second one
   * becomes an ordinary session.
   * The feed gets session_created, and the events of the messages, tasks and feedback.
   * Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by.
   */
  importSession(request: Init<typeof pb.ImportSessionRequestSchema>): Step<pb.Session> {
    return new Step(pb.ImportService.method.importSession, request);
  },
  /**
   * Adds messages, snapshots, values, tool calls and spend from another store to an existing
   * session, all or none. They keep their sequence numbers and times, and the session's updated_at
   * does not change. The feed gets one messages_appended for all the messages and live_ranges, and
   * for each other item the event that its own RPC gives.
   * Fails with NOT_FOUND, RESOURCE_EXHAUSTED for too many items, INVALID_ARGUMENT for a seq or
   * message id in use, or FAILED_PRECONDITION if it brings messages to a session that
   * ForkFromMessage made or that has been rewritten.
   */
  importSessionParts(request: Init<typeof pb.ImportSessionPartsRequestSchema>): Step<pb.ImportSessionPartsResponse> {
    return new Step(pb.ImportService.method.importSessionParts, request);
  },
  /**
   * Returns a session's record, tasks and waiting feedback as of one moment, in the form that
   * ImportSession takes. Read its messages and other parts with the list RPCs. Fails with
   * NOT_FOUND.
   */
  exportSession(request: Init<typeof pb.ExportSessionRequestSchema>): Step<pb.ExportSessionResponse> {
    return new Step(pb.ImportService.method.exportSession, request);
  },
  /**
   * Adds items to the end of a session, and counts the usage that they report, all or none.
   * A whole response stands for the items of its first choice. The feed gets messages_appended.
   * An item whose id the session holds takes the place of the earlier version, which the log keeps,
   * and the feed gets messages_replaced. If the two are equal, nothing is stored.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT, naming the
   * item and the cause, if one is not of the format.
   */
  appendItems(request: Init<typeof pb.AppendItemsRequestSchema>): Step<pb.AppendItemsResponse> {
    return new Step(pb.ItemService.method.appendItems, request);
  },
  /**
   * Lists a transcript as items, oldest first. Those that were stored in this format come back
   * exactly. Other messages are translated: their text, calls, results and media carry over.
   * Nothing is repaired, so for a request to a model, call BuildContext with a format.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listItems(request: Init<typeof pb.ListItemsRequestSchema>): Step<pb.ListItemsResponse> {
    return new Step(pb.ItemService.method.listItems, request);
  },
  /**
   * Takes the lease of this name if it is free or has expired. The feed gets lease_changed.
   * Fails with NOT_FOUND for an unknown session, or ABORTED and the reason LEASE_HELD while anyone
   * holds it, even a holder of the same name.
   */
  acquireLease(request: Init<typeof pb.AcquireLeaseRequestSchema>): Step<pb.Lease> {
    return new Step(pb.LeaseService.method.acquireLease, request);
  },
  /**
   * Restarts the time to live of a lease of any kind. Its id and token stay, and the feed gets
   * nothing. Fails with ABORTED if the lease has been lost.
   */
  renewLease(request: Init<typeof pb.RenewLeaseRequestSchema>): Step<pb.Lease> {
    return new Step(pb.LeaseService.method.renewLease, request);
  },
  /**
   * Gives up a lease of any kind: a claimed task, feedback or a review is offered again at once, and
   * a running step becomes unknown. The feed gets lease_changed. Releasing a lost lease succeeds,
   * and changes nothing.
   */
  releaseLease(request: Init<typeof pb.ReleaseLeaseRequestSchema>): Step<pb.ReleaseLeaseResponse> {
    return new Step(pb.LeaseService.method.releaseLease, request);
  },
  /**
   * Returns a lease as it stands. With wait_seconds, it waits until someone asks its holder to stop.
   * Fails with ABORTED if the lease has been lost, also during the wait.
   */
  checkLease(request: Init<typeof pb.CheckLeaseRequestSchema>): Step<pb.Lease> {
    return new Step(pb.LeaseService.method.checkLease, request);
  },
  /**
   * Asks the holder of a lease to stop. The holder keeps the lease, and so can tidy up first.
   * The feed gets lease_changed. It succeeds if nobody holds the lease.
   * Fails with NOT_FOUND for an unknown session.
   */
  requestStop(request: Init<typeof pb.RequestStopRequestSchema>): Step<pb.RequestStopResponse> {
    return new Step(pb.LeaseService.method.requestStop, request);
  },
  /**
   * Lists the leases of a session, or else the namespace's own, by kind and name. Those that have
   * expired and not been taken over are included. Fails with NOT_FOUND for an unknown session.
   */
  listLeases(request: Init<typeof pb.ListLeasesRequestSchema> = {}): Step<pb.ListLeasesResponse> {
    return new Step(pb.LeaseService.method.listLeases, request);
  },
  /**
   * Learns from how a task went. A success adds an insight, or reinforces the one that has the same
   * task and approach, apart from case, punctuation and articles. A failure is counted as by
   * RecordFailure.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank task, tool or file.
   */
  learnFromOutcome(request: Init<typeof pb.LearnFromOutcomeRequestSchema>): Step<pb.LearnFromOutcomeResponse> {
    return new Step(pb.LessonService.method.learnFromOutcome, request);
  },
  /**
   * Adds a convention, or reinforces the one with the same rule and gives it the new examples.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank rule.
   */
  learnConvention(request: Init<typeof pb.LearnConventionRequestSchema>): Step<pb.Convention> {
    return new Step(pb.LessonService.method.learnConvention, request);
  },
  /**
   * Adds a failure, or counts another occurrence of the one with the same pattern.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank pattern.
   */
  recordFailure(request: Init<typeof pb.RecordFailureRequestSchema>): Step<pb.FailurePattern> {
    return new Step(pb.LessonService.method.recordFailure, request);
  },
  /**
   * Lists the insights that share a word with a task and score over 0.1: best first, then oldest.
   * Reading an insight does not count as using it.
   */
  listRelevantInsights(request: Init<typeof pb.ListRelevantInsightsRequestSchema>): Step<pb.ListRelevantInsightsResponse> {
    return new Step(pb.LessonService.method.listRelevantInsights, request);
  },
  /**
   * Lists every convention, oldest first.
   */
  listConventions(request: Init<typeof pb.ListConventionsRequestSchema> = {}): Step<pb.ListConventionsResponse> {
    return new Step(pb.LessonService.method.listConventions, request);
  },
  /**
   * Lists the failures, resolved or not, whose pattern or context has more than a fifth of an
   * error's words: most occurrences first, then oldest.
   */
  listFailureResolutions(request: Init<typeof pb.ListFailureResolutionsRequestSchema>): Step<pb.ListFailureResolutionsResponse> {
    return new Step(pb.LessonService.method.listFailureResolutions, request);
  },
  /**
   * Returns Markdown to start a session with: the five best insights for a task, every convention
   * and every failure that has a resolution.
   * With max_tokens it returns as many lessons as fit, ranked by the rare words that they share with
   * the task. That fails with FAILED_PRECONDITION if not even the heading fits.
   */
  buildSessionPrimer(request: Init<typeof pb.BuildSessionPrimerRequestSchema>): Step<pb.SessionPrimer> {
    return new Step(pb.LessonService.method.buildSessionPrimer, request);
  },
  /**
   * Multiplies the confidence of insights and conventions, down to 0.01. It deletes nothing.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a factor outside 0 to 1.
   */
  decayLessons(request: Init<typeof pb.DecayLessonsRequestSchema>): Step<pb.LessonStats> {
    return new Step(pb.LessonService.method.decayLessons, request);
  },
  /**
   * Returns a scope's counts. They are all 0 for a scope that was never written.
   */
  getLessonStats(request: Init<typeof pb.GetLessonStatsRequestSchema> = {}): Step<pb.LessonStats> {
    return new Step(pb.LessonService.method.getLessonStats, request);
  },
  /**
   * Lists the scopes that hold lessons, by name.
   */
  listLessonScopes(request: Init<typeof pb.ListLessonScopesRequestSchema> = {}): Step<pb.ListLessonScopesResponse> {
    return new Step(pb.LessonService.method.listLessonScopes, request);
  },
  /**
   * Fills a scope, whole or not at all. Ids are kept; a blank one, or one that
   * repeats within its list, is replaced. The feed gets lessons_changed.
   * Fails with ALREADY_EXISTS if the scope has lessons and replace is not set, or INVALID_ARGUMENT
   * for a negative count or a confidence outside 0 to 1.
   */
  importLessons(request: Init<typeof pb.ImportLessonsRequestSchema>): Step<pb.LessonStats> {
    return new Step(pb.LessonService.method.importLessons, request);
  },
  /**
   * Reports what a session's agent is doing. Only the fields that you set change, so a report with
   * none is a heartbeat. If the session does not exist, it is created. If it had ended, it becomes
   * active again, unless the report sets terminal. Neither the session's revision nor the
   * transcript's changes.
   * The feed gets one live_state_changed for each lifecycle transition, and at least one.
   * Fails with ALREADY_EXISTS if the session is monitored under another source, INVALID_ARGUMENT
   * for a count that is negative or overflows.
   */
  updateLiveState(request: Init<typeof pb.UpdateLiveStateRequestSchema>): Step<pb.LiveState> {
    return new Step(pb.LiveService.method.updateLiveState, request);
  },
  /**
   * Returns a session's live state. One that has been silent past the stale threshold is given as
   * terminal and stale, whether or not a sweep has run.
   * Fails with NOT_FOUND if the session has never been reported, or has been removed.
   */
  getLiveState(request: Init<typeof pb.GetLiveStateRequestSchema>): Step<pb.LiveState> {
    return new Step(pb.LiveService.method.getLiveState, request);
  },
  /**
   * Lists live states by source, then id, each as GetLiveState gives it. A session that has ended
   * is listed until a sweep removes it.
   * Fails with PERMISSION_DENIED for a filter on a field that the server redacts.
   */
  listLiveStates(request: Init<typeof pb.ListLiveStatesRequestSchema> = {}): Step<pb.ListLiveStatesResponse> {
    return new Step(pb.LiveService.method.listLiveStates, request);
  },
  /**
   * Returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
   * cursor to the next call.
   * Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
   */
  readLiveChanges(request: Init<typeof pb.ReadLiveChangesRequestSchema> = {}): Step<pb.LiveChanges> {
    return new Step(pb.LiveService.method.readLiveChanges, request);
  },
  /**
   * Ends the sessions that have been silent past the stale threshold, then takes off the live list
   * those that ended longer ago than the retention. One call handles a limited number, oldest
   * first. The feed gets live_state_changed for each. A server calls this on a timer.
   * Removal from the list deletes nothing: a later update continues from the last state.
   */
  sweepLiveStates(request: Init<typeof pb.SweepLiveStatesRequestSchema> = {}): Step<pb.SweepLiveStatesResponse> {
    return new Step(pb.LiveService.method.sweepLiveStates, request);
  },
  /**
   * Sets the rule of this name, replacing any. What is already stored is not checked against it.
   * The feed gets rules_changed. Fails with INVALID_ARGUMENT if the expression does not compile for
   * each kind or gives no bool, or FAILED_PRECONDITION without the extra `rules`.
   */
  putRule(request: Init<typeof pb.PutRuleRequestSchema>): Step<pb.Rule> {
    return new Step(pb.RuleService.method.putRule, request);
  },
  /**
   * Removes a rule. An unknown name succeeds. The feed gets rules_changed.
   * No rule can refuse this, and it does not need the extra.
   */
  deleteRule(request: Init<typeof pb.DeleteRuleRequestSchema>): Step<pb.DeleteRuleResponse> {
    return new Step(pb.RuleService.method.deleteRule, request);
  },
  /**
   * Lists the rules by name, which is the order that they are checked in.
   */
  listRules(request: Init<typeof pb.ListRulesRequestSchema> = {}): Step<pb.ListRulesResponse> {
    return new Step(pb.RuleService.method.listRules, request);
  },
  /**
   * Counts one answer of a tool. If the tool has no full answer to compare with, leave out both
   * amounts. The feed gets savings_recorded.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a blank tool_name or a negative amount, or
   * RESOURCE_EXHAUSTED if the ledger has no room for another tool.
   */
  recordSavings(request: Init<typeof pb.RecordSavingsRequestSchema>): Step<pb.Savings> {
    return new Step(pb.SavingsService.method.recordSavings, request);
  },
  /**
   * Returns a session's ledger, which is empty until something is recorded. Fails with NOT_FOUND.
   */
  getSavings(request: Init<typeof pb.GetSavingsRequestSchema>): Step<pb.Savings> {
    return new Step(pb.SavingsService.method.getSavings, request);
  },
  /**
   * Lists the ledgers that have been written to, most tokens saved first.
   */
  listSavings(request: Init<typeof pb.ListSavingsRequestSchema> = {}): Step<pb.ListSavingsResponse> {
    return new Step(pb.SavingsService.method.listSavings, request);
  },
  /**
   * Sets a session's ledger to one that was kept elsewhere. The feed gets savings_recorded.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has a ledger and replace is not set.
   */
  importSavings(request: Init<typeof pb.ImportSavingsRequestSchema>): Step<pb.Savings> {
    return new Step(pb.SavingsService.method.importSavings, request);
  },
  /**
   * Creates an empty session. The feed gets session_created.
   * Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
   * INVALID_ARGUMENT for the kind `main`.
   */
  createSession(request: Init<typeof pb.CreateSessionRequestSchema> = {}): Step<pb.Session> {
    return new Step(pb.SessionService.method.createSession, request);
  },
  /**
   * Returns a session, hidden or not. Fails with NOT_FOUND.
   */
  getSession(request: Init<typeof pb.GetSessionRequestSchema>): Step<pb.Session> {
    return new Step(pb.SessionService.method.getSession, request);
  },
  /**
   * Changes the named fields and no others. The feed gets session_updated.
   * An update that leaves every field as it was writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  updateSession(request: Init<typeof pb.UpdateSessionRequestSchema>): Step<pb.Session> {
    return new Step(pb.SessionService.method.updateSession, request);
  },
  /**
   * Deletes a session with all that it holds, and the sessions that it spawned. Its forks survive.
   * The feed gets session_deleted for each. An unknown id succeeds and deletes nothing.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteSession(request: Init<typeof pb.DeleteSessionRequestSchema>): Step<pb.DeleteSessionResponse> {
    return new Step(pb.SessionService.method.deleteSession, request);
  },
  /**
   * Returns the one session of kind `main`, whatever its title, and unhides it.
   * If there is none it is created, with the title `main`.
   */
  ensureMain(request: Init<typeof pb.EnsureMainRequestSchema> = {}): Step<pb.Session> {
    return new Step(pb.SessionService.method.ensureMain, request);
  },
  /**
   * Returns the project's one session of kind `worker`, whatever its title, and hides it.
   * If there is none it is created, with the title `worker:<project_id>` and the settings of the
   * main session's critic.
   */
  ensureWorker(request: Init<typeof pb.EnsureWorkerRequestSchema>): Step<pb.Session> {
    return new Step(pb.SessionService.method.ensureWorker, request);
  },
  /**
   * Returns the most recently updated session that is not archived. Fails with NOT_FOUND.
   */
  getLatestSession(request: Init<typeof pb.GetLatestSessionRequestSchema> = {}): Step<pb.Session> {
    return new Step(pb.SessionService.method.getLatestSession, request);
  },
  /**
   * Replaces the work dirs with the artifact dir and these, cleaned as text and without repeats.
   * The feed gets session_updated.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a path that
   * is not absolute.
   */
  setWorkDirs(request: Init<typeof pb.SetWorkDirsRequestSchema>): Step<pb.Session> {
    return new Step(pb.SessionService.method.setWorkDirs, request);
  },
  /**
   * Chooses one of the work dirs. The feed gets session_updated.
   * Fails as SetWorkDirs does, or with FAILED_PRECONDITION for any other path, even one inside them.
   */
  setCurrentDir(request: Init<typeof pb.SetCurrentDirRequestSchema>): Step<pb.Session> {
    return new Step(pb.SessionService.method.setCurrentDir, request);
  },
  /**
   * Lists the sessions that match every filter, by default most recently updated first.
   * Ties go to the newer session, then the lower id. A session that is updated while you page
   * moves to the front, so later pages do not show it.
   */
  listSessions(request: Init<typeof pb.ListSessionsRequestSchema> = {}): Step<pb.ListSessionsResponse> {
    return new Step(pb.SessionService.method.listSessions, request);
  },
  /**
   * Returns the settings.
   */
  getSettings(request: Init<typeof pb.GetSettingsRequestSchema> = {}): Step<pb.Settings> {
    return new Step(pb.SettingsService.method.getSettings, request);
  },
  /**
   * Changes the named settings and no others. Clearing one restores its default.
   * The feed gets settings_updated, unless nothing changed.
   * Fails with INVALID_ARGUMENT for a negative time, or a sweep interval of 0.
   */
  updateSettings(request: Init<typeof pb.UpdateSettingsRequestSchema> = {}): Step<pb.Settings> {
    return new Step(pb.SettingsService.method.updateSettings, request);
  },
  /**
   * Saves a new snapshot of the session. It has all the anchors of the previous snapshot, followed
   * by the new ones.
   * The feed gets snapshot_saved. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank anchor.
   */
  saveSnapshot(request: Init<typeof pb.SaveSnapshotRequestSchema>): Step<pb.ContextSnapshot> {
    return new Step(pb.SnapshotService.method.saveSnapshot, request);
  },
  /**
   * Returns a snapshot, by default the latest. Fails with NOT_FOUND.
   */
  getSnapshot(request: Init<typeof pb.GetSnapshotRequestSchema>): Step<pb.ContextSnapshot> {
    return new Step(pb.SnapshotService.method.getSnapshot, request);
  },
  /**
   * Lists a session's snapshots, newest first. Fails with NOT_FOUND.
   */
  listSnapshots(request: Init<typeof pb.ListSnapshotsRequestSchema>): Step<pb.ListSnapshotsResponse> {
    return new Step(pb.SnapshotService.method.listSnapshots, request);
  },
  /**
   * Creates a session that starts from a snapshot. It inherits the same settings and tasks as a
   * fork. Its snapshot number 1 is a copy of that snapshot, and its only message is the snapshot's
   * summary.
   * Fails with NOT_FOUND for an unknown session or snapshot, ALREADY_EXISTS for a used
   * new_session_id.
   */
  resumeSession(request: Init<typeof pb.ResumeSessionRequestSchema>): Step<pb.ResumeSessionResponse> {
    return new Step(pb.SnapshotService.method.resumeSession, request);
  },
  /**
   * Says whether to run the tool now and, if so, marks the step as running under a lease.
   * should_run is true for a step that has not begun and needs no approval, and for an unknown one
   * that was declared idempotent. A repeated request_id repeats should_run too, so give each attempt
   * a new one. Fails with INVALID_ARGUMENT if the id was used with another name or other arguments.
   */
  beginStep(request: Init<typeof pb.BeginStepRequestSchema>): Step<pb.Step> {
    return new Step(pb.StepService.method.beginStep, request);
  },
  /**
   * Stores the result of a step, and ends the lease that BeginStep made for it. In a Batch, the
   * result commits with its message and its cost.
   * Fails with ABORTED if the step has since been finished, resolved or begun again, or its lease has
   * been lost; FAILED_PRECONDITION if it has not begun.
   */
  finishStep(request: Init<typeof pb.FinishStepRequestSchema>): Step<pb.Step> {
    return new Step(pb.StepService.method.finishStep, request);
  },
  /**
   * Decides about a step that is unknown or awaits approval. A late FinishStep is then refused.
   * Fails with FAILED_PRECONDITION if the resolution does not fit the step's status, or ABORTED for a
   * stale expected_revision.
   */
  resolveStep(request: Init<typeof pb.ResolveStepRequestSchema>): Step<pb.Step> {
    return new Step(pb.StepService.method.resolveStep, request);
  },
  /**
   * Returns a step. One that was never recorded has the status not_begun.
   */
  getStep(request: Init<typeof pb.GetStepRequestSchema>): Step<pb.Step> {
    return new Step(pb.StepService.method.getStep, request);
  },
  /**
   * Lists a session's steps by id.
   */
  listSteps(request: Init<typeof pb.ListStepsRequestSchema>): Step<pb.ListStepsResponse> {
    return new Step(pb.StepService.method.listSteps, request);
  },
  /**
   * Returns counts that are kept as writes happen, so it costs the same on a store of any size.
   */
  getStats(request: Init<typeof pb.GetStatsRequestSchema> = {}): Step<pb.Stats> {
    return new Step(pb.StoreService.method.getStats, request);
  },
  /**
   * Does one bounded step of clean-up: deleted data, expired values, old events and request ids,
   * and sessions past their retention. An open store does this by itself.
   */
  reclaim(request: Init<typeof pb.ReclaimRequestSchema> = {}): Step<pb.ReclaimResponse> {
    return new Step(pb.StoreService.method.reclaim, request);
  },
  /**
   * Normalises and replaces the plan, contract and tasks, and returns what was stored.
   * It stamps no times. The feed gets tasks_saved with the stored value, on every call.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT for an unknown
   * status or type, a blank or repeated id, a JSON field that does not parse, a new verdict that is
   * not independent, or dependencies that are unknown or form a cycle.
   * A claim lasts only if its task's status, holder and attempts stay. Unless the save is under that
   * claim's lease, so must the task's title and the plan's goal.
   */
  saveTasks(request: Init<typeof pb.SaveTasksRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.saveTasks, request);
  },
  /**
   * Returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
   */
  getTasks(request: Init<typeof pb.GetTasksRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.getTasks, request);
  },
  /**
   * Replaces everything with a drafting plan, a draft contract and no tasks. Ids start again from 1.
   */
  setPlan(request: Init<typeof pb.SetPlanRequestSchema>): Step<pb.ReplacedTasks> {
    return new Step(pb.TaskService.method.setPlan, request);
  },
  /**
   * Removes the plan, the contract and the tasks. Ids start again from 1.
   */
  clearTasks(request: Init<typeof pb.ClearTasksRequestSchema>): Step<pb.ReplacedTasks> {
    return new Step(pb.TaskService.method.clearTasks, request);
  },
  /**
   * Moves the plan from drafting to proposed.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  proposePlan(request: Init<typeof pb.ProposePlanRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.proposePlan, request);
  },
  /**
   * Moves the plan from proposed to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  approvePlan(request: Init<typeof pb.ApprovePlanRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.approvePlan, request);
  },
  /**
   * Moves the plan from executing to paused.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  pausePlan(request: Init<typeof pb.PausePlanRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.pausePlan, request);
  },
  /**
   * Moves the plan from paused to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  resumePlan(request: Init<typeof pb.ResumePlanRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.resumePlan, request);
  },
  /**
   * Aborts the plan, and asks the holders of its tasks to stop.
   * Fails with FAILED_PRECONDITION if it is completed or aborted, or with no plan.
   */
  abortPlan(request: Init<typeof pb.AbortPlanRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.abortPlan, request);
  },
  /**
   * Replaces the contract with a fresh draft. Its goal and scope default to the plan's goal and
   * constraints.
   */
  setContract(request: Init<typeof pb.SetContractRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.setContract, request);
  },
  /**
   * Approves the contract, making the default one from the plan if there is none.
   * Fails with FAILED_PRECONDITION if there is neither.
   */
  approveContract(request: Init<typeof pb.ApproveContractRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.approveContract, request);
  },
  /**
   * Adds a task under the next id. It needs no plan, and never reopens one.
   * After this edit and the next two, a proposed plan with a task in progress starts executing, and
   * an unfinished plan whose tasks are all completed or cancelled is completed.
   */
  addTask(request: Init<typeof pb.AddTaskRequestSchema>): Step<pb.Task> {
    return new Step(pb.TaskService.method.addTask, request);
  },
  /**
   * Changes the named fields of a task and no others. The plan may move on, as in AddTask.
   * A claim on the task ends when it leaves in_progress. Fails with INVALID_ARGUMENT if its
   * dependencies would form a cycle.
   */
  updateTask(request: Init<typeof pb.UpdateTaskRequestSchema>): Step<pb.Task> {
    return new Step(pb.TaskService.method.updateTask, request);
  },
  /**
   * Removes a task and returns it. Its id is not given out again. The plan may move on, as in AddTask.
   * Fails with FAILED_PRECONDITION while another task depends on it.
   */
  removeTask(request: Init<typeof pb.RemoveTaskRequestSchema>): Step<pb.Task> {
    return new Step(pb.TaskService.method.removeTask, request);
  },
  /**
   * Takes a task that is ready, puts it in progress, and gives a lease on it. Finish it under that
   * lease. A task is ready if its dependencies are completed, and it is pending or its last claim
   * has expired. Expired claims come first, then the order of the list. If there is a plan, it must
   * be executing. With no task ready, the answer has no task and no lease.
   */
  claimTask(request: Init<typeof pb.ClaimTaskRequestSchema>): Step<pb.TaskClaim> {
    return new Step(pb.TaskService.method.claimTask, request);
  },
  /**
   * Adds evidence to a task under the next id.
   * Fails with INVALID_ARGUMENT unless it has a type and a title, summary, URL, command or path, or
   * if it is a verdict that is not independent.
   */
  addEvidence(request: Init<typeof pb.AddEvidenceRequestSchema>): Step<pb.TaskEvidence> {
    return new Step(pb.TaskService.method.addEvidence, request);
  },
  /**
   * Removes evidence and returns it.
   */
  removeEvidence(request: Init<typeof pb.RemoveEvidenceRequestSchema>): Step<pb.TaskEvidence> {
    return new Step(pb.TaskService.method.removeEvidence, request);
  },
  /**
   * Moves evidence to another proof state, and sets the fields that are given.
   * The moves are reported or stale to pending, pending to passed or failed, and any to stale.
   * Staying put changes nothing. Fails with FAILED_PRECONDITION for any other move, INVALID_ARGUMENT
   * for a verdict that is not independent.
   */
  setProofState(request: Init<typeof pb.SetProofStateRequestSchema>): Step<pb.TaskEvidence> {
    return new Step(pb.TaskService.method.setProofState, request);
  },
  /**
   * Marks as stale the evidence that was checked against anything but this subject digest.
   */
  markStaleEvidence(request: Init<typeof pb.MarkStaleEvidenceRequestSchema>): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.markStaleEvidence, request);
  },
  /**
   * Asks for one unprompted turn after the plan has been completed. Turns are counted over 24 hours,
   * across plans. At the limit the claim is refused, and auto_continue_enabled is switched off.
   * Fails with FAILED_PRECONDITION unless the plan is completed, has auto_continue_enabled, and the
   * session's consent allows auto_resume.
   */
  claimAutoContinue(request: Init<typeof pb.ClaimAutoContinueRequestSchema>): Step<pb.ClaimAutoContinueResponse> {
    return new Step(pb.TaskService.method.claimAutoContinue, request);
  },
  /**
   * Returns the Markdown that reminds a model of the active plan and the open tasks.
   * It is empty if there are none.
   */
  formatTasksForInjection(request: Init<typeof pb.FormatTasksForInjectionRequestSchema>): Step<pb.TasksText> {
    return new Step(pb.TaskService.method.formatTasksForInjection, request);
  },
  /**
   * Returns a plain account of the plan and every task, for keeping. It is empty if there are none.
   */
  getArchiveSummary(request: Init<typeof pb.GetArchiveSummaryRequestSchema>): Step<pb.TasksText> {
    return new Step(pb.TaskService.method.getArchiveSummary, request);
  },
  /**
   * Lists the sessions whose plan has a goal, archived ones too, the newest plan first.
   */
  listSessionsWithPlans(request: Init<typeof pb.ListSessionsWithPlansRequestSchema> = {}): Step<pb.ListSessionsWithPlansResponse> {
    return new Step(pb.TaskService.method.listSessionsWithPlans, request);
  },
  /**
   * Adds an event of any type, such as `user_input`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank type or a negative duration.
   */
  addTimelineEvent(request: Init<typeof pb.AddTimelineEventRequestSchema>): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addTimelineEvent, request);
  },
  /**
   * Adds an `action` event, with the metadata `tool` and `target`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool or a negative duration.
   */
  addAction(request: Init<typeof pb.AddActionRequestSchema>): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addAction, request);
  },
  /**
   * Adds a `decision` event, with the metadata `reason`. The feed gets timeline_extended.
   * Fails with NOT_FOUND.
   */
  addDecision(request: Init<typeof pb.AddDecisionRequestSchema>): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addDecision, request);
  },
  /**
   * Adds a `milestone` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addMilestone(request: Init<typeof pb.AddMilestoneRequestSchema>): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addMilestone, request);
  },
  /**
   * Adds an `error` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addError(request: Init<typeof pb.AddErrorRequestSchema>): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addError, request);
  },
  /**
   * Adds a `file_change` event, with the metadata `path` and `action`. The feed gets
   * timeline_extended. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank path.
   */
  addFileChange(request: Init<typeof pb.AddFileChangeRequestSchema>): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addFileChange, request);
  },
  /**
   * Adds events that were recorded elsewhere, all or none. An event keeps its id, unless that is
   * blank or already in use, in which case it gets a new one. The feed gets one timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a negative duration.
   */
  importTimeline(request: Init<typeof pb.ImportTimelineRequestSchema>): Step<pb.Timeline> {
    return new Step(pb.TimelineService.method.importTimeline, request);
  },
  /**
   * Returns a timeline's length, counts and summary, at the same cost however long it is.
   * Fails with NOT_FOUND.
   */
  getTimeline(request: Init<typeof pb.GetTimelineRequestSchema>): Step<pb.Timeline> {
    return new Step(pb.TimelineService.method.getTimeline, request);
  },
  /**
   * Lists events by time, and those of one time in the order they were added. Fails with NOT_FOUND.
   */
  listTimelineEvents(request: Init<typeof pb.ListTimelineEventsRequestSchema>): Step<pb.ListTimelineEventsResponse> {
    return new Step(pb.TimelineService.method.listTimelineEvents, request);
  },
  /**
   * Lists the lines of a timeline as text: a heading, a line for each event, and totals. The
   * heading and the totals describe the whole timeline, whatever the filters. Fails with NOT_FOUND.
   */
  renderTimeline(request: Init<typeof pb.RenderTimelineRequestSchema>): Step<pb.RenderTimelineResponse> {
    return new Step(pb.TimelineService.method.renderTimeline, request);
  },
  /**
   * Creates a token for a random secret that you have generated. Only the secret's hash is stored.
   * Fails with ALREADY_EXISTS if the secret is in use, or PERMISSION_DENIED if the new token would
   * reach a namespace, or see a redacted field, that the caller's token cannot.
   */
  createToken(request: Init<typeof pb.CreateTokenRequestSchema>): Step<pb.Token> {
    return new Step(pb.TokenService.method.createToken, request);
  },
  /**
   * Lists tokens by id. An admin sees a token only if it has all of that token's namespaces.
   */
  listTokens(request: Init<typeof pb.ListTokensRequestSchema> = {}): Step<pb.ListTokensResponse> {
    return new Step(pb.TokenService.method.listTokens, request);
  },
  /**
   * Deletes a token and returns it. Its next call fails, and its open streams and waits end.
   * Fails with NOT_FOUND for a token that ListTokens would not list.
   */
  revokeToken(request: Init<typeof pb.RevokeTokenRequestSchema>): Step<pb.Token> {
    return new Step(pb.TokenService.method.revokeToken, request);
  },
  /**
   * Finds the token that a secret belongs to. Fails with UNAUTHENTICATED if there is none.
   */
  verifyToken(request: Init<typeof pb.VerifyTokenRequestSchema>): Step<pb.Token> {
    return new Step(pb.TokenService.method.verifyToken, request);
  },
  /**
   * Adds a record, and counts it in the profiles of the session and of the namespace.
   * A tool_call_id is recorded once in a namespace, until its session is deleted. If you report it
   * again, from any session, the existing record is updated and returned: it keeps the larger of
   * each token count and of the duration, and takes the error if it had none.
   * The feed gets tool_call_recorded, unless nothing changed.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool_name or a negative amount.
   */
  recordToolCall(request: Init<typeof pb.RecordToolCallRequestSchema>): Step<pb.ToolCallRecord> {
    return new Step(pb.ToolCallService.method.recordToolCall, request);
  },
  /**
   * Lists a session's records in the order that they were added. Fails with NOT_FOUND.
   */
  listToolCalls(request: Init<typeof pb.ListToolCallsRequestSchema>): Step<pb.ListToolCallsResponse> {
    return new Step(pb.ToolCallService.method.listToolCalls, request);
  },
  /**
   * Lists totals by tool and phase: most tokens first, then by name, then by phase.
   * Deleting a session takes its records out of them. Fails with NOT_FOUND.
   */
  listToolProfiles(request: Init<typeof pb.ListToolProfilesRequestSchema> = {}): Step<pb.ListToolProfilesResponse> {
    return new Step(pb.ToolCallService.method.listToolProfiles, request);
  },
  /**
   * Divides a budget of tokens among the phases, in proportion to the tokens that their tools have
   * used. Each share is rounded down, and the largest phase gets the remainder. Fails with
   * NOT_FOUND.
   */
  splitBudget(request: Init<typeof pb.SplitBudgetRequestSchema>): Step<pb.SplitBudgetResponse> {
    return new Step(pb.ToolCallService.method.splitBudget, request);
  },
  /**
   * Decides whether to send a file whole, as its changes, as its signatures or as a short
   * reference. It writes nothing: send the file in that form, then call RecordDelivery.
   */
  decideDelivery(request: Init<typeof pb.DecideDeliveryRequestSchema>): Step<pb.DeliveryDecision> {
    return new Step(pb.TrackerService.method.decideDelivery, request);
  },
  /**
   * Records that a file was sent: it counts the tokens in the savings ledger and updates the
   * tracker, in one transaction. A file's age is counted from when it was last sent in full, so
   * sending a short form does not raise the confidence.
   * If the delivery is partial, or is a short form of content that is not tracked, only the ledger
   * is updated and the answer is empty. The feed also gets savings_recorded.
   */
  recordDelivery(request: Init<typeof pb.RecordDeliveryRequestSchema>): Step<pb.TrackedFile> {
    return new Step(pb.TrackerService.method.recordDelivery, request);
  },
  /**
   * Says how likely a model is to still see something that it was sent tokens_since tokens ago. It
   * uses only its arguments.
   */
  estimateConfidence(request: Init<typeof pb.EstimateConfidenceRequestSchema>): Step<pb.EstimateConfidenceResponse> {
    return new Step(pb.TrackerService.method.estimateConfidence, request);
  },
  /**
   * Notes that a file has just been sent, without counting it in the savings ledger. The file
   * becomes the most recently used. A new content_hash clears its symbol_hashes and
   * context_used_at_send.
   */
  trackFile(request: Init<typeof pb.TrackFileRequestSchema>): Step<pb.TrackedFile> {
    return new Step(pb.TrackerService.method.trackFile, request);
  },
  /**
   * Changes the named fields of a tracked file, without counting as a use of it.
   * For a path that is not tracked, it returns an empty value and writes nothing.
   */
  updateTrackedFile(request: Init<typeof pb.UpdateTrackedFileRequestSchema>): Step<pb.TrackedFile> {
    return new Step(pb.TrackerService.method.updateTrackedFile, request);
  },
  /**
   * Finds a tracked file and makes it the most recently used, even if its hash differs.
   */
  lookupFile(request: Init<typeof pb.LookupFileRequestSchema>): Step<pb.FileLookup> {
    return new Step(pb.TrackerService.method.lookupFile, request);
  },
  /**
   * Finds a tracked file, without counting as a use of it.
   */
  peekFile(request: Init<typeof pb.PeekFileRequestSchema>): Step<pb.FileLookup> {
    return new Step(pb.TrackerService.method.peekFile, request);
  },
  /**
   * Lists tracked files, most recently used first.
   */
  listTrackedFiles(request: Init<typeof pb.ListTrackedFilesRequestSchema>): Step<pb.ListTrackedFilesResponse> {
    return new Step(pb.TrackerService.method.listTrackedFiles, request);
  },
  /**
   * Returns how many files are tracked, and how many can be.
   */
  getTracker(request: Init<typeof pb.GetTrackerRequestSchema>): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.getTracker, request);
  },
  /**
   * Sets how many files can be tracked, and at once forgets those beyond it.
   */
  resizeTracker(request: Init<typeof pb.ResizeTrackerRequestSchema>): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.resizeTracker, request);
  },
  /**
   * Forgets every file. The capacity and the savings ledger stay.
   */
  resetTracker(request: Init<typeof pb.ResetTrackerRequestSchema>): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.resetTracker, request);
  },
  /**
   * Fills the tracker with files that were tracked elsewhere, as many as it has room for. If the
   * session has ever been compacted, they count as sent before that, and so have low confidence.
   * Fails with ALREADY_EXISTS if the tracker has files and replace is not set.
   */
  importTracker(request: Init<typeof pb.ImportTrackerRequestSchema>): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.importTracker, request);
  },
  /**
   * Adds messages to the end of a session, in order, all or none.
   * Each gets the next sequence number; the feed gets one messages_appended for them all.
   * A message whose id the session already holds is not stored again. If pop or clear took it off
   * the end of the live view, it returns there, unless a newer message is now last.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or ALREADY_EXISTS if a repeated
   * id comes with another role, content, tool field or payload.
   */
  appendMessages(request: Init<typeof pb.AppendMessagesRequestSchema>): Step<pb.AppendMessagesResponse> {
    return new Step(pb.TranscriptService.method.appendMessages, request);
  },
  /**
   * Lists messages oldest first, exactly as stored. The range is fixed by the first page.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listMessages(request: Init<typeof pb.ListMessagesRequestSchema>): Step<pb.ListMessagesResponse> {
    return new Step(pb.TranscriptService.method.listMessages, request);
  },
  /**
   * Tells which of these ids the session holds, in its live view or its log. Fails with NOT_FOUND.
   */
  findMessageIds(request: Init<typeof pb.FindMessageIdsRequestSchema>): Step<pb.FindMessageIdsResponse> {
    return new Step(pb.TranscriptService.method.findMessageIds, request);
  },
  /**
   * Takes the last message off the live view and returns it. The log and forks keep it.
   * The feed gets message_popped. An empty view gives an empty message and writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  popMessage(request: Init<typeof pb.PopMessageRequestSchema>): Step<pb.Message> {
    return new Step(pb.TranscriptService.method.popMessage, request);
  },
  /**
   * Empties the live view. The log and forks keep the messages. The feed gets messages_cleared.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearMessages(request: Init<typeof pb.ClearMessagesRequestSchema>): Step<pb.ClearMessagesResponse> {
    return new Step(pb.TranscriptService.method.clearMessages, request);
  },
  /**
   * Puts new messages, or none, in the place of a run of the live view. What lies before and after
   * the run stays, even if it was appended since you read it. The log and forks keep the old
   * messages, and the log gains the new ones. The feed gets messages_replaced.
   * Fails with NOT_FOUND, ALREADY_EXISTS for a new message with a used id, or ABORTED if the live
   * view no longer has that run or expected_revision is stale.
   */
  replaceMessages(request: Init<typeof pb.ReplaceMessagesRequestSchema>): Step<pb.ReplaceMessagesResponse> {
    return new Step(pb.TranscriptService.method.replaceMessages, request);
  },
  /**
   * Replaces the log and the live view, destroying the old messages that no fork shares.
   * Sequence numbers carry on from the old ones. The feed gets messages_rewritten.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a repeated id.
   */
  rewriteMessages(request: Init<typeof pb.RewriteMessagesRequestSchema>): Step<pb.RewriteMessagesResponse> {
    return new Step(pb.TranscriptService.method.rewriteMessages, request);
  },
  /**
   * Estimates what messages cost, by the rule that fills in Message.tokens. Stores nothing.
   */
  estimateTokens(request: Init<typeof pb.EstimateTokensRequestSchema>): Step<pb.EstimateTokensResponse> {
    return new Step(pb.TranscriptService.method.estimateTokens, request);
  },
  /**
   * Returns one value. Fails with NOT_FOUND if it is absent or has expired.
   * With expected_revision it fails with ABORTED on a mismatch, and so guards a Batch that depends
   * on a value without writing it.
   */
  getValue(request: Init<typeof pb.GetValueRequestSchema>): Step<pb.Value> {
    return new Step(pb.ValueService.method.getValue, request);
  },
  /**
   * Returns up to 1,000 values that share a prefix, in the order asked for. Those that are absent
   * or have expired are left out. Each page is read on one snapshot.
   */
  listNamedValues(request: Init<typeof pb.ListNamedValuesRequestSchema>): Step<pb.ListValuesResponse> {
    return new Step(pb.ValueService.method.listNamedValues, request);
  },
  /**
   * Stores a value and returns it without its data. The feed gets value_put.
   * With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.
   */
  putValue(request: Init<typeof pb.PutValueRequestSchema>): Step<pb.Value> {
    return new Step(pb.ValueService.method.putValue, request);
  },
  /**
   * Restarts a value's time to live, and returns it without its data. The feed gets value_put.
   * Fails with NOT_FOUND if it is absent or has expired, or ABORTED for a stale expected_revision.
   */
  renewValue(request: Init<typeof pb.RenewValueRequestSchema>): Step<pb.Value> {
    return new Step(pb.ValueService.method.renewValue, request);
  },
  /**
   * Deletes one value; an absent key succeeds. The feed gets value_deleted.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteValue(request: Init<typeof pb.DeleteValueRequestSchema>): Step<pb.DeleteValuesResponse> {
    return new Step(pb.ValueService.method.deleteValue, request);
  },
  /**
   * Lists values in key order, or in reverse.
   */
  listValues(request: Init<typeof pb.ListValuesRequestSchema> = {}): Step<pb.ListValuesResponse> {
    return new Step(pb.ValueService.method.listValues, request);
  },
  /**
   * Deletes every value under a prefix, all or none. The feed gets value_deleted for each.
   */
  deleteValues(request: Init<typeof pb.DeleteValuesRequestSchema>): Step<pb.DeleteValuesResponse> {
    return new Step(pb.ValueService.method.deleteValues, request);
  },
};
