// Generated from the proto files by `make generate`. DO NOT EDIT.

import { Step } from "../batch.js";
import { parseMarked } from "../json.js";
import { Listing } from "../listing.js";
import type { CallOptions } from "../options.js";
import type { Transport } from "../transport.js";
import { Stream } from "../watch.js";
import type * as inputs from "./inputs.js";
import * as pb from "./types.js";

export class Operations {
  protected constructor(protected readonly transport: Transport) {}

  /**
   * Compacts with a built-in strategy. If there is nothing to fold it writes nothing.
   * The feed gets messages_compacted and snapshot_saved.
   * Fails with NOT_FOUND; FAILED_PRECONDITION and the fact tokens_needed if what must stay is over
   * max_tokens; ABORTED if anything but an append changed the transcript meanwhile.
   */
  compact(request: inputs.CompactRequestInput, options: CallOptions = {}): Promise<pb.CompactResult> {
    return this.transport.call(pb.CompactionService.method.compact, request, options);
  }

  /**
   * Chooses a cut as the cut strategy does, and returns what lies before it for you to summarise.
   * It holds nothing, and need not be followed by a commit. Fails with NOT_FOUND.
   */
  prepareCompaction(request: inputs.PrepareCompactionRequestInput, options: CallOptions = {}): Promise<pb.PreparedCompaction> {
    return this.transport.call(pb.CompactionService.method.prepareCompaction, request, options);
  }

  /**
   * Replaces the prepared messages with your summary. The feed gets the events of Compact.
   * Fails with NOT_FOUND, or ABORTED if anything but an append has changed the transcript since.
   */
  commitCompaction(request: inputs.CommitCompactionRequestInput, options: CallOptions = {}): Promise<pb.CompactResult> {
    return this.transport.call(pb.CompactionService.method.commitCompaction, request, options);
  }

  /**
   * Brings back what the latest compaction folded, and keeps what has been appended since. Call it
   * again for the one before. Snapshots stay. The feed gets compaction_undone.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION if there is
   * none, or if its summaries have since been popped, cleared or rewritten.
   */
  undoCompaction(request: inputs.UndoCompactionRequestInput, options: CallOptions = {}): Promise<pb.UndoCompactionResponse> {
    return this.transport.call(pb.CompactionService.method.undoCompaction, request, options);
  }

  /**
   * Lists a session's compactions, newest first, with the messages that each one replaced. They
   * include those whose summaries a fork inherited, and those that were made elsewhere and
   * imported. One that was undone, or that wrote no message, is left out. Fails with NOT_FOUND.
   */
  listCompactions(request: inputs.ListCompactionsRequestInput, options: CallOptions = {}): Listing<pb.ListCompactionsResponse["compactions"][number], pb.ListCompactionsResponse> {
    return new Listing(this.transport, pb.CompactionService.method.listCompactions, request, options, (page) => page.compactions);
  }

  /**
   * Returns the summary that the cut strategy would write for these messages. Stores nothing.
   */
  buildCompactionSummary(request: inputs.BuildCompactionSummaryRequestInput, options: CallOptions = {}): Promise<pb.BuildCompactionSummaryResponse> {
    return this.transport.call(pb.CompactionService.method.buildCompactionSummary, request, options);
  }

  /**
   * Scores each of these messages as the strategies do. Stores nothing.
   */
  scoreImportance(request: inputs.ScoreImportanceRequestInput, options: CallOptions = {}): Promise<pb.ScoreImportanceResponse> {
    return this.transport.call(pb.CompactionService.method.scoreImportance, request, options);
  }

  /**
   * Finds the key facts, files and tool calls of these messages. Stores nothing.
   */
  summarizeBlock(request: inputs.SummarizeBlockRequestInput, options: CallOptions = {}): Promise<pb.CompactedBlock> {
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
  buildContext(request: inputs.BuildContextRequestInput, options: CallOptions = {}): Promise<pb.Context> {
    return this.transport.call(pb.ContextService.method.buildContext, request, options);
  }

  /**
   * Returns the newest stored messages that fit a budget, without results whose call was left out.
   * The latest summary always comes first, with the system prompt and anchors before it and the
   * injections after it. They are not charged to the budget, so the answer can cost more.
   * Fails with NOT_FOUND.
   */
  loadHistory(request: inputs.LoadHistoryRequestInput, options: CallOptions = {}): Promise<pb.History> {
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
  recordUsage(request: inputs.RecordUsageRequestInput, options: CallOptions = {}): Promise<pb.RecordUsageResponse> {
    return this.transport.call(pb.CostService.method.recordUsage, request, options);
  }

  /**
   * Returns a session's spend, alone and with its subagents. A fork starts from nothing.
   * Fails with NOT_FOUND.
   */
  getCost(request: inputs.GetCostRequestInput, options: CallOptions = {}): Promise<pb.Cost> {
    return this.transport.call(pb.CostService.method.getCost, request, options);
  }

  /**
   * Lists the spend of the namespace, of one owner, or of one session without its subagents. That
   * of the namespace and of an owner includes deleted sessions. Fails with NOT_FOUND.
   */
  listSpend(request: inputs.ListSpendRequestInput, options: CallOptions = {}): Listing<pb.ListSpendResponse["rows"][number], pb.ListSpendResponse> {
    return new Listing(this.transport, pb.CostService.method.listSpend, request, options, (page) => page.rows);
  }

  /**
   * Replaces the limits on what a session and its subagents spend. With no limit, clears them.
   * A budget never refuses a call: the money has been spent by the time that it is reported.
   * The feed gets budget_set, and budget_exceeded if the spend is already over a new limit.
   * Fails with NOT_FOUND.
   */
  setBudget(request: inputs.SetBudgetRequestInput, options: CallOptions = {}): Promise<pb.Cost> {
    return this.transport.call(pb.CostService.method.setBudget, request, options);
  }

  /**
   * Sets a session's own spend from totals that were kept elsewhere. They count under no model,
   * on the day that the session was created. The feed gets what RecordUsage gives it.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has spend and replace is not set.
   */
  importCost(request: inputs.ImportCostRequestInput, options: CallOptions = {}): Promise<pb.Cost> {
    return this.transport.call(pb.CostService.method.importCost, request, options);
  }

  /**
   * Replaces the critic, or clears it if none is given. The feed gets session_updated.
   * Clearing the critic empties its queue; disabling it does not.
   * A pending_feedback that is new is added to the queue, with its trigger, round and time.
   * Blanking it removes nothing. Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  setCritic(request: inputs.SetCriticRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.CriticService.method.setCritic, request, options);
  }

  /**
   * Says whether the agent's turn needs a review and, if so, marks the critic as reviewing.
   * While the plan is proposed or completed it is the plan that is reviewed, until it is accepted or
   * has been rejected max_iterations times. Otherwise each distinct reply is reviewed once.
   * A review that has no verdict after ttl_seconds is offered again.
   * With no enabled critic it writes nothing. Fails with NOT_FOUND.
   */
  beginCriticReview(request: inputs.BeginCriticReviewRequestInput, options: CallOptions = {}): Promise<pb.CriticReview> {
    return this.transport.call(pb.CriticService.method.beginCriticReview, request, options);
  }

  /**
   * Ends a review. Acceptance satisfies the critic; rejection queues the feedback for the agent.
   * A verdict is dropped if the critic is no longer enabled, has since begun on another plan, or
   * if the review has a lease that has been lost.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a rejection without feedback, RESOURCE_EXHAUSTED if
   * the queue is full.
   */
  recordCriticVerdict(request: inputs.RecordCriticVerdictRequestInput, options: CallOptions = {}): Promise<pb.RecordCriticVerdictResponse> {
    return this.transport.call(pb.CriticService.method.recordCriticVerdict, request, options);
  }

  /**
   * Adds feedback to the end of the queue. The feed gets feedback_pushed.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for blank text, FAILED_PRECONDITION if the session has
   * no critic, RESOURCE_EXHAUSTED if 64 entries are waiting.
   */
  pushCriticFeedback(request: inputs.PushCriticFeedbackRequestInput, options: CallOptions = {}): Promise<pb.PendingCriticFeedback> {
    return this.transport.call(pb.CriticService.method.pushCriticFeedback, request, options);
  }

  /**
   * Lists the feedback that is waiting, oldest first, and leaves it in the queue. Feedback that
   * was taken with ttl_seconds is waiting until it is acknowledged.
   * Fails with NOT_FOUND.
   */
  listPendingCriticFeedback(request: inputs.ListPendingCriticFeedbackRequestInput, options: CallOptions = {}): Listing<pb.ListPendingCriticFeedbackResponse["entries"][number], pb.ListPendingCriticFeedbackResponse> {
    return new Listing(this.transport, pb.CriticService.method.listPendingCriticFeedback, request, options, (page) => page.entries);
  }

  /**
   * Removes and returns the oldest feedback. No two takers get the same entry.
   * The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
   * With ttl_seconds the entry stays in the queue under a lease, and other takers pass over it until
   * that expires. Fails with NOT_FOUND, also if the session is deleted during the wait.
   */
  takePendingCriticFeedback(request: inputs.TakePendingCriticFeedbackRequestInput, options: CallOptions = {}): Promise<pb.PendingCriticFeedback> {
    return this.transport.call(pb.CriticService.method.takePendingCriticFeedback, request, options);
  }

  /**
   * Removes and returns feedback that was taken with ttl_seconds. In a Batch with the append that
   * delivers it, it is delivered exactly once. The feed gets feedback_acknowledged.
   * Fails with NOT_FOUND, or ABORTED if the entry has since been acknowledged or taken again.
   */
  acknowledgeCriticFeedback(request: inputs.AcknowledgeCriticFeedbackRequestInput, options: CallOptions = {}): Promise<pb.PendingCriticFeedback> {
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
  eraseOwner(request: inputs.EraseOwnerRequestInput, options: CallOptions = {}): Promise<pb.EraseOwnerResponse> {
    return this.transport.call(pb.ErasureService.method.eraseOwner, request, options);
  }

  /**
   * Deletes everything in the namespace: sessions, values, lessons, spend, settings, rules, leases,
   * consumers and the feed. Tokens and the quota stay. Revisions go on rising.
   * Fails with INVALID_ARGUMENT if `name` is not the namespace of the connection.
   */
  eraseNamespace(request: inputs.EraseNamespaceRequestInput, options: CallOptions = {}): Promise<pb.EraseNamespaceResponse> {
    return this.transport.call(pb.ErasureService.method.eraseNamespace, request, options);
  }

  /**
   * Returns the next page of events, waiting for one if asked. Pass its cursor to the next call.
   * Fails with OUT_OF_RANGE if events after the cursor have been trimmed.
   */
  readEvents(request: inputs.ReadEventsRequestInput = {}, options: CallOptions = {}): Promise<pb.EventPage> {
    return this.transport.call(pb.FeedService.method.readEvents, request, options);
  }

  /**
   * Creates a named cursor that the store keeps. Fails with ALREADY_EXISTS for a used name.
   */
  createConsumer(request: inputs.CreateConsumerRequestInput, options: CallOptions = {}): Promise<pb.Consumer> {
    return this.transport.call(pb.FeedService.method.createConsumer, request, options);
  }

  /**
   * Returns a consumer. Fails with NOT_FOUND.
   */
  getConsumer(request: inputs.GetConsumerRequestInput, options: CallOptions = {}): Promise<pb.Consumer> {
    return this.transport.call(pb.FeedService.method.getConsumer, request, options);
  }

  /**
   * Lists consumers by name.
   */
  listConsumers(request: inputs.ListConsumersRequestInput = {}, options: CallOptions = {}): Listing<pb.ListConsumersResponse["consumers"][number], pb.ListConsumersResponse> {
    return new Listing(this.transport, pb.FeedService.method.listConsumers, request, options, (page) => page.consumers);
  }

  /**
   * Moves a consumer's cursor forward, if it is still where you last saw it.
   * In one Batch with your own writes, those writes happen exactly once for each event.
   * Fails with NOT_FOUND, or ABORTED if the consumer is not at expected_cursor.
   */
  acknowledgeEvents(request: inputs.AcknowledgeEventsRequestInput, options: CallOptions = {}): Promise<pb.Consumer> {
    return this.transport.call(pb.FeedService.method.acknowledgeEvents, request, options);
  }

  /**
   * Deletes a consumer, so that trimming no longer waits for it. An unknown name succeeds.
   */
  deleteConsumer(request: inputs.DeleteConsumerRequestInput, options: CallOptions = {}): Promise<pb.DeleteConsumerResponse> {
    return this.transport.call(pb.FeedService.method.deleteConsumer, request, options);
  }

  /**
   * Creates a session that starts with the parent's live view, up to and including a message. If
   * that message has left the live view, the fork starts with the parent's log up to it instead.
   * The messages are shared, not copied, but later changes to either session do not affect the
   * other.
   * The fork takes the parent's owner, labels, project, prompt override, compaction mode, tool
   * config, style, work dirs, current tasks and anchors, and the settings of an enabled critic.
   * It takes no values. If the parent's framework keeps its state in those, the answer has a warning.
   * The feed gets session_created, and tasks_saved if there were tasks to copy.
   * Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used
   * new_session_id.
   */
  forkFromMessage(request: inputs.ForkFromMessageRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.ForkService.method.forkFromMessage, request, options);
  }

  /**
   * Lists a session, then its parent, and so on up to the root. The list stops early at an ancestor
   * that has been deleted. Fails with NOT_FOUND.
   */
  listLineage(request: inputs.ListLineageRequestInput, options: CallOptions = {}): Listing<pb.ListLineageResponse["sessions"][number], pb.ListLineageResponse> {
    return new Listing(this.transport, pb.ForkService.method.listLineage, request, options, (page) => page.sessions);
  }

  /**
   * Lists every session that has the same root as this one, hidden or not, in order of creation.
   * So a parent comes before its forks, unless it has been deleted. Fails with NOT_FOUND.
   */
  listForkTree(request: inputs.ListForkTreeRequestInput, options: CallOptions = {}): Listing<pb.ListForkTreeResponse["sessions"][number], pb.ListForkTreeResponse> {
    return new Listing(this.transport, pb.ForkService.method.listForkTree, request, options, (page) => page.sessions);
  }

  /**
   * Finds remarks made after the fork that may be worth keeping as memory: preferences, decisions
   * and procedures, by English and Korean key words. It reads the log, so compaction hides none.
   * A session that is not a fork has none. Fails with NOT_FOUND.
   */
  detectForkPromotionCandidates(request: inputs.DetectForkPromotionCandidatesRequestInput, options: CallOptions = {}): Promise<pb.DetectForkPromotionCandidatesResponse> {
    return this.transport.call(pb.ForkService.method.detectForkPromotionCandidates, request, options);
  }

  /**
   * Replaces the goal, or clears it if none is given or its description is blank.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION unless the
   * session is the main one, is an ordinary chat, or was imported with a goal.
   */
  setGoal(request: inputs.SetGoalRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.GoalService.method.setGoal, request, options);
  }

  /**
   * Clears the goal of a session of any kind. With no goal it writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearGoal(request: inputs.ClearGoalRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.GoalService.method.clearGoal, request, options);
  }

  /**
   * Records whether the last turn met the goal, and says whether the agent should take another
   * turn.
   * If the goal was met, it becomes satisfied. If not, one of its max_auto_continues is used up;
   * when none is left, it becomes exhausted.
   * If no goal is active it writes nothing. Fails with NOT_FOUND.
   */
  recordGoalVerdict(request: inputs.RecordGoalVerdictRequestInput, options: CallOptions = {}): Promise<pb.RecordGoalVerdictResponse> {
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
  importSession(request: inputs.ImportSessionRequestInput, options: CallOptions = {}): Promise<pb.Session> {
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
  importSessionParts(request: inputs.ImportSessionPartsRequestInput, options: CallOptions = {}): Promise<pb.ImportSessionPartsResponse> {
    return this.transport.call(pb.ImportService.method.importSessionParts, request, options);
  }

  /**
   * Returns a session's record, tasks and waiting feedback as of one moment, in the form that
   * ImportSession takes. Read its messages and other parts with the list RPCs. Fails with
   * NOT_FOUND.
   */
  exportSession(request: inputs.ExportSessionRequestInput, options: CallOptions = {}): Promise<pb.ExportSessionResponse> {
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
  appendItems(request: inputs.AppendItemsRequestInput, options: CallOptions = {}): Promise<pb.AppendItemsResponse> {
    return this.transport.call(pb.ItemService.method.appendItems, request, options);
  }

  /**
   * Lists a transcript as items, oldest first. Those that were stored in this format come back
   * exactly. Other messages are translated: their text, calls, results and media carry over.
   * Nothing is repaired, so for a request to a model, call BuildContext with a format.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listItems<Item = any>(request: inputs.ListItemsRequestInput, options: CallOptions = {}): Listing<Item, pb.ListItemsResponse> {
    return new Listing(this.transport, pb.ItemService.method.listItems, { ...request, markBytes: request?.markBytes ?? true }, options, (page) => page.items.map(parseMarked));
  }

  /**
   * Takes the lease of this name if it is free or has expired. The feed gets lease_changed.
   * Fails with NOT_FOUND for an unknown session, or ABORTED and the reason LEASE_HELD while anyone
   * holds it, even a holder of the same name.
   */
  acquireLease(request: inputs.AcquireLeaseRequestInput, options: CallOptions = {}): Promise<pb.Lease> {
    return this.transport.call(pb.LeaseService.method.acquireLease, request, options);
  }

  /**
   * Restarts the time to live of a lease of any kind. Its id and token stay, and the feed gets
   * nothing. Fails with ABORTED if the lease has been lost.
   */
  renewLease(request: inputs.RenewLeaseRequestInput, options: CallOptions = {}): Promise<pb.Lease> {
    return this.transport.call(pb.LeaseService.method.renewLease, request, options);
  }

  /**
   * Gives up a lease of any kind: a claimed task, feedback or a review is offered again at once, and
   * a running step becomes unknown. The feed gets lease_changed. Releasing a lost lease succeeds,
   * and changes nothing.
   */
  releaseLease(request: inputs.ReleaseLeaseRequestInput, options: CallOptions = {}): Promise<pb.ReleaseLeaseResponse> {
    return this.transport.call(pb.LeaseService.method.releaseLease, request, options);
  }

  /**
   * Returns a lease as it stands. With wait_seconds, it waits until someone asks its holder to stop.
   * Fails with ABORTED if the lease has been lost, also during the wait.
   */
  checkLease(request: inputs.CheckLeaseRequestInput, options: CallOptions = {}): Promise<pb.Lease> {
    return this.transport.call(pb.LeaseService.method.checkLease, request, options);
  }

  /**
   * Asks the holder of a lease to stop. The holder keeps the lease, and so can tidy up first.
   * The feed gets lease_changed. It succeeds if nobody holds the lease.
   * Fails with NOT_FOUND for an unknown session.
   */
  requestStop(request: inputs.RequestStopRequestInput, options: CallOptions = {}): Promise<pb.RequestStopResponse> {
    return this.transport.call(pb.LeaseService.method.requestStop, request, options);
  }

  /**
   * Lists the leases of a session, or else the namespace's own, by kind and name. Those that have
   * expired and not been taken over are included. Fails with NOT_FOUND for an unknown session.
   */
  listLeases(request: inputs.ListLeasesRequestInput = {}, options: CallOptions = {}): Listing<pb.ListLeasesResponse["leases"][number], pb.ListLeasesResponse> {
    return new Listing(this.transport, pb.LeaseService.method.listLeases, request, options, (page) => page.leases);
  }

  /**
   * Learns from how a task went. A success adds an insight, or reinforces the one that has the same
   * task and approach, apart from case, punctuation and articles. A failure is counted as by
   * RecordFailure.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank task, tool or file.
   */
  learnFromOutcome(request: inputs.LearnFromOutcomeRequestInput, options: CallOptions = {}): Promise<pb.LearnFromOutcomeResponse> {
    return this.transport.call(pb.LessonService.method.learnFromOutcome, request, options);
  }

  /**
   * Adds a convention, or reinforces the one with the same rule and gives it the new examples.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank rule.
   */
  learnConvention(request: inputs.LearnConventionRequestInput, options: CallOptions = {}): Promise<pb.Convention> {
    return this.transport.call(pb.LessonService.method.learnConvention, request, options);
  }

  /**
   * Adds a failure, or counts another occurrence of the one with the same pattern.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank pattern.
   */
  recordFailure(request: inputs.RecordFailureRequestInput, options: CallOptions = {}): Promise<pb.FailurePattern> {
    return this.transport.call(pb.LessonService.method.recordFailure, request, options);
  }

  /**
   * Lists the insights that share a word with a task and score over 0.1: best first, then oldest.
   * Reading an insight does not count as using it.
   */
  listRelevantInsights(request: inputs.ListRelevantInsightsRequestInput, options: CallOptions = {}): Listing<pb.ListRelevantInsightsResponse["insights"][number], pb.ListRelevantInsightsResponse> {
    return new Listing(this.transport, pb.LessonService.method.listRelevantInsights, request, options, (page) => page.insights);
  }

  /**
   * Lists every convention, oldest first.
   */
  listConventions(request: inputs.ListConventionsRequestInput = {}, options: CallOptions = {}): Listing<pb.ListConventionsResponse["conventions"][number], pb.ListConventionsResponse> {
    return new Listing(this.transport, pb.LessonService.method.listConventions, request, options, (page) => page.conventions);
  }

  /**
   * Lists the failures, resolved or not, whose pattern or context has more than a fifth of an
   * error's words: most occurrences first, then oldest.
   */
  listFailureResolutions(request: inputs.ListFailureResolutionsRequestInput, options: CallOptions = {}): Listing<pb.ListFailureResolutionsResponse["failurePatterns"][number], pb.ListFailureResolutionsResponse> {
    return new Listing(this.transport, pb.LessonService.method.listFailureResolutions, request, options, (page) => page.failurePatterns);
  }

  /**
   * Returns Markdown to start a session with: the five best insights for a task, every convention
   * and every failure that has a resolution.
   * With max_tokens it returns as many lessons as fit, ranked by the rare words that they share with
   * the task. That fails with FAILED_PRECONDITION if not even the heading fits.
   */
  buildSessionPrimer(request: inputs.BuildSessionPrimerRequestInput, options: CallOptions = {}): Promise<pb.SessionPrimer> {
    return this.transport.call(pb.LessonService.method.buildSessionPrimer, request, options);
  }

  /**
   * Multiplies the confidence of insights and conventions, down to 0.01. It deletes nothing.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a factor outside 0 to 1.
   */
  decayLessons(request: inputs.DecayLessonsRequestInput, options: CallOptions = {}): Promise<pb.LessonStats> {
    return this.transport.call(pb.LessonService.method.decayLessons, request, options);
  }

  /**
   * Returns a scope's counts. They are all 0 for a scope that was never written.
   */
  getLessonStats(request: inputs.GetLessonStatsRequestInput = {}, options: CallOptions = {}): Promise<pb.LessonStats> {
    return this.transport.call(pb.LessonService.method.getLessonStats, request, options);
  }

  /**
   * Lists the scopes that hold lessons, by name.
   */
  listLessonScopes(request: inputs.ListLessonScopesRequestInput = {}, options: CallOptions = {}): Listing<pb.ListLessonScopesResponse["scopes"][number], pb.ListLessonScopesResponse> {
    return new Listing(this.transport, pb.LessonService.method.listLessonScopes, request, options, (page) => page.scopes);
  }

  /**
   * Returns all of a scope as it is at one moment. A large scope can pass the 4 MiB that a stock
   * gRPC client accepts.
   */
  exportLessons(request: inputs.ExportLessonsRequestInput = {}, options: CallOptions = {}): Promise<pb.Lessons> {
    return this.transport.call(pb.LessonService.method.exportLessons, request, options);
  }

  /**
   * Fills a scope, whole or not at all. Ids are kept; a blank one, or one that
   * repeats within its list, is replaced. The feed gets lessons_changed.
   * Fails with ALREADY_EXISTS if the scope has lessons and replace is not set, or INVALID_ARGUMENT
   * for a negative count or a confidence outside 0 to 1.
   */
  importLessons(request: inputs.ImportLessonsRequestInput, options: CallOptions = {}): Promise<pb.LessonStats> {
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
  updateLiveState(request: inputs.UpdateLiveStateRequestInput, options: CallOptions = {}): Promise<pb.LiveState> {
    return this.transport.call(pb.LiveService.method.updateLiveState, request, options);
  }

  /**
   * Returns a session's live state. One that has been silent past the stale threshold is given as
   * terminal and stale, whether or not a sweep has run.
   * Fails with NOT_FOUND if the session has never been reported, or has been removed.
   */
  getLiveState(request: inputs.GetLiveStateRequestInput, options: CallOptions = {}): Promise<pb.LiveState> {
    return this.transport.call(pb.LiveService.method.getLiveState, request, options);
  }

  /**
   * Lists live states by source, then id, each as GetLiveState gives it. A session that has ended
   * is listed until a sweep removes it.
   * Fails with PERMISSION_DENIED for a filter on a field that the server redacts.
   */
  listLiveStates(request: inputs.ListLiveStatesRequestInput = {}, options: CallOptions = {}): Listing<pb.ListLiveStatesResponse["states"][number], pb.ListLiveStatesResponse> {
    return new Listing(this.transport, pb.LiveService.method.listLiveStates, request, options, (page) => page.states);
  }

  /**
   * Streams a snapshot of the live list, then each change to it, with no gap or repeat.
   * The first response comes at once, and a quiet stream still sends its cursor now and then.
   * Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
   */
  watchLiveStates(request: inputs.WatchLiveStatesRequestInput = {}, options: CallOptions = {}): Promise<Stream<pb.LiveChanges>> {
    return Stream.open(this.transport, pb.LiveService.method.readLiveChanges, request, options);
  }

  /**
   * Returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
   * cursor to the next call.
   * Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
   */
  readLiveChanges(request: inputs.ReadLiveChangesRequestInput = {}, options: CallOptions = {}): Promise<pb.LiveChanges> {
    return this.transport.call(pb.LiveService.method.readLiveChanges, request, options);
  }

  /**
   * Ends the sessions that have been silent past the stale threshold, then takes off the live list
   * those that ended longer ago than the retention. One call handles a limited number, oldest
   * first. The feed gets live_state_changed for each. A server calls this on a timer.
   * Removal from the list deletes nothing: a later update continues from the last state.
   */
  sweepLiveStates(request: inputs.SweepLiveStatesRequestInput = {}, options: CallOptions = {}): Promise<pb.SweepLiveStatesResponse> {
    return this.transport.call(pb.LiveService.method.sweepLiveStates, request, options);
  }

  /**
   * Sets the rule of this name, replacing any. What is already stored is not checked against it.
   * The feed gets rules_changed. Fails with INVALID_ARGUMENT if the expression does not compile for
   * each kind or gives no bool, or FAILED_PRECONDITION without the extra `rules`.
   */
  putRule(request: inputs.PutRuleRequestInput, options: CallOptions = {}): Promise<pb.Rule> {
    return this.transport.call(pb.RuleService.method.putRule, request, options);
  }

  /**
   * Removes a rule. An unknown name succeeds. The feed gets rules_changed.
   * No rule can refuse this, and it does not need the extra.
   */
  deleteRule(request: inputs.DeleteRuleRequestInput, options: CallOptions = {}): Promise<pb.DeleteRuleResponse> {
    return this.transport.call(pb.RuleService.method.deleteRule, request, options);
  }

  /**
   * Lists the rules by name, which is the order that they are checked in.
   */
  listRules(request: inputs.ListRulesRequestInput = {}, options: CallOptions = {}): Listing<pb.ListRulesResponse["rules"][number], pb.ListRulesResponse> {
    return new Listing(this.transport, pb.RuleService.method.listRules, request, options, (page) => page.rules);
  }

  /**
   * Counts one answer of a tool. If the tool has no full answer to compare with, leave out both
   * amounts. The feed gets savings_recorded.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a blank tool_name or a negative amount, or
   * RESOURCE_EXHAUSTED if the ledger has no room for another tool.
   */
  recordSavings(request: inputs.RecordSavingsRequestInput, options: CallOptions = {}): Promise<pb.Savings> {
    return this.transport.call(pb.SavingsService.method.recordSavings, request, options);
  }

  /**
   * Returns a session's ledger, which is empty until something is recorded. Fails with NOT_FOUND.
   */
  getSavings(request: inputs.GetSavingsRequestInput, options: CallOptions = {}): Promise<pb.Savings> {
    return this.transport.call(pb.SavingsService.method.getSavings, request, options);
  }

  /**
   * Lists the ledgers that have been written to, most tokens saved first.
   */
  listSavings(request: inputs.ListSavingsRequestInput = {}, options: CallOptions = {}): Listing<pb.ListSavingsResponse["ledgers"][number], pb.ListSavingsResponse> {
    return new Listing(this.transport, pb.SavingsService.method.listSavings, request, options, (page) => page.ledgers);
  }

  /**
   * Sets a session's ledger to one that was kept elsewhere. The feed gets savings_recorded.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has a ledger and replace is not set.
   */
  importSavings(request: inputs.ImportSavingsRequestInput, options: CallOptions = {}): Promise<pb.Savings> {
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
  search(request: inputs.SearchRequestInput, options: CallOptions = {}): Listing<pb.SearchResponse["hits"][number], pb.SearchResponse> {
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
  searchMessages(request: inputs.SearchMessagesRequestInput, options: CallOptions = {}): Listing<pb.SearchMessagesResponse["hits"][number], pb.SearchMessagesResponse> {
    return new Listing(this.transport, pb.SearchService.method.searchMessages, request, options, (page) => page.hits);
  }

  /**
   * Creates an empty session. The feed gets session_created.
   * Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
   * INVALID_ARGUMENT for the kind `main`.
   */
  createSession(request: inputs.CreateSessionRequestInput = {}, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.createSession, request, options);
  }

  /**
   * Returns a session, hidden or not. Fails with NOT_FOUND.
   */
  getSession(request: inputs.GetSessionRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.getSession, request, options);
  }

  /**
   * Changes the named fields and no others. The feed gets session_updated.
   * An update that leaves every field as it was writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  updateSession(request: inputs.UpdateSessionRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.updateSession, request, options);
  }

  /**
   * Deletes a session with all that it holds, and the sessions that it spawned. Its forks survive.
   * The feed gets session_deleted for each. An unknown id succeeds and deletes nothing.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteSession(request: inputs.DeleteSessionRequestInput, options: CallOptions = {}): Promise<pb.DeleteSessionResponse> {
    return this.transport.call(pb.SessionService.method.deleteSession, request, options);
  }

  /**
   * Returns the one session of kind `main`, whatever its title, and unhides it.
   * If there is none it is created, with the title `main`.
   */
  ensureMain(request: inputs.EnsureMainRequestInput = {}, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.ensureMain, request, options);
  }

  /**
   * Returns the project's one session of kind `worker`, whatever its title, and hides it.
   * If there is none it is created, with the title `worker:<project_id>` and the settings of the
   * main session's critic.
   */
  ensureWorker(request: inputs.EnsureWorkerRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.ensureWorker, request, options);
  }

  /**
   * Returns the most recently updated session that is not archived. Fails with NOT_FOUND.
   */
  getLatestSession(request: inputs.GetLatestSessionRequestInput = {}, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.getLatestSession, request, options);
  }

  /**
   * Replaces the work dirs with the artifact dir and these, cleaned as text and without repeats.
   * The feed gets session_updated.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a path that
   * is not absolute.
   */
  setWorkDirs(request: inputs.SetWorkDirsRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.setWorkDirs, request, options);
  }

  /**
   * Chooses one of the work dirs. The feed gets session_updated.
   * Fails as SetWorkDirs does, or with FAILED_PRECONDITION for any other path, even one inside them.
   */
  setCurrentDir(request: inputs.SetCurrentDirRequestInput, options: CallOptions = {}): Promise<pb.Session> {
    return this.transport.call(pb.SessionService.method.setCurrentDir, request, options);
  }

  /**
   * Lists the sessions that match every filter, by default most recently updated first.
   * Ties go to the newer session, then the lower id. A session that is updated while you page
   * moves to the front, so later pages do not show it.
   */
  listSessions(request: inputs.ListSessionsRequestInput = {}, options: CallOptions = {}): Listing<pb.ListSessionsResponse["sessions"][number], pb.ListSessionsResponse> {
    return new Listing(this.transport, pb.SessionService.method.listSessions, request, options, (page) => page.sessions);
  }

  /**
   * Returns the settings.
   */
  getSettings(request: inputs.GetSettingsRequestInput = {}, options: CallOptions = {}): Promise<pb.Settings> {
    return this.transport.call(pb.SettingsService.method.getSettings, request, options);
  }

  /**
   * Changes the named settings and no others. Clearing one restores its default.
   * The feed gets settings_updated, unless nothing changed.
   * Fails with INVALID_ARGUMENT for a negative time, or a sweep interval of 0, and with
   * FAILED_PRECONDITION for a change to a retention that is locked.
   */
  updateSettings(request: inputs.UpdateSettingsRequestInput = {}, options: CallOptions = {}): Promise<pb.Settings> {
    return this.transport.call(pb.SettingsService.method.updateSettings, request, options);
  }

  /**
   * Saves a new snapshot of the session. It has all the anchors of the previous snapshot, followed
   * by the new ones.
   * The feed gets snapshot_saved. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank anchor.
   */
  saveSnapshot(request: inputs.SaveSnapshotRequestInput, options: CallOptions = {}): Promise<pb.ContextSnapshot> {
    return this.transport.call(pb.SnapshotService.method.saveSnapshot, request, options);
  }

  /**
   * Returns a snapshot, by default the latest. Fails with NOT_FOUND.
   */
  getSnapshot(request: inputs.GetSnapshotRequestInput, options: CallOptions = {}): Promise<pb.ContextSnapshot> {
    return this.transport.call(pb.SnapshotService.method.getSnapshot, request, options);
  }

  /**
   * Lists a session's snapshots, newest first. Fails with NOT_FOUND.
   */
  listSnapshots(request: inputs.ListSnapshotsRequestInput, options: CallOptions = {}): Listing<pb.ListSnapshotsResponse["snapshots"][number], pb.ListSnapshotsResponse> {
    return new Listing(this.transport, pb.SnapshotService.method.listSnapshots, request, options, (page) => page.snapshots);
  }

  /**
   * Creates a session that starts from a snapshot. It inherits the same settings and tasks as a
   * fork. Its snapshot number 1 is a copy of that snapshot, and its only message is the snapshot's
   * summary.
   * Fails with NOT_FOUND for an unknown session or snapshot, ALREADY_EXISTS for a used
   * new_session_id.
   */
  resumeSession(request: inputs.ResumeSessionRequestInput, options: CallOptions = {}): Promise<pb.ResumeSessionResponse> {
    return this.transport.call(pb.SnapshotService.method.resumeSession, request, options);
  }

  /**
   * Says whether to run the tool now and, if so, marks the step as running under a lease.
   * should_run is true for a step that has not begun and needs no approval, and for an unknown one
   * that was declared idempotent. A repeated request_id repeats should_run too, so give each attempt
   * a new one. Fails with INVALID_ARGUMENT if the id was used with another name or other arguments.
   */
  beginStep(request: inputs.BeginStepRequestInput, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.beginStep, request, options);
  }

  /**
   * Stores the result of a step, and ends the lease that BeginStep made for it. In a Batch, the
   * result commits with its message and its cost.
   * Fails with ABORTED if the step has since been finished, resolved or begun again, or its lease has
   * been lost; FAILED_PRECONDITION if it has not begun.
   */
  finishStep(request: inputs.FinishStepRequestInput, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.finishStep, request, options);
  }

  /**
   * Decides about a step that is unknown or awaits approval. A late FinishStep is then refused.
   * Fails with FAILED_PRECONDITION if the resolution does not fit the step's status, or ABORTED for a
   * stale expected_revision.
   */
  resolveStep(request: inputs.ResolveStepRequestInput, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.resolveStep, request, options);
  }

  /**
   * Returns a step. One that was never recorded has the status not_begun.
   */
  getStep(request: inputs.GetStepRequestInput, options: CallOptions = {}): Promise<pb.Step> {
    return this.transport.call(pb.StepService.method.getStep, request, options);
  }

  /**
   * Lists a session's steps by id.
   */
  listSteps(request: inputs.ListStepsRequestInput, options: CallOptions = {}): Listing<pb.ListStepsResponse["steps"][number], pb.ListStepsResponse> {
    return new Listing(this.transport, pb.StepService.method.listSteps, request, options, (page) => page.steps);
  }

  /**
   * Returns counts that are kept as writes happen, so it costs the same on a store of any size.
   * For size_bytes, call MeasureStats: here it is unset until the namespace is given a quota.
   */
  getStats(request: inputs.GetStatsRequestInput = {}, options: CallOptions = {}): Promise<pb.Stats> {
    return this.transport.call(pb.StoreService.method.getStats, request, options);
  }

  /**
   * As GetStats, but always with size_bytes. In a namespace that has never been given a quota,
   * that means reading every row.
   */
  measureStats(request: inputs.MeasureStatsRequestInput = {}, options: CallOptions = {}): Promise<pb.Stats> {
    return this.transport.call(pb.StoreService.method.measureStats, request, options);
  }

  /**
   * Caps the namespace's size_bytes. From then on a write that would take it past the quota fails
   * with RESOURCE_EXHAUSTED and the reason QUOTA_EXCEEDED, while reads and deletes work. It reads
   * every row once, without holding up writers. If it is interrupted, call it again.
   * It makes no event. Fails with INVALID_ARGUMENT for a negative number.
   */
  setQuota(request: inputs.SetQuotaRequestInput, options: CallOptions = {}): Promise<pb.Stats> {
    return this.transport.call(pb.StoreService.method.setQuota, request, options);
  }

  /**
   * Reads every record on one snapshot and reports where records, indexes and counts disagree.
   */
  check(request: inputs.CheckRequestInput = {}, options: CallOptions = {}): Promise<pb.CheckResponse> {
    return this.transport.call(pb.StoreService.method.check, request, options);
  }

  /**
   * Does one bounded step of clean-up: deleted data, expired values, old events and request ids,
   * and sessions past their retention. An open store does this by itself.
   */
  reclaim(request: inputs.ReclaimRequestInput = {}, options: CallOptions = {}): Promise<pb.ReclaimResponse> {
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
  saveTasks(request: inputs.SaveTasksRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.saveTasks, request, options);
  }

  /**
   * Returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
   */
  getTasks(request: inputs.GetTasksRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.getTasks, request, options);
  }

  /**
   * Replaces everything with a drafting plan, a draft contract and no tasks. Ids start again from 1.
   */
  setPlan(request: inputs.SetPlanRequestInput, options: CallOptions = {}): Promise<pb.ReplacedTasks> {
    return this.transport.call(pb.TaskService.method.setPlan, request, options);
  }

  /**
   * Removes the plan, the contract and the tasks. Ids start again from 1.
   */
  clearTasks(request: inputs.ClearTasksRequestInput, options: CallOptions = {}): Promise<pb.ReplacedTasks> {
    return this.transport.call(pb.TaskService.method.clearTasks, request, options);
  }

  /**
   * Moves the plan from drafting to proposed.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  proposePlan(request: inputs.ProposePlanRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.proposePlan, request, options);
  }

  /**
   * Moves the plan from proposed to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  approvePlan(request: inputs.ApprovePlanRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.approvePlan, request, options);
  }

  /**
   * Moves the plan from executing to paused.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  pausePlan(request: inputs.PausePlanRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.pausePlan, request, options);
  }

  /**
   * Moves the plan from paused to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  resumePlan(request: inputs.ResumePlanRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.resumePlan, request, options);
  }

  /**
   * Aborts the plan, and asks the holders of its tasks to stop.
   * Fails with FAILED_PRECONDITION if it is completed or aborted, or with no plan.
   */
  abortPlan(request: inputs.AbortPlanRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.abortPlan, request, options);
  }

  /**
   * Replaces the contract with a fresh draft. Its goal and scope default to the plan's goal and
   * constraints.
   */
  setContract(request: inputs.SetContractRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.setContract, request, options);
  }

  /**
   * Approves the contract, making the default one from the plan if there is none.
   * Fails with FAILED_PRECONDITION if there is neither.
   */
  approveContract(request: inputs.ApproveContractRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.approveContract, request, options);
  }

  /**
   * Adds a task under the next id. It needs no plan, and never reopens one.
   * After this edit and the next two, a proposed plan with a task in progress starts executing, and
   * an unfinished plan whose tasks are all completed or cancelled is completed.
   */
  addTask(request: inputs.AddTaskRequestInput, options: CallOptions = {}): Promise<pb.Task> {
    return this.transport.call(pb.TaskService.method.addTask, request, options);
  }

  /**
   * Changes the named fields of a task and no others. The plan may move on, as in AddTask.
   * A claim on the task ends when it leaves in_progress. Fails with INVALID_ARGUMENT if its
   * dependencies would form a cycle.
   */
  updateTask(request: inputs.UpdateTaskRequestInput, options: CallOptions = {}): Promise<pb.Task> {
    return this.transport.call(pb.TaskService.method.updateTask, request, options);
  }

  /**
   * Removes a task and returns it. Its id is not given out again. The plan may move on, as in AddTask.
   * Fails with FAILED_PRECONDITION while another task depends on it.
   */
  removeTask(request: inputs.RemoveTaskRequestInput, options: CallOptions = {}): Promise<pb.Task> {
    return this.transport.call(pb.TaskService.method.removeTask, request, options);
  }

  /**
   * Takes a task that is ready, puts it in progress, and gives a lease on it. Finish it under that
   * lease. A task is ready if its dependencies are completed, and it is pending or its last claim
   * has expired. Expired claims come first, then the order of the list. If there is a plan, it must
   * be executing. With no task ready, the answer has no task and no lease.
   */
  claimTask(request: inputs.ClaimTaskRequestInput, options: CallOptions = {}): Promise<pb.TaskClaim> {
    return this.transport.call(pb.TaskService.method.claimTask, request, options);
  }

  /**
   * Adds evidence to a task under the next id.
   * Fails with INVALID_ARGUMENT unless it has a type and a title, summary, URL, command or path, or
   * if it is a verdict that is not independent.
   */
  addEvidence(request: inputs.AddEvidenceRequestInput, options: CallOptions = {}): Promise<pb.TaskEvidence> {
    return this.transport.call(pb.TaskService.method.addEvidence, request, options);
  }

  /**
   * Removes evidence and returns it.
   */
  removeEvidence(request: inputs.RemoveEvidenceRequestInput, options: CallOptions = {}): Promise<pb.TaskEvidence> {
    return this.transport.call(pb.TaskService.method.removeEvidence, request, options);
  }

  /**
   * Moves evidence to another proof state, and sets the fields that are given.
   * The moves are reported or stale to pending, pending to passed or failed, and any to stale.
   * Staying put changes nothing. Fails with FAILED_PRECONDITION for any other move, INVALID_ARGUMENT
   * for a verdict that is not independent.
   */
  setProofState(request: inputs.SetProofStateRequestInput, options: CallOptions = {}): Promise<pb.TaskEvidence> {
    return this.transport.call(pb.TaskService.method.setProofState, request, options);
  }

  /**
   * Marks as stale the evidence that was checked against anything but this subject digest.
   */
  markStaleEvidence(request: inputs.MarkStaleEvidenceRequestInput, options: CallOptions = {}): Promise<pb.SessionTasks> {
    return this.transport.call(pb.TaskService.method.markStaleEvidence, request, options);
  }

  /**
   * Asks for one unprompted turn after the plan has been completed. Turns are counted over 24 hours,
   * across plans. At the limit the claim is refused, and auto_continue_enabled is switched off.
   * Fails with FAILED_PRECONDITION unless the plan is completed, has auto_continue_enabled, and the
   * session's consent allows auto_resume.
   */
  claimAutoContinue(request: inputs.ClaimAutoContinueRequestInput, options: CallOptions = {}): Promise<pb.ClaimAutoContinueResponse> {
    return this.transport.call(pb.TaskService.method.claimAutoContinue, request, options);
  }

  /**
   * Returns the Markdown that reminds a model of the active plan and the open tasks.
   * It is empty if there are none.
   */
  formatTasksForInjection(request: inputs.FormatTasksForInjectionRequestInput, options: CallOptions = {}): Promise<pb.TasksText> {
    return this.transport.call(pb.TaskService.method.formatTasksForInjection, request, options);
  }

  /**
   * Returns a plain account of the plan and every task, for keeping. It is empty if there are none.
   */
  getArchiveSummary(request: inputs.GetArchiveSummaryRequestInput, options: CallOptions = {}): Promise<pb.TasksText> {
    return this.transport.call(pb.TaskService.method.getArchiveSummary, request, options);
  }

  /**
   * Lists the sessions whose plan has a goal, archived ones too, the newest plan first.
   */
  listSessionsWithPlans(request: inputs.ListSessionsWithPlansRequestInput = {}, options: CallOptions = {}): Listing<pb.ListSessionsWithPlansResponse["plans"][number], pb.ListSessionsWithPlansResponse> {
    return new Listing(this.transport, pb.TaskService.method.listSessionsWithPlans, request, options, (page) => page.plans);
  }

  /**
   * Adds an event of any type, such as `user_input`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank type or a negative duration.
   */
  addTimelineEvent(request: inputs.AddTimelineEventRequestInput, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addTimelineEvent, request, options);
  }

  /**
   * Adds an `action` event, with the metadata `tool` and `target`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool or a negative duration.
   */
  addAction(request: inputs.AddActionRequestInput, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addAction, request, options);
  }

  /**
   * Adds a `decision` event, with the metadata `reason`. The feed gets timeline_extended.
   * Fails with NOT_FOUND.
   */
  addDecision(request: inputs.AddDecisionRequestInput, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addDecision, request, options);
  }

  /**
   * Adds a `milestone` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addMilestone(request: inputs.AddMilestoneRequestInput, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addMilestone, request, options);
  }

  /**
   * Adds an `error` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addError(request: inputs.AddErrorRequestInput, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addError, request, options);
  }

  /**
   * Adds a `file_change` event, with the metadata `path` and `action`. The feed gets
   * timeline_extended. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank path.
   */
  addFileChange(request: inputs.AddFileChangeRequestInput, options: CallOptions = {}): Promise<pb.TimelineEvent> {
    return this.transport.call(pb.TimelineService.method.addFileChange, request, options);
  }

  /**
   * Adds events that were recorded elsewhere, all or none. An event keeps its id, unless that is
   * blank or already in use, in which case it gets a new one. The feed gets one timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a negative duration.
   */
  importTimeline(request: inputs.ImportTimelineRequestInput, options: CallOptions = {}): Promise<pb.Timeline> {
    return this.transport.call(pb.TimelineService.method.importTimeline, request, options);
  }

  /**
   * Returns a timeline's length, counts and summary, at the same cost however long it is.
   * Fails with NOT_FOUND.
   */
  getTimeline(request: inputs.GetTimelineRequestInput, options: CallOptions = {}): Promise<pb.Timeline> {
    return this.transport.call(pb.TimelineService.method.getTimeline, request, options);
  }

  /**
   * Lists events by time, and those of one time in the order they were added. Fails with NOT_FOUND.
   */
  listTimelineEvents(request: inputs.ListTimelineEventsRequestInput, options: CallOptions = {}): Listing<pb.ListTimelineEventsResponse["events"][number], pb.ListTimelineEventsResponse> {
    return new Listing(this.transport, pb.TimelineService.method.listTimelineEvents, request, options, (page) => page.events);
  }

  /**
   * Lists the lines of a timeline as text: a heading, a line for each event, and totals. The
   * heading and the totals describe the whole timeline, whatever the filters. Fails with NOT_FOUND.
   */
  renderTimeline(request: inputs.RenderTimelineRequestInput, options: CallOptions = {}): Listing<pb.RenderTimelineResponse["lines"][number], pb.RenderTimelineResponse> {
    return new Listing(this.transport, pb.TimelineService.method.renderTimeline, request, options, (page) => page.lines);
  }

  /**
   * Creates a token for a random secret that you have generated. Only the secret's hash is stored.
   * Fails with ALREADY_EXISTS if the secret is in use, or PERMISSION_DENIED if the new token would
   * reach a namespace, or see a redacted field, that the caller's token cannot, or outlast it.
   */
  createToken(request: inputs.CreateTokenRequestInput, options: CallOptions = {}): Promise<pb.Token> {
    return this.transport.call(pb.TokenService.method.createToken, request, options);
  }

  /**
   * Lists tokens by id. An admin sees a token only if it has all of that token's namespaces.
   */
  listTokens(request: inputs.ListTokensRequestInput = {}, options: CallOptions = {}): Listing<pb.ListTokensResponse["tokens"][number], pb.ListTokensResponse> {
    return new Listing(this.transport, pb.TokenService.method.listTokens, request, options, (page) => page.tokens);
  }

  /**
   * Deletes a token and returns it. Its next call fails, and its open streams and waits end.
   * Fails with NOT_FOUND for a token that ListTokens would not list.
   */
  revokeToken(request: inputs.RevokeTokenRequestInput, options: CallOptions = {}): Promise<pb.Token> {
    return this.transport.call(pb.TokenService.method.revokeToken, request, options);
  }

  /**
   * Finds the token that a secret belongs to. Fails with UNAUTHENTICATED if there is none, or
   * if it has expired.
   */
  verifyToken(request: inputs.VerifyTokenRequestInput, options: CallOptions = {}): Promise<pb.Token> {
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
  recordToolCall(request: inputs.RecordToolCallRequestInput, options: CallOptions = {}): Promise<pb.ToolCallRecord> {
    return this.transport.call(pb.ToolCallService.method.recordToolCall, request, options);
  }

  /**
   * Lists a session's records in the order that they were added. Fails with NOT_FOUND.
   */
  listToolCalls(request: inputs.ListToolCallsRequestInput, options: CallOptions = {}): Listing<pb.ListToolCallsResponse["records"][number], pb.ListToolCallsResponse> {
    return new Listing(this.transport, pb.ToolCallService.method.listToolCalls, request, options, (page) => page.records);
  }

  /**
   * Lists totals by tool and phase: most tokens first, then by name, then by phase.
   * Deleting a session takes its records out of them. Fails with NOT_FOUND.
   */
  listToolProfiles(request: inputs.ListToolProfilesRequestInput = {}, options: CallOptions = {}): Listing<pb.ListToolProfilesResponse["profiles"][number], pb.ListToolProfilesResponse> {
    return new Listing(this.transport, pb.ToolCallService.method.listToolProfiles, request, options, (page) => page.profiles);
  }

  /**
   * Divides a budget of tokens among the phases, in proportion to the tokens that their tools have
   * used. Each share is rounded down, and the largest phase gets the remainder. Fails with
   * NOT_FOUND.
   */
  splitBudget(request: inputs.SplitBudgetRequestInput, options: CallOptions = {}): Promise<pb.SplitBudgetResponse> {
    return this.transport.call(pb.ToolCallService.method.splitBudget, request, options);
  }

  /**
   * Decides whether to send a file whole, as its changes, as its signatures or as a short
   * reference. It writes nothing: send the file in that form, then call RecordDelivery.
   */
  decideDelivery(request: inputs.DecideDeliveryRequestInput, options: CallOptions = {}): Promise<pb.DeliveryDecision> {
    return this.transport.call(pb.TrackerService.method.decideDelivery, request, options);
  }

  /**
   * Records that a file was sent: it counts the tokens in the savings ledger and updates the
   * tracker, in one transaction. A file's age is counted from when it was last sent in full, so
   * sending a short form does not raise the confidence.
   * If the delivery is partial, or is a short form of content that is not tracked, only the ledger
   * is updated and the answer is empty. The feed also gets savings_recorded.
   */
  recordDelivery(request: inputs.RecordDeliveryRequestInput, options: CallOptions = {}): Promise<pb.TrackedFile> {
    return this.transport.call(pb.TrackerService.method.recordDelivery, request, options);
  }

  /**
   * Says how likely a model is to still see something that it was sent tokens_since tokens ago. It
   * uses only its arguments.
   */
  estimateConfidence(request: inputs.EstimateConfidenceRequestInput, options: CallOptions = {}): Promise<pb.EstimateConfidenceResponse> {
    return this.transport.call(pb.TrackerService.method.estimateConfidence, request, options);
  }

  /**
   * Notes that a file has just been sent, without counting it in the savings ledger. The file
   * becomes the most recently used. A new content_hash clears its symbol_hashes and
   * context_used_at_send.
   */
  trackFile(request: inputs.TrackFileRequestInput, options: CallOptions = {}): Promise<pb.TrackedFile> {
    return this.transport.call(pb.TrackerService.method.trackFile, request, options);
  }

  /**
   * Changes the named fields of a tracked file, without counting as a use of it.
   * For a path that is not tracked, it returns an empty value and writes nothing.
   */
  updateTrackedFile(request: inputs.UpdateTrackedFileRequestInput, options: CallOptions = {}): Promise<pb.TrackedFile> {
    return this.transport.call(pb.TrackerService.method.updateTrackedFile, request, options);
  }

  /**
   * Finds a tracked file and makes it the most recently used, even if its hash differs.
   */
  lookupFile(request: inputs.LookupFileRequestInput, options: CallOptions = {}): Promise<pb.FileLookup> {
    return this.transport.call(pb.TrackerService.method.lookupFile, request, options);
  }

  /**
   * Finds a tracked file, without counting as a use of it.
   */
  peekFile(request: inputs.PeekFileRequestInput, options: CallOptions = {}): Promise<pb.FileLookup> {
    return this.transport.call(pb.TrackerService.method.peekFile, request, options);
  }

  /**
   * Lists tracked files, most recently used first.
   */
  listTrackedFiles(request: inputs.ListTrackedFilesRequestInput, options: CallOptions = {}): Listing<pb.ListTrackedFilesResponse["files"][number], pb.ListTrackedFilesResponse> {
    return new Listing(this.transport, pb.TrackerService.method.listTrackedFiles, request, options, (page) => page.files);
  }

  /**
   * Returns how many files are tracked, and how many can be.
   */
  getTracker(request: inputs.GetTrackerRequestInput, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.getTracker, request, options);
  }

  /**
   * Sets how many files can be tracked, and at once forgets those beyond it.
   */
  resizeTracker(request: inputs.ResizeTrackerRequestInput, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.resizeTracker, request, options);
  }

  /**
   * Forgets every file. The capacity and the savings ledger stay.
   */
  resetTracker(request: inputs.ResetTrackerRequestInput, options: CallOptions = {}): Promise<pb.Tracker> {
    return this.transport.call(pb.TrackerService.method.resetTracker, request, options);
  }

  /**
   * Fills the tracker with files that were tracked elsewhere, as many as it has room for. If the
   * session has ever been compacted, they count as sent before that, and so have low confidence.
   * Fails with ALREADY_EXISTS if the tracker has files and replace is not set.
   */
  importTracker(request: inputs.ImportTrackerRequestInput, options: CallOptions = {}): Promise<pb.Tracker> {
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
  appendMessages(request: inputs.AppendMessagesRequestInput, options: CallOptions = {}): Promise<pb.AppendMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.appendMessages, request, options);
  }

  /**
   * Lists messages oldest first, exactly as stored. The range is fixed by the first page.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listMessages(request: inputs.ListMessagesRequestInput, options: CallOptions = {}): Listing<pb.ListMessagesResponse["messages"][number], pb.ListMessagesResponse> {
    return new Listing(this.transport, pb.TranscriptService.method.listMessages, request, options, (page) => page.messages);
  }

  /**
   * Tells which of these ids the session holds, in its live view or its log. Fails with NOT_FOUND.
   */
  findMessageIds(request: inputs.FindMessageIdsRequestInput, options: CallOptions = {}): Promise<pb.FindMessageIdsResponse> {
    return this.transport.call(pb.TranscriptService.method.findMessageIds, request, options);
  }

  /**
   * Takes the last message off the live view and returns it. The log and forks keep it.
   * The feed gets message_popped. An empty view gives an empty message and writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  popMessage(request: inputs.PopMessageRequestInput, options: CallOptions = {}): Promise<pb.Message> {
    return this.transport.call(pb.TranscriptService.method.popMessage, request, options);
  }

  /**
   * Empties the live view. The log and forks keep the messages. The feed gets messages_cleared.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearMessages(request: inputs.ClearMessagesRequestInput, options: CallOptions = {}): Promise<pb.ClearMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.clearMessages, request, options);
  }

  /**
   * Puts new messages, or none, in the place of a run of the live view. What lies before and after
   * the run stays, even if it was appended since you read it. The log and forks keep the old
   * messages, and the log gains the new ones. The feed gets messages_replaced.
   * Fails with NOT_FOUND, ALREADY_EXISTS for a new message with a used id, or ABORTED if the live
   * view no longer has that run or expected_revision is stale.
   */
  replaceMessages(request: inputs.ReplaceMessagesRequestInput, options: CallOptions = {}): Promise<pb.ReplaceMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.replaceMessages, request, options);
  }

  /**
   * Replaces the log and the live view, destroying the old messages that no fork shares.
   * Sequence numbers carry on from the old ones. The feed gets messages_rewritten.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a repeated id.
   */
  rewriteMessages(request: inputs.RewriteMessagesRequestInput, options: CallOptions = {}): Promise<pb.RewriteMessagesResponse> {
    return this.transport.call(pb.TranscriptService.method.rewriteMessages, request, options);
  }

  /**
   * Estimates what messages cost, by the rule that fills in Message.tokens. Stores nothing.
   */
  estimateTokens(request: inputs.EstimateTokensRequestInput, options: CallOptions = {}): Promise<pb.EstimateTokensResponse> {
    return this.transport.call(pb.TranscriptService.method.estimateTokens, request, options);
  }

  /**
   * Returns one value. Fails with NOT_FOUND if it is absent or has expired.
   * With expected_revision it fails with ABORTED on a mismatch, and so guards a Batch that depends
   * on a value without writing it.
   */
  getValue(request: inputs.GetValueRequestInput, options: CallOptions = {}): Promise<pb.Value> {
    return this.transport.call(pb.ValueService.method.getValue, request, options);
  }

  /**
   * Returns up to 1,000 values that share a prefix, in the order asked for. Those that are absent
   * or have expired are left out. Each page is read on one snapshot.
   */
  listNamedValues(request: inputs.ListNamedValuesRequestInput, options: CallOptions = {}): Listing<pb.ListValuesResponse["values"][number], pb.ListValuesResponse> {
    return new Listing(this.transport, pb.ValueService.method.listNamedValues, request, options, (page) => page.values);
  }

  /**
   * Stores a value and returns it without its data. The feed gets value_put.
   * With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.
   */
  putValue(request: inputs.PutValueRequestInput, options: CallOptions = {}): Promise<pb.Value> {
    return this.transport.call(pb.ValueService.method.putValue, request, options);
  }

  /**
   * Restarts a value's time to live, and returns it without its data. The feed gets value_put.
   * Fails with NOT_FOUND if it is absent or has expired, or ABORTED for a stale expected_revision.
   */
  renewValue(request: inputs.RenewValueRequestInput, options: CallOptions = {}): Promise<pb.Value> {
    return this.transport.call(pb.ValueService.method.renewValue, request, options);
  }

  /**
   * Deletes one value; an absent key succeeds. The feed gets value_deleted.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteValue(request: inputs.DeleteValueRequestInput, options: CallOptions = {}): Promise<pb.DeleteValuesResponse> {
    return this.transport.call(pb.ValueService.method.deleteValue, request, options);
  }

  /**
   * Lists values in key order, or in reverse.
   */
  listValues(request: inputs.ListValuesRequestInput = {}, options: CallOptions = {}): Listing<pb.ListValuesResponse["values"][number], pb.ListValuesResponse> {
    return new Listing(this.transport, pb.ValueService.method.listValues, request, options, (page) => page.values);
  }

  /**
   * Deletes every value under a prefix, all or none. The feed gets value_deleted for each.
   */
  deleteValues(request: inputs.DeleteValuesRequestInput, options: CallOptions = {}): Promise<pb.DeleteValuesResponse> {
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
  undoCompaction(request: inputs.UndoCompactionRequestInput): Step<pb.UndoCompactionResponse> {
    return new Step(pb.CompactionService.method.undoCompaction, request, arguments[1]);
  },
  /**
   * Lists a session's compactions, newest first, with the messages that each one replaced. They
   * include those whose summaries a fork inherited, and those that were made elsewhere and
   * imported. One that was undone, or that wrote no message, is left out. Fails with NOT_FOUND.
   */
  listCompactions(request: inputs.ListCompactionsRequestInput): Step<pb.ListCompactionsResponse> {
    return new Step(pb.CompactionService.method.listCompactions, request, arguments[1]);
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
  buildContext(request: inputs.BuildContextRequestInput): Step<pb.Context> {
    return new Step(pb.ContextService.method.buildContext, request, arguments[1]);
  },
  /**
   * Returns the newest stored messages that fit a budget, without results whose call was left out.
   * The latest summary always comes first, with the system prompt and anchors before it and the
   * injections after it. They are not charged to the budget, so the answer can cost more.
   * Fails with NOT_FOUND.
   */
  loadHistory(request: inputs.LoadHistoryRequestInput): Step<pb.History> {
    return new Step(pb.ContextService.method.loadHistory, request, arguments[1]);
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
  recordUsage(request: inputs.RecordUsageRequestInput): Step<pb.RecordUsageResponse> {
    return new Step(pb.CostService.method.recordUsage, request, arguments[1]);
  },
  /**
   * Returns a session's spend, alone and with its subagents. A fork starts from nothing.
   * Fails with NOT_FOUND.
   */
  getCost(request: inputs.GetCostRequestInput): Step<pb.Cost> {
    return new Step(pb.CostService.method.getCost, request, arguments[1]);
  },
  /**
   * Lists the spend of the namespace, of one owner, or of one session without its subagents. That
   * of the namespace and of an owner includes deleted sessions. Fails with NOT_FOUND.
   */
  listSpend(request: inputs.ListSpendRequestInput): Step<pb.ListSpendResponse> {
    return new Step(pb.CostService.method.listSpend, request, arguments[1]);
  },
  /**
   * Replaces the limits on what a session and its subagents spend. With no limit, clears them.
   * A budget never refuses a call: the money has been spent by the time that it is reported.
   * The feed gets budget_set, and budget_exceeded if the spend is already over a new limit.
   * Fails with NOT_FOUND.
   */
  setBudget(request: inputs.SetBudgetRequestInput): Step<pb.Cost> {
    return new Step(pb.CostService.method.setBudget, request, arguments[1]);
  },
  /**
   * Sets a session's own spend from totals that were kept elsewhere. They count under no model,
   * on the day that the session was created. The feed gets what RecordUsage gives it.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has spend and replace is not set.
   */
  importCost(request: inputs.ImportCostRequestInput): Step<pb.Cost> {
    return new Step(pb.CostService.method.importCost, request, arguments[1]);
  },
  /**
   * Replaces the critic, or clears it if none is given. The feed gets session_updated.
   * Clearing the critic empties its queue; disabling it does not.
   * A pending_feedback that is new is added to the queue, with its trigger, round and time.
   * Blanking it removes nothing. Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  setCritic(request: inputs.SetCriticRequestInput): Step<pb.Session> {
    return new Step(pb.CriticService.method.setCritic, request, arguments[1]);
  },
  /**
   * Says whether the agent's turn needs a review and, if so, marks the critic as reviewing.
   * While the plan is proposed or completed it is the plan that is reviewed, until it is accepted or
   * has been rejected max_iterations times. Otherwise each distinct reply is reviewed once.
   * A review that has no verdict after ttl_seconds is offered again.
   * With no enabled critic it writes nothing. Fails with NOT_FOUND.
   */
  beginCriticReview(request: inputs.BeginCriticReviewRequestInput): Step<pb.CriticReview> {
    return new Step(pb.CriticService.method.beginCriticReview, request, arguments[1]);
  },
  /**
   * Ends a review. Acceptance satisfies the critic; rejection queues the feedback for the agent.
   * A verdict is dropped if the critic is no longer enabled, has since begun on another plan, or
   * if the review has a lease that has been lost.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a rejection without feedback, RESOURCE_EXHAUSTED if
   * the queue is full.
   */
  recordCriticVerdict(request: inputs.RecordCriticVerdictRequestInput): Step<pb.RecordCriticVerdictResponse> {
    return new Step(pb.CriticService.method.recordCriticVerdict, request, arguments[1]);
  },
  /**
   * Adds feedback to the end of the queue. The feed gets feedback_pushed.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for blank text, FAILED_PRECONDITION if the session has
   * no critic, RESOURCE_EXHAUSTED if 64 entries are waiting.
   */
  pushCriticFeedback(request: inputs.PushCriticFeedbackRequestInput): Step<pb.PendingCriticFeedback> {
    return new Step(pb.CriticService.method.pushCriticFeedback, request, arguments[1]);
  },
  /**
   * Lists the feedback that is waiting, oldest first, and leaves it in the queue. Feedback that
   * was taken with ttl_seconds is waiting until it is acknowledged.
   * Fails with NOT_FOUND.
   */
  listPendingCriticFeedback(request: inputs.ListPendingCriticFeedbackRequestInput): Step<pb.ListPendingCriticFeedbackResponse> {
    return new Step(pb.CriticService.method.listPendingCriticFeedback, request, arguments[1]);
  },
  /**
   * Removes and returns the oldest feedback. No two takers get the same entry.
   * The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
   * With ttl_seconds the entry stays in the queue under a lease, and other takers pass over it until
   * that expires. Fails with NOT_FOUND, also if the session is deleted during the wait.
   */
  takePendingCriticFeedback(request: inputs.TakePendingCriticFeedbackRequestInput): Step<pb.PendingCriticFeedback> {
    return new Step(pb.CriticService.method.takePendingCriticFeedback, request, arguments[1]);
  },
  /**
   * Removes and returns feedback that was taken with ttl_seconds. In a Batch with the append that
   * delivers it, it is delivered exactly once. The feed gets feedback_acknowledged.
   * Fails with NOT_FOUND, or ABORTED if the entry has since been acknowledged or taken again.
   */
  acknowledgeCriticFeedback(request: inputs.AcknowledgeCriticFeedbackRequestInput): Step<pb.PendingCriticFeedback> {
    return new Step(pb.CriticService.method.acknowledgeCriticFeedback, request, arguments[1]);
  },
  /**
   * Returns the next page of events, waiting for one if asked. Pass its cursor to the next call.
   * Fails with OUT_OF_RANGE if events after the cursor have been trimmed.
   */
  readEvents(request: inputs.ReadEventsRequestInput = {}): Step<pb.EventPage> {
    return new Step(pb.FeedService.method.readEvents, request, arguments[1]);
  },
  /**
   * Creates a named cursor that the store keeps. Fails with ALREADY_EXISTS for a used name.
   */
  createConsumer(request: inputs.CreateConsumerRequestInput): Step<pb.Consumer> {
    return new Step(pb.FeedService.method.createConsumer, request, arguments[1]);
  },
  /**
   * Returns a consumer. Fails with NOT_FOUND.
   */
  getConsumer(request: inputs.GetConsumerRequestInput): Step<pb.Consumer> {
    return new Step(pb.FeedService.method.getConsumer, request, arguments[1]);
  },
  /**
   * Lists consumers by name.
   */
  listConsumers(request: inputs.ListConsumersRequestInput = {}): Step<pb.ListConsumersResponse> {
    return new Step(pb.FeedService.method.listConsumers, request, arguments[1]);
  },
  /**
   * Moves a consumer's cursor forward, if it is still where you last saw it.
   * In one Batch with your own writes, those writes happen exactly once for each event.
   * Fails with NOT_FOUND, or ABORTED if the consumer is not at expected_cursor.
   */
  acknowledgeEvents(request: inputs.AcknowledgeEventsRequestInput): Step<pb.Consumer> {
    return new Step(pb.FeedService.method.acknowledgeEvents, request, arguments[1]);
  },
  /**
   * Deletes a consumer, so that trimming no longer waits for it. An unknown name succeeds.
   */
  deleteConsumer(request: inputs.DeleteConsumerRequestInput): Step<pb.DeleteConsumerResponse> {
    return new Step(pb.FeedService.method.deleteConsumer, request, arguments[1]);
  },
  /**
   * Creates a session that starts with the parent's live view, up to and including a message. If
   * that message has left the live view, the fork starts with the parent's log up to it instead.
   * The messages are shared, not copied, but later changes to either session do not affect the
   * other.
   * The fork takes the parent's owner, labels, project, prompt override, compaction mode, tool
   * config, style, work dirs, current tasks and anchors, and the settings of an enabled critic.
   * It takes no values. If the parent's framework keeps its state in those, the answer has a warning.
   * The feed gets session_created, and tasks_saved if there were tasks to copy.
   * Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used
   * new_session_id.
   */
  forkFromMessage(request: inputs.ForkFromMessageRequestInput): Step<pb.Session> {
    return new Step(pb.ForkService.method.forkFromMessage, request, arguments[1]);
  },
  /**
   * Lists a session, then its parent, and so on up to the root. The list stops early at an ancestor
   * that has been deleted. Fails with NOT_FOUND.
   */
  listLineage(request: inputs.ListLineageRequestInput): Step<pb.ListLineageResponse> {
    return new Step(pb.ForkService.method.listLineage, request, arguments[1]);
  },
  /**
   * Lists every session that has the same root as this one, hidden or not, in order of creation.
   * So a parent comes before its forks, unless it has been deleted. Fails with NOT_FOUND.
   */
  listForkTree(request: inputs.ListForkTreeRequestInput): Step<pb.ListForkTreeResponse> {
    return new Step(pb.ForkService.method.listForkTree, request, arguments[1]);
  },
  /**
   * Replaces the goal, or clears it if none is given or its description is blank.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION unless the
   * session is the main one, is an ordinary chat, or was imported with a goal.
   */
  setGoal(request: inputs.SetGoalRequestInput): Step<pb.Session> {
    return new Step(pb.GoalService.method.setGoal, request, arguments[1]);
  },
  /**
   * Clears the goal of a session of any kind. With no goal it writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearGoal(request: inputs.ClearGoalRequestInput): Step<pb.Session> {
    return new Step(pb.GoalService.method.clearGoal, request, arguments[1]);
  },
  /**
   * Records whether the last turn met the goal, and says whether the agent should take another
   * turn.
   * If the goal was met, it becomes satisfied. If not, one of its max_auto_continues is used up;
   * when none is left, it becomes exhausted.
   * If no goal is active it writes nothing. Fails with NOT_FOUND.
   */
  recordGoalVerdict(request: inputs.RecordGoalVerdictRequestInput): Step<pb.RecordGoalVerdictResponse> {
    return new Step(pb.GoalService.method.recordGoalVerdict, request, arguments[1]);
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
  importSession(request: inputs.ImportSessionRequestInput): Step<pb.Session> {
    return new Step(pb.ImportService.method.importSession, request, arguments[1]);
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
  importSessionParts(request: inputs.ImportSessionPartsRequestInput): Step<pb.ImportSessionPartsResponse> {
    return new Step(pb.ImportService.method.importSessionParts, request, arguments[1]);
  },
  /**
   * Returns a session's record, tasks and waiting feedback as of one moment, in the form that
   * ImportSession takes. Read its messages and other parts with the list RPCs. Fails with
   * NOT_FOUND.
   */
  exportSession(request: inputs.ExportSessionRequestInput): Step<pb.ExportSessionResponse> {
    return new Step(pb.ImportService.method.exportSession, request, arguments[1]);
  },
  /**
   * Adds items to the end of a session, and counts the usage that they report, all or none.
   * A whole response stands for the items of its first choice. The feed gets messages_appended.
   * An item whose id the session holds takes the place of the earlier version, which the log keeps,
   * and the feed gets messages_replaced. If the two are equal, nothing is stored.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT, naming the
   * item and the cause, if one is not of the format.
   */
  appendItems(request: inputs.AppendItemsRequestInput): Step<pb.AppendItemsResponse> {
    return new Step(pb.ItemService.method.appendItems, request, arguments[1]);
  },
  /**
   * Lists a transcript as items, oldest first. Those that were stored in this format come back
   * exactly. Other messages are translated: their text, calls, results and media carry over.
   * Nothing is repaired, so for a request to a model, call BuildContext with a format.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listItems(request: inputs.ListItemsRequestInput): Step<pb.ListItemsResponse> {
    return new Step(pb.ItemService.method.listItems, request, arguments[1]);
  },
  /**
   * Takes the lease of this name if it is free or has expired. The feed gets lease_changed.
   * Fails with NOT_FOUND for an unknown session, or ABORTED and the reason LEASE_HELD while anyone
   * holds it, even a holder of the same name.
   */
  acquireLease(request: inputs.AcquireLeaseRequestInput): Step<pb.Lease> {
    return new Step(pb.LeaseService.method.acquireLease, request, arguments[1]);
  },
  /**
   * Restarts the time to live of a lease of any kind. Its id and token stay, and the feed gets
   * nothing. Fails with ABORTED if the lease has been lost.
   */
  renewLease(request: inputs.RenewLeaseRequestInput): Step<pb.Lease> {
    return new Step(pb.LeaseService.method.renewLease, request, arguments[1]);
  },
  /**
   * Gives up a lease of any kind: a claimed task, feedback or a review is offered again at once, and
   * a running step becomes unknown. The feed gets lease_changed. Releasing a lost lease succeeds,
   * and changes nothing.
   */
  releaseLease(request: inputs.ReleaseLeaseRequestInput): Step<pb.ReleaseLeaseResponse> {
    return new Step(pb.LeaseService.method.releaseLease, request, arguments[1]);
  },
  /**
   * Returns a lease as it stands. With wait_seconds, it waits until someone asks its holder to stop.
   * Fails with ABORTED if the lease has been lost, also during the wait.
   */
  checkLease(request: inputs.CheckLeaseRequestInput): Step<pb.Lease> {
    return new Step(pb.LeaseService.method.checkLease, request, arguments[1]);
  },
  /**
   * Asks the holder of a lease to stop. The holder keeps the lease, and so can tidy up first.
   * The feed gets lease_changed. It succeeds if nobody holds the lease.
   * Fails with NOT_FOUND for an unknown session.
   */
  requestStop(request: inputs.RequestStopRequestInput): Step<pb.RequestStopResponse> {
    return new Step(pb.LeaseService.method.requestStop, request, arguments[1]);
  },
  /**
   * Lists the leases of a session, or else the namespace's own, by kind and name. Those that have
   * expired and not been taken over are included. Fails with NOT_FOUND for an unknown session.
   */
  listLeases(request: inputs.ListLeasesRequestInput = {}): Step<pb.ListLeasesResponse> {
    return new Step(pb.LeaseService.method.listLeases, request, arguments[1]);
  },
  /**
   * Learns from how a task went. A success adds an insight, or reinforces the one that has the same
   * task and approach, apart from case, punctuation and articles. A failure is counted as by
   * RecordFailure.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank task, tool or file.
   */
  learnFromOutcome(request: inputs.LearnFromOutcomeRequestInput): Step<pb.LearnFromOutcomeResponse> {
    return new Step(pb.LessonService.method.learnFromOutcome, request, arguments[1]);
  },
  /**
   * Adds a convention, or reinforces the one with the same rule and gives it the new examples.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank rule.
   */
  learnConvention(request: inputs.LearnConventionRequestInput): Step<pb.Convention> {
    return new Step(pb.LessonService.method.learnConvention, request, arguments[1]);
  },
  /**
   * Adds a failure, or counts another occurrence of the one with the same pattern.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank pattern.
   */
  recordFailure(request: inputs.RecordFailureRequestInput): Step<pb.FailurePattern> {
    return new Step(pb.LessonService.method.recordFailure, request, arguments[1]);
  },
  /**
   * Lists the insights that share a word with a task and score over 0.1: best first, then oldest.
   * Reading an insight does not count as using it.
   */
  listRelevantInsights(request: inputs.ListRelevantInsightsRequestInput): Step<pb.ListRelevantInsightsResponse> {
    return new Step(pb.LessonService.method.listRelevantInsights, request, arguments[1]);
  },
  /**
   * Lists every convention, oldest first.
   */
  listConventions(request: inputs.ListConventionsRequestInput = {}): Step<pb.ListConventionsResponse> {
    return new Step(pb.LessonService.method.listConventions, request, arguments[1]);
  },
  /**
   * Lists the failures, resolved or not, whose pattern or context has more than a fifth of an
   * error's words: most occurrences first, then oldest.
   */
  listFailureResolutions(request: inputs.ListFailureResolutionsRequestInput): Step<pb.ListFailureResolutionsResponse> {
    return new Step(pb.LessonService.method.listFailureResolutions, request, arguments[1]);
  },
  /**
   * Returns Markdown to start a session with: the five best insights for a task, every convention
   * and every failure that has a resolution.
   * With max_tokens it returns as many lessons as fit, ranked by the rare words that they share with
   * the task. That fails with FAILED_PRECONDITION if not even the heading fits.
   */
  buildSessionPrimer(request: inputs.BuildSessionPrimerRequestInput): Step<pb.SessionPrimer> {
    return new Step(pb.LessonService.method.buildSessionPrimer, request, arguments[1]);
  },
  /**
   * Multiplies the confidence of insights and conventions, down to 0.01. It deletes nothing.
   * The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a factor outside 0 to 1.
   */
  decayLessons(request: inputs.DecayLessonsRequestInput): Step<pb.LessonStats> {
    return new Step(pb.LessonService.method.decayLessons, request, arguments[1]);
  },
  /**
   * Returns a scope's counts. They are all 0 for a scope that was never written.
   */
  getLessonStats(request: inputs.GetLessonStatsRequestInput = {}): Step<pb.LessonStats> {
    return new Step(pb.LessonService.method.getLessonStats, request, arguments[1]);
  },
  /**
   * Lists the scopes that hold lessons, by name.
   */
  listLessonScopes(request: inputs.ListLessonScopesRequestInput = {}): Step<pb.ListLessonScopesResponse> {
    return new Step(pb.LessonService.method.listLessonScopes, request, arguments[1]);
  },
  /**
   * Fills a scope, whole or not at all. Ids are kept; a blank one, or one that
   * repeats within its list, is replaced. The feed gets lessons_changed.
   * Fails with ALREADY_EXISTS if the scope has lessons and replace is not set, or INVALID_ARGUMENT
   * for a negative count or a confidence outside 0 to 1.
   */
  importLessons(request: inputs.ImportLessonsRequestInput): Step<pb.LessonStats> {
    return new Step(pb.LessonService.method.importLessons, request, arguments[1]);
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
  updateLiveState(request: inputs.UpdateLiveStateRequestInput): Step<pb.LiveState> {
    return new Step(pb.LiveService.method.updateLiveState, request, arguments[1]);
  },
  /**
   * Returns a session's live state. One that has been silent past the stale threshold is given as
   * terminal and stale, whether or not a sweep has run.
   * Fails with NOT_FOUND if the session has never been reported, or has been removed.
   */
  getLiveState(request: inputs.GetLiveStateRequestInput): Step<pb.LiveState> {
    return new Step(pb.LiveService.method.getLiveState, request, arguments[1]);
  },
  /**
   * Lists live states by source, then id, each as GetLiveState gives it. A session that has ended
   * is listed until a sweep removes it.
   * Fails with PERMISSION_DENIED for a filter on a field that the server redacts.
   */
  listLiveStates(request: inputs.ListLiveStatesRequestInput = {}): Step<pb.ListLiveStatesResponse> {
    return new Step(pb.LiveService.method.listLiveStates, request, arguments[1]);
  },
  /**
   * Returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
   * cursor to the next call.
   * Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
   */
  readLiveChanges(request: inputs.ReadLiveChangesRequestInput = {}): Step<pb.LiveChanges> {
    return new Step(pb.LiveService.method.readLiveChanges, request, arguments[1]);
  },
  /**
   * Ends the sessions that have been silent past the stale threshold, then takes off the live list
   * those that ended longer ago than the retention. One call handles a limited number, oldest
   * first. The feed gets live_state_changed for each. A server calls this on a timer.
   * Removal from the list deletes nothing: a later update continues from the last state.
   */
  sweepLiveStates(request: inputs.SweepLiveStatesRequestInput = {}): Step<pb.SweepLiveStatesResponse> {
    return new Step(pb.LiveService.method.sweepLiveStates, request, arguments[1]);
  },
  /**
   * Sets the rule of this name, replacing any. What is already stored is not checked against it.
   * The feed gets rules_changed. Fails with INVALID_ARGUMENT if the expression does not compile for
   * each kind or gives no bool, or FAILED_PRECONDITION without the extra `rules`.
   */
  putRule(request: inputs.PutRuleRequestInput): Step<pb.Rule> {
    return new Step(pb.RuleService.method.putRule, request, arguments[1]);
  },
  /**
   * Removes a rule. An unknown name succeeds. The feed gets rules_changed.
   * No rule can refuse this, and it does not need the extra.
   */
  deleteRule(request: inputs.DeleteRuleRequestInput): Step<pb.DeleteRuleResponse> {
    return new Step(pb.RuleService.method.deleteRule, request, arguments[1]);
  },
  /**
   * Lists the rules by name, which is the order that they are checked in.
   */
  listRules(request: inputs.ListRulesRequestInput = {}): Step<pb.ListRulesResponse> {
    return new Step(pb.RuleService.method.listRules, request, arguments[1]);
  },
  /**
   * Counts one answer of a tool. If the tool has no full answer to compare with, leave out both
   * amounts. The feed gets savings_recorded.
   * Fails with NOT_FOUND, INVALID_ARGUMENT for a blank tool_name or a negative amount, or
   * RESOURCE_EXHAUSTED if the ledger has no room for another tool.
   */
  recordSavings(request: inputs.RecordSavingsRequestInput): Step<pb.Savings> {
    return new Step(pb.SavingsService.method.recordSavings, request, arguments[1]);
  },
  /**
   * Returns a session's ledger, which is empty until something is recorded. Fails with NOT_FOUND.
   */
  getSavings(request: inputs.GetSavingsRequestInput): Step<pb.Savings> {
    return new Step(pb.SavingsService.method.getSavings, request, arguments[1]);
  },
  /**
   * Lists the ledgers that have been written to, most tokens saved first.
   */
  listSavings(request: inputs.ListSavingsRequestInput = {}): Step<pb.ListSavingsResponse> {
    return new Step(pb.SavingsService.method.listSavings, request, arguments[1]);
  },
  /**
   * Sets a session's ledger to one that was kept elsewhere. The feed gets savings_recorded.
   * Fails with NOT_FOUND, or ALREADY_EXISTS if the session has a ledger and replace is not set.
   */
  importSavings(request: inputs.ImportSavingsRequestInput): Step<pb.Savings> {
    return new Step(pb.SavingsService.method.importSavings, request, arguments[1]);
  },
  /**
   * Creates an empty session. The feed gets session_created.
   * Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
   * INVALID_ARGUMENT for the kind `main`.
   */
  createSession(request: inputs.CreateSessionRequestInput = {}): Step<pb.Session> {
    return new Step(pb.SessionService.method.createSession, request, arguments[1]);
  },
  /**
   * Returns a session, hidden or not. Fails with NOT_FOUND.
   */
  getSession(request: inputs.GetSessionRequestInput): Step<pb.Session> {
    return new Step(pb.SessionService.method.getSession, request, arguments[1]);
  },
  /**
   * Changes the named fields and no others. The feed gets session_updated.
   * An update that leaves every field as it was writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  updateSession(request: inputs.UpdateSessionRequestInput): Step<pb.Session> {
    return new Step(pb.SessionService.method.updateSession, request, arguments[1]);
  },
  /**
   * Deletes a session with all that it holds, and the sessions that it spawned. Its forks survive.
   * The feed gets session_deleted for each. An unknown id succeeds and deletes nothing.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteSession(request: inputs.DeleteSessionRequestInput): Step<pb.DeleteSessionResponse> {
    return new Step(pb.SessionService.method.deleteSession, request, arguments[1]);
  },
  /**
   * Returns the one session of kind `main`, whatever its title, and unhides it.
   * If there is none it is created, with the title `main`.
   */
  ensureMain(request: inputs.EnsureMainRequestInput = {}): Step<pb.Session> {
    return new Step(pb.SessionService.method.ensureMain, request, arguments[1]);
  },
  /**
   * Returns the project's one session of kind `worker`, whatever its title, and hides it.
   * If there is none it is created, with the title `worker:<project_id>` and the settings of the
   * main session's critic.
   */
  ensureWorker(request: inputs.EnsureWorkerRequestInput): Step<pb.Session> {
    return new Step(pb.SessionService.method.ensureWorker, request, arguments[1]);
  },
  /**
   * Returns the most recently updated session that is not archived. Fails with NOT_FOUND.
   */
  getLatestSession(request: inputs.GetLatestSessionRequestInput = {}): Step<pb.Session> {
    return new Step(pb.SessionService.method.getLatestSession, request, arguments[1]);
  },
  /**
   * Replaces the work dirs with the artifact dir and these, cleaned as text and without repeats.
   * The feed gets session_updated.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a path that
   * is not absolute.
   */
  setWorkDirs(request: inputs.SetWorkDirsRequestInput): Step<pb.Session> {
    return new Step(pb.SessionService.method.setWorkDirs, request, arguments[1]);
  },
  /**
   * Chooses one of the work dirs. The feed gets session_updated.
   * Fails as SetWorkDirs does, or with FAILED_PRECONDITION for any other path, even one inside them.
   */
  setCurrentDir(request: inputs.SetCurrentDirRequestInput): Step<pb.Session> {
    return new Step(pb.SessionService.method.setCurrentDir, request, arguments[1]);
  },
  /**
   * Lists the sessions that match every filter, by default most recently updated first.
   * Ties go to the newer session, then the lower id. A session that is updated while you page
   * moves to the front, so later pages do not show it.
   */
  listSessions(request: inputs.ListSessionsRequestInput = {}): Step<pb.ListSessionsResponse> {
    return new Step(pb.SessionService.method.listSessions, request, arguments[1]);
  },
  /**
   * Returns the settings.
   */
  getSettings(request: inputs.GetSettingsRequestInput = {}): Step<pb.Settings> {
    return new Step(pb.SettingsService.method.getSettings, request, arguments[1]);
  },
  /**
   * Changes the named settings and no others. Clearing one restores its default.
   * The feed gets settings_updated, unless nothing changed.
   * Fails with INVALID_ARGUMENT for a negative time, or a sweep interval of 0, and with
   * FAILED_PRECONDITION for a change to a retention that is locked.
   */
  updateSettings(request: inputs.UpdateSettingsRequestInput = {}): Step<pb.Settings> {
    return new Step(pb.SettingsService.method.updateSettings, request, arguments[1]);
  },
  /**
   * Saves a new snapshot of the session. It has all the anchors of the previous snapshot, followed
   * by the new ones.
   * The feed gets snapshot_saved. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank anchor.
   */
  saveSnapshot(request: inputs.SaveSnapshotRequestInput): Step<pb.ContextSnapshot> {
    return new Step(pb.SnapshotService.method.saveSnapshot, request, arguments[1]);
  },
  /**
   * Returns a snapshot, by default the latest. Fails with NOT_FOUND.
   */
  getSnapshot(request: inputs.GetSnapshotRequestInput): Step<pb.ContextSnapshot> {
    return new Step(pb.SnapshotService.method.getSnapshot, request, arguments[1]);
  },
  /**
   * Lists a session's snapshots, newest first. Fails with NOT_FOUND.
   */
  listSnapshots(request: inputs.ListSnapshotsRequestInput): Step<pb.ListSnapshotsResponse> {
    return new Step(pb.SnapshotService.method.listSnapshots, request, arguments[1]);
  },
  /**
   * Creates a session that starts from a snapshot. It inherits the same settings and tasks as a
   * fork. Its snapshot number 1 is a copy of that snapshot, and its only message is the snapshot's
   * summary.
   * Fails with NOT_FOUND for an unknown session or snapshot, ALREADY_EXISTS for a used
   * new_session_id.
   */
  resumeSession(request: inputs.ResumeSessionRequestInput): Step<pb.ResumeSessionResponse> {
    return new Step(pb.SnapshotService.method.resumeSession, request, arguments[1]);
  },
  /**
   * Says whether to run the tool now and, if so, marks the step as running under a lease.
   * should_run is true for a step that has not begun and needs no approval, and for an unknown one
   * that was declared idempotent. A repeated request_id repeats should_run too, so give each attempt
   * a new one. Fails with INVALID_ARGUMENT if the id was used with another name or other arguments.
   */
  beginStep(request: inputs.BeginStepRequestInput): Step<pb.Step> {
    return new Step(pb.StepService.method.beginStep, request, arguments[1]);
  },
  /**
   * Stores the result of a step, and ends the lease that BeginStep made for it. In a Batch, the
   * result commits with its message and its cost.
   * Fails with ABORTED if the step has since been finished, resolved or begun again, or its lease has
   * been lost; FAILED_PRECONDITION if it has not begun.
   */
  finishStep(request: inputs.FinishStepRequestInput): Step<pb.Step> {
    return new Step(pb.StepService.method.finishStep, request, arguments[1]);
  },
  /**
   * Decides about a step that is unknown or awaits approval. A late FinishStep is then refused.
   * Fails with FAILED_PRECONDITION if the resolution does not fit the step's status, or ABORTED for a
   * stale expected_revision.
   */
  resolveStep(request: inputs.ResolveStepRequestInput): Step<pb.Step> {
    return new Step(pb.StepService.method.resolveStep, request, arguments[1]);
  },
  /**
   * Returns a step. One that was never recorded has the status not_begun.
   */
  getStep(request: inputs.GetStepRequestInput): Step<pb.Step> {
    return new Step(pb.StepService.method.getStep, request, arguments[1]);
  },
  /**
   * Lists a session's steps by id.
   */
  listSteps(request: inputs.ListStepsRequestInput): Step<pb.ListStepsResponse> {
    return new Step(pb.StepService.method.listSteps, request, arguments[1]);
  },
  /**
   * Returns counts that are kept as writes happen, so it costs the same on a store of any size.
   * For size_bytes, call MeasureStats: here it is unset until the namespace is given a quota.
   */
  getStats(request: inputs.GetStatsRequestInput = {}): Step<pb.Stats> {
    return new Step(pb.StoreService.method.getStats, request, arguments[1]);
  },
  /**
   * Does one bounded step of clean-up: deleted data, expired values, old events and request ids,
   * and sessions past their retention. An open store does this by itself.
   */
  reclaim(request: inputs.ReclaimRequestInput = {}): Step<pb.ReclaimResponse> {
    return new Step(pb.StoreService.method.reclaim, request, arguments[1]);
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
  saveTasks(request: inputs.SaveTasksRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.saveTasks, request, arguments[1]);
  },
  /**
   * Returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
   */
  getTasks(request: inputs.GetTasksRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.getTasks, request, arguments[1]);
  },
  /**
   * Replaces everything with a drafting plan, a draft contract and no tasks. Ids start again from 1.
   */
  setPlan(request: inputs.SetPlanRequestInput): Step<pb.ReplacedTasks> {
    return new Step(pb.TaskService.method.setPlan, request, arguments[1]);
  },
  /**
   * Removes the plan, the contract and the tasks. Ids start again from 1.
   */
  clearTasks(request: inputs.ClearTasksRequestInput): Step<pb.ReplacedTasks> {
    return new Step(pb.TaskService.method.clearTasks, request, arguments[1]);
  },
  /**
   * Moves the plan from drafting to proposed.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  proposePlan(request: inputs.ProposePlanRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.proposePlan, request, arguments[1]);
  },
  /**
   * Moves the plan from proposed to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  approvePlan(request: inputs.ApprovePlanRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.approvePlan, request, arguments[1]);
  },
  /**
   * Moves the plan from executing to paused.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  pausePlan(request: inputs.PausePlanRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.pausePlan, request, arguments[1]);
  },
  /**
   * Moves the plan from paused to executing, and approves its contract.
   * Fails with FAILED_PRECONDITION from any other status, or with no plan.
   */
  resumePlan(request: inputs.ResumePlanRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.resumePlan, request, arguments[1]);
  },
  /**
   * Aborts the plan, and asks the holders of its tasks to stop.
   * Fails with FAILED_PRECONDITION if it is completed or aborted, or with no plan.
   */
  abortPlan(request: inputs.AbortPlanRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.abortPlan, request, arguments[1]);
  },
  /**
   * Replaces the contract with a fresh draft. Its goal and scope default to the plan's goal and
   * constraints.
   */
  setContract(request: inputs.SetContractRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.setContract, request, arguments[1]);
  },
  /**
   * Approves the contract, making the default one from the plan if there is none.
   * Fails with FAILED_PRECONDITION if there is neither.
   */
  approveContract(request: inputs.ApproveContractRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.approveContract, request, arguments[1]);
  },
  /**
   * Adds a task under the next id. It needs no plan, and never reopens one.
   * After this edit and the next two, a proposed plan with a task in progress starts executing, and
   * an unfinished plan whose tasks are all completed or cancelled is completed.
   */
  addTask(request: inputs.AddTaskRequestInput): Step<pb.Task> {
    return new Step(pb.TaskService.method.addTask, request, arguments[1]);
  },
  /**
   * Changes the named fields of a task and no others. The plan may move on, as in AddTask.
   * A claim on the task ends when it leaves in_progress. Fails with INVALID_ARGUMENT if its
   * dependencies would form a cycle.
   */
  updateTask(request: inputs.UpdateTaskRequestInput): Step<pb.Task> {
    return new Step(pb.TaskService.method.updateTask, request, arguments[1]);
  },
  /**
   * Removes a task and returns it. Its id is not given out again. The plan may move on, as in AddTask.
   * Fails with FAILED_PRECONDITION while another task depends on it.
   */
  removeTask(request: inputs.RemoveTaskRequestInput): Step<pb.Task> {
    return new Step(pb.TaskService.method.removeTask, request, arguments[1]);
  },
  /**
   * Takes a task that is ready, puts it in progress, and gives a lease on it. Finish it under that
   * lease. A task is ready if its dependencies are completed, and it is pending or its last claim
   * has expired. Expired claims come first, then the order of the list. If there is a plan, it must
   * be executing. With no task ready, the answer has no task and no lease.
   */
  claimTask(request: inputs.ClaimTaskRequestInput): Step<pb.TaskClaim> {
    return new Step(pb.TaskService.method.claimTask, request, arguments[1]);
  },
  /**
   * Adds evidence to a task under the next id.
   * Fails with INVALID_ARGUMENT unless it has a type and a title, summary, URL, command or path, or
   * if it is a verdict that is not independent.
   */
  addEvidence(request: inputs.AddEvidenceRequestInput): Step<pb.TaskEvidence> {
    return new Step(pb.TaskService.method.addEvidence, request, arguments[1]);
  },
  /**
   * Removes evidence and returns it.
   */
  removeEvidence(request: inputs.RemoveEvidenceRequestInput): Step<pb.TaskEvidence> {
    return new Step(pb.TaskService.method.removeEvidence, request, arguments[1]);
  },
  /**
   * Moves evidence to another proof state, and sets the fields that are given.
   * The moves are reported or stale to pending, pending to passed or failed, and any to stale.
   * Staying put changes nothing. Fails with FAILED_PRECONDITION for any other move, INVALID_ARGUMENT
   * for a verdict that is not independent.
   */
  setProofState(request: inputs.SetProofStateRequestInput): Step<pb.TaskEvidence> {
    return new Step(pb.TaskService.method.setProofState, request, arguments[1]);
  },
  /**
   * Marks as stale the evidence that was checked against anything but this subject digest.
   */
  markStaleEvidence(request: inputs.MarkStaleEvidenceRequestInput): Step<pb.SessionTasks> {
    return new Step(pb.TaskService.method.markStaleEvidence, request, arguments[1]);
  },
  /**
   * Asks for one unprompted turn after the plan has been completed. Turns are counted over 24 hours,
   * across plans. At the limit the claim is refused, and auto_continue_enabled is switched off.
   * Fails with FAILED_PRECONDITION unless the plan is completed, has auto_continue_enabled, and the
   * session's consent allows auto_resume.
   */
  claimAutoContinue(request: inputs.ClaimAutoContinueRequestInput): Step<pb.ClaimAutoContinueResponse> {
    return new Step(pb.TaskService.method.claimAutoContinue, request, arguments[1]);
  },
  /**
   * Returns the Markdown that reminds a model of the active plan and the open tasks.
   * It is empty if there are none.
   */
  formatTasksForInjection(request: inputs.FormatTasksForInjectionRequestInput): Step<pb.TasksText> {
    return new Step(pb.TaskService.method.formatTasksForInjection, request, arguments[1]);
  },
  /**
   * Returns a plain account of the plan and every task, for keeping. It is empty if there are none.
   */
  getArchiveSummary(request: inputs.GetArchiveSummaryRequestInput): Step<pb.TasksText> {
    return new Step(pb.TaskService.method.getArchiveSummary, request, arguments[1]);
  },
  /**
   * Lists the sessions whose plan has a goal, archived ones too, the newest plan first.
   */
  listSessionsWithPlans(request: inputs.ListSessionsWithPlansRequestInput = {}): Step<pb.ListSessionsWithPlansResponse> {
    return new Step(pb.TaskService.method.listSessionsWithPlans, request, arguments[1]);
  },
  /**
   * Adds an event of any type, such as `user_input`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank type or a negative duration.
   */
  addTimelineEvent(request: inputs.AddTimelineEventRequestInput): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addTimelineEvent, request, arguments[1]);
  },
  /**
   * Adds an `action` event, with the metadata `tool` and `target`. The feed gets timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool or a negative duration.
   */
  addAction(request: inputs.AddActionRequestInput): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addAction, request, arguments[1]);
  },
  /**
   * Adds a `decision` event, with the metadata `reason`. The feed gets timeline_extended.
   * Fails with NOT_FOUND.
   */
  addDecision(request: inputs.AddDecisionRequestInput): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addDecision, request, arguments[1]);
  },
  /**
   * Adds a `milestone` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addMilestone(request: inputs.AddMilestoneRequestInput): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addMilestone, request, arguments[1]);
  },
  /**
   * Adds an `error` event. The feed gets timeline_extended. Fails with NOT_FOUND.
   */
  addError(request: inputs.AddErrorRequestInput): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addError, request, arguments[1]);
  },
  /**
   * Adds a `file_change` event, with the metadata `path` and `action`. The feed gets
   * timeline_extended. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank path.
   */
  addFileChange(request: inputs.AddFileChangeRequestInput): Step<pb.TimelineEvent> {
    return new Step(pb.TimelineService.method.addFileChange, request, arguments[1]);
  },
  /**
   * Adds events that were recorded elsewhere, all or none. An event keeps its id, unless that is
   * blank or already in use, in which case it gets a new one. The feed gets one timeline_extended.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a negative duration.
   */
  importTimeline(request: inputs.ImportTimelineRequestInput): Step<pb.Timeline> {
    return new Step(pb.TimelineService.method.importTimeline, request, arguments[1]);
  },
  /**
   * Returns a timeline's length, counts and summary, at the same cost however long it is.
   * Fails with NOT_FOUND.
   */
  getTimeline(request: inputs.GetTimelineRequestInput): Step<pb.Timeline> {
    return new Step(pb.TimelineService.method.getTimeline, request, arguments[1]);
  },
  /**
   * Lists events by time, and those of one time in the order they were added. Fails with NOT_FOUND.
   */
  listTimelineEvents(request: inputs.ListTimelineEventsRequestInput): Step<pb.ListTimelineEventsResponse> {
    return new Step(pb.TimelineService.method.listTimelineEvents, request, arguments[1]);
  },
  /**
   * Lists the lines of a timeline as text: a heading, a line for each event, and totals. The
   * heading and the totals describe the whole timeline, whatever the filters. Fails with NOT_FOUND.
   */
  renderTimeline(request: inputs.RenderTimelineRequestInput): Step<pb.RenderTimelineResponse> {
    return new Step(pb.TimelineService.method.renderTimeline, request, arguments[1]);
  },
  /**
   * Creates a token for a random secret that you have generated. Only the secret's hash is stored.
   * Fails with ALREADY_EXISTS if the secret is in use, or PERMISSION_DENIED if the new token would
   * reach a namespace, or see a redacted field, that the caller's token cannot, or outlast it.
   */
  createToken(request: inputs.CreateTokenRequestInput): Step<pb.Token> {
    return new Step(pb.TokenService.method.createToken, request, arguments[1]);
  },
  /**
   * Lists tokens by id. An admin sees a token only if it has all of that token's namespaces.
   */
  listTokens(request: inputs.ListTokensRequestInput = {}): Step<pb.ListTokensResponse> {
    return new Step(pb.TokenService.method.listTokens, request, arguments[1]);
  },
  /**
   * Deletes a token and returns it. Its next call fails, and its open streams and waits end.
   * Fails with NOT_FOUND for a token that ListTokens would not list.
   */
  revokeToken(request: inputs.RevokeTokenRequestInput): Step<pb.Token> {
    return new Step(pb.TokenService.method.revokeToken, request, arguments[1]);
  },
  /**
   * Finds the token that a secret belongs to. Fails with UNAUTHENTICATED if there is none, or
   * if it has expired.
   */
  verifyToken(request: inputs.VerifyTokenRequestInput): Step<pb.Token> {
    return new Step(pb.TokenService.method.verifyToken, request, arguments[1]);
  },
  /**
   * Adds a record, and counts it in the profiles of the session and of the namespace.
   * A tool_call_id is recorded once in a namespace, until its session is deleted. If you report it
   * again, from any session, the existing record is updated and returned: it keeps the larger of
   * each token count and of the duration, and takes the error if it had none.
   * The feed gets tool_call_recorded, unless nothing changed.
   * Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool_name or a negative amount.
   */
  recordToolCall(request: inputs.RecordToolCallRequestInput): Step<pb.ToolCallRecord> {
    return new Step(pb.ToolCallService.method.recordToolCall, request, arguments[1]);
  },
  /**
   * Lists a session's records in the order that they were added. Fails with NOT_FOUND.
   */
  listToolCalls(request: inputs.ListToolCallsRequestInput): Step<pb.ListToolCallsResponse> {
    return new Step(pb.ToolCallService.method.listToolCalls, request, arguments[1]);
  },
  /**
   * Lists totals by tool and phase: most tokens first, then by name, then by phase.
   * Deleting a session takes its records out of them. Fails with NOT_FOUND.
   */
  listToolProfiles(request: inputs.ListToolProfilesRequestInput = {}): Step<pb.ListToolProfilesResponse> {
    return new Step(pb.ToolCallService.method.listToolProfiles, request, arguments[1]);
  },
  /**
   * Divides a budget of tokens among the phases, in proportion to the tokens that their tools have
   * used. Each share is rounded down, and the largest phase gets the remainder. Fails with
   * NOT_FOUND.
   */
  splitBudget(request: inputs.SplitBudgetRequestInput): Step<pb.SplitBudgetResponse> {
    return new Step(pb.ToolCallService.method.splitBudget, request, arguments[1]);
  },
  /**
   * Decides whether to send a file whole, as its changes, as its signatures or as a short
   * reference. It writes nothing: send the file in that form, then call RecordDelivery.
   */
  decideDelivery(request: inputs.DecideDeliveryRequestInput): Step<pb.DeliveryDecision> {
    return new Step(pb.TrackerService.method.decideDelivery, request, arguments[1]);
  },
  /**
   * Records that a file was sent: it counts the tokens in the savings ledger and updates the
   * tracker, in one transaction. A file's age is counted from when it was last sent in full, so
   * sending a short form does not raise the confidence.
   * If the delivery is partial, or is a short form of content that is not tracked, only the ledger
   * is updated and the answer is empty. The feed also gets savings_recorded.
   */
  recordDelivery(request: inputs.RecordDeliveryRequestInput): Step<pb.TrackedFile> {
    return new Step(pb.TrackerService.method.recordDelivery, request, arguments[1]);
  },
  /**
   * Says how likely a model is to still see something that it was sent tokens_since tokens ago. It
   * uses only its arguments.
   */
  estimateConfidence(request: inputs.EstimateConfidenceRequestInput): Step<pb.EstimateConfidenceResponse> {
    return new Step(pb.TrackerService.method.estimateConfidence, request, arguments[1]);
  },
  /**
   * Notes that a file has just been sent, without counting it in the savings ledger. The file
   * becomes the most recently used. A new content_hash clears its symbol_hashes and
   * context_used_at_send.
   */
  trackFile(request: inputs.TrackFileRequestInput): Step<pb.TrackedFile> {
    return new Step(pb.TrackerService.method.trackFile, request, arguments[1]);
  },
  /**
   * Changes the named fields of a tracked file, without counting as a use of it.
   * For a path that is not tracked, it returns an empty value and writes nothing.
   */
  updateTrackedFile(request: inputs.UpdateTrackedFileRequestInput): Step<pb.TrackedFile> {
    return new Step(pb.TrackerService.method.updateTrackedFile, request, arguments[1]);
  },
  /**
   * Finds a tracked file and makes it the most recently used, even if its hash differs.
   */
  lookupFile(request: inputs.LookupFileRequestInput): Step<pb.FileLookup> {
    return new Step(pb.TrackerService.method.lookupFile, request, arguments[1]);
  },
  /**
   * Finds a tracked file, without counting as a use of it.
   */
  peekFile(request: inputs.PeekFileRequestInput): Step<pb.FileLookup> {
    return new Step(pb.TrackerService.method.peekFile, request, arguments[1]);
  },
  /**
   * Lists tracked files, most recently used first.
   */
  listTrackedFiles(request: inputs.ListTrackedFilesRequestInput): Step<pb.ListTrackedFilesResponse> {
    return new Step(pb.TrackerService.method.listTrackedFiles, request, arguments[1]);
  },
  /**
   * Returns how many files are tracked, and how many can be.
   */
  getTracker(request: inputs.GetTrackerRequestInput): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.getTracker, request, arguments[1]);
  },
  /**
   * Sets how many files can be tracked, and at once forgets those beyond it.
   */
  resizeTracker(request: inputs.ResizeTrackerRequestInput): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.resizeTracker, request, arguments[1]);
  },
  /**
   * Forgets every file. The capacity and the savings ledger stay.
   */
  resetTracker(request: inputs.ResetTrackerRequestInput): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.resetTracker, request, arguments[1]);
  },
  /**
   * Fills the tracker with files that were tracked elsewhere, as many as it has room for. If the
   * session has ever been compacted, they count as sent before that, and so have low confidence.
   * Fails with ALREADY_EXISTS if the tracker has files and replace is not set.
   */
  importTracker(request: inputs.ImportTrackerRequestInput): Step<pb.Tracker> {
    return new Step(pb.TrackerService.method.importTracker, request, arguments[1]);
  },
  /**
   * Adds messages to the end of a session, in order, all or none.
   * Each gets the next sequence number; the feed gets one messages_appended for them all.
   * A message whose id the session already holds is not stored again. If pop or clear took it off
   * the end of the live view, it returns there, unless a newer message is now last.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, or ALREADY_EXISTS if a repeated
   * id comes with another role, content, tool field or payload.
   */
  appendMessages(request: inputs.AppendMessagesRequestInput): Step<pb.AppendMessagesResponse> {
    return new Step(pb.TranscriptService.method.appendMessages, request, arguments[1]);
  },
  /**
   * Lists messages oldest first, exactly as stored. The range is fixed by the first page.
   * Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
   */
  listMessages(request: inputs.ListMessagesRequestInput): Step<pb.ListMessagesResponse> {
    return new Step(pb.TranscriptService.method.listMessages, request, arguments[1]);
  },
  /**
   * Tells which of these ids the session holds, in its live view or its log. Fails with NOT_FOUND.
   */
  findMessageIds(request: inputs.FindMessageIdsRequestInput): Step<pb.FindMessageIdsResponse> {
    return new Step(pb.TranscriptService.method.findMessageIds, request, arguments[1]);
  },
  /**
   * Takes the last message off the live view and returns it. The log and forks keep it.
   * The feed gets message_popped. An empty view gives an empty message and writes nothing.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  popMessage(request: inputs.PopMessageRequestInput): Step<pb.Message> {
    return new Step(pb.TranscriptService.method.popMessage, request, arguments[1]);
  },
  /**
   * Empties the live view. The log and forks keep the messages. The feed gets messages_cleared.
   * Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
   */
  clearMessages(request: inputs.ClearMessagesRequestInput): Step<pb.ClearMessagesResponse> {
    return new Step(pb.TranscriptService.method.clearMessages, request, arguments[1]);
  },
  /**
   * Puts new messages, or none, in the place of a run of the live view. What lies before and after
   * the run stays, even if it was appended since you read it. The log and forks keep the old
   * messages, and the log gains the new ones. The feed gets messages_replaced.
   * Fails with NOT_FOUND, ALREADY_EXISTS for a new message with a used id, or ABORTED if the live
   * view no longer has that run or expected_revision is stale.
   */
  replaceMessages(request: inputs.ReplaceMessagesRequestInput): Step<pb.ReplaceMessagesResponse> {
    return new Step(pb.TranscriptService.method.replaceMessages, request, arguments[1]);
  },
  /**
   * Replaces the log and the live view, destroying the old messages that no fork shares.
   * Sequence numbers carry on from the old ones. The feed gets messages_rewritten.
   * Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a repeated id.
   */
  rewriteMessages(request: inputs.RewriteMessagesRequestInput): Step<pb.RewriteMessagesResponse> {
    return new Step(pb.TranscriptService.method.rewriteMessages, request, arguments[1]);
  },
  /**
   * Estimates what messages cost, by the rule that fills in Message.tokens. Stores nothing.
   */
  estimateTokens(request: inputs.EstimateTokensRequestInput): Step<pb.EstimateTokensResponse> {
    return new Step(pb.TranscriptService.method.estimateTokens, request, arguments[1]);
  },
  /**
   * Returns one value. Fails with NOT_FOUND if it is absent or has expired.
   * With expected_revision it fails with ABORTED on a mismatch, and so guards a Batch that depends
   * on a value without writing it.
   */
  getValue(request: inputs.GetValueRequestInput): Step<pb.Value> {
    return new Step(pb.ValueService.method.getValue, request, arguments[1]);
  },
  /**
   * Returns up to 1,000 values that share a prefix, in the order asked for. Those that are absent
   * or have expired are left out. Each page is read on one snapshot.
   */
  listNamedValues(request: inputs.ListNamedValuesRequestInput): Step<pb.ListValuesResponse> {
    return new Step(pb.ValueService.method.listNamedValues, request, arguments[1]);
  },
  /**
   * Stores a value and returns it without its data. The feed gets value_put.
   * With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.
   */
  putValue(request: inputs.PutValueRequestInput): Step<pb.Value> {
    return new Step(pb.ValueService.method.putValue, request, arguments[1]);
  },
  /**
   * Restarts a value's time to live, and returns it without its data. The feed gets value_put.
   * Fails with NOT_FOUND if it is absent or has expired, or ABORTED for a stale expected_revision.
   */
  renewValue(request: inputs.RenewValueRequestInput): Step<pb.Value> {
    return new Step(pb.ValueService.method.renewValue, request, arguments[1]);
  },
  /**
   * Deletes one value; an absent key succeeds. The feed gets value_deleted.
   * Fails with ABORTED for a stale expected_revision.
   */
  deleteValue(request: inputs.DeleteValueRequestInput): Step<pb.DeleteValuesResponse> {
    return new Step(pb.ValueService.method.deleteValue, request, arguments[1]);
  },
  /**
   * Lists values in key order, or in reverse.
   */
  listValues(request: inputs.ListValuesRequestInput = {}): Step<pb.ListValuesResponse> {
    return new Step(pb.ValueService.method.listValues, request, arguments[1]);
  },
  /**
   * Deletes every value under a prefix, all or none. The feed gets value_deleted for each.
   */
  deleteValues(request: inputs.DeleteValuesRequestInput): Step<pb.DeleteValuesResponse> {
    return new Step(pb.ValueService.method.deleteValues, request, arguments[1]);
  },
};
