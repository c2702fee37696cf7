// Code generated from the proto files by `make generate`. DO NOT EDIT.

package sessiondb

import (
	"context"

	"sessiondb.invalid/sessiondb/pb"
)

var rpcCompact = rpc{service: "sessiondb.v1.CompactionService", name: "Compact", writes: true, lengthy: true}

var rpcPrepareCompaction = rpc{service: "sessiondb.v1.CompactionService", name: "PrepareCompaction", lengthy: true}

var rpcCommitCompaction = rpc{service: "sessiondb.v1.CompactionService", name: "CommitCompaction", writes: true, lengthy: true}

var rpcUndoCompaction = rpc{service: "sessiondb.v1.CompactionService", name: "UndoCompaction", writes: true}

var rpcListCompactions = rpc{service: "sessiondb.v1.CompactionService", name: "ListCompactions"}

var rpcBuildCompactionSummary = rpc{service: "sessiondb.v1.CompactionService", name: "BuildCompactionSummary", lengthy: true}

var rpcScoreImportance = rpc{service: "sessiondb.v1.CompactionService", name: "ScoreImportance", lengthy: true}

var rpcSummarizeBlock = rpc{service: "sessiondb.v1.CompactionService", name: "SummarizeBlock", lengthy: true}

var rpcBuildContext = rpc{service: "sessiondb.v1.ContextService", name: "BuildContext"}

var rpcLoadHistory = rpc{service: "sessiondb.v1.ContextService", name: "LoadHistory"}

var rpcRecordUsage = rpc{service: "sessiondb.v1.CostService", name: "RecordUsage", writes: true}

var rpcGetCost = rpc{service: "sessiondb.v1.CostService", name: "GetCost"}

var rpcListSpend = rpc{service: "sessiondb.v1.CostService", name: "ListSpend"}

var rpcSetBudget = rpc{service: "sessiondb.v1.CostService", name: "SetBudget", writes: true}

var rpcImportCost = rpc{service: "sessiondb.v1.CostService", name: "ImportCost", writes: true}

var rpcSetCritic = rpc{service: "sessiondb.v1.CriticService", name: "SetCritic", writes: true}

var rpcBeginCriticReview = rpc{service: "sessiondb.v1.CriticService", name: "BeginCriticReview", writes: true}

var rpcRecordCriticVerdict = rpc{service: "sessiondb.v1.CriticService", name: "RecordCriticVerdict", writes: true}

var rpcPushCriticFeedback = rpc{service: "sessiondb.v1.CriticService", name: "PushCriticFeedback", writes: true}

var rpcListPendingCriticFeedback = rpc{service: "sessiondb.v1.CriticService", name: "ListPendingCriticFeedback"}

var rpcTakePendingCriticFeedback = rpc{service: "sessiondb.v1.CriticService", name: "TakePendingCriticFeedback", writes: true}

var rpcAcknowledgeCriticFeedback = rpc{service: "sessiondb.v1.CriticService", name: "AcknowledgeCriticFeedback", writes: true}

var rpcEraseOwner = rpc{service: "sessiondb.v1.ErasureService", name: "EraseOwner", writes: true, lengthy: true}

var rpcEraseNamespace = rpc{service: "sessiondb.v1.ErasureService", name: "EraseNamespace", writes: true, lengthy: true}

var rpcReadEvents = rpc{service: "sessiondb.v1.FeedService", name: "ReadEvents"}

var rpcCreateConsumer = rpc{service: "sessiondb.v1.FeedService", name: "CreateConsumer", writes: true}

var rpcGetConsumer = rpc{service: "sessiondb.v1.FeedService", name: "GetConsumer"}

var rpcListConsumers = rpc{service: "sessiondb.v1.FeedService", name: "ListConsumers"}

var rpcAcknowledgeEvents = rpc{service: "sessiondb.v1.FeedService", name: "AcknowledgeEvents", writes: true}

var rpcDeleteConsumer = rpc{service: "sessiondb.v1.FeedService", name: "DeleteConsumer", writes: true}

var rpcForkFromMessage = rpc{service: "sessiondb.v1.ForkService", name: "ForkFromMessage", writes: true}

var rpcListLineage = rpc{service: "sessiondb.v1.ForkService", name: "ListLineage"}

var rpcListForkTree = rpc{service: "sessiondb.v1.ForkService", name: "ListForkTree"}

var rpcDetectForkPromotionCandidates = rpc{service: "sessiondb.v1.ForkService", name: "DetectForkPromotionCandidates", lengthy: true}

var rpcSetGoal = rpc{service: "sessiondb.v1.GoalService", name: "SetGoal", writes: true}

var rpcClearGoal = rpc{service: "sessiondb.v1.GoalService", name: "ClearGoal", writes: true}

var rpcRecordGoalVerdict = rpc{service: "sessiondb.v1.GoalService", name: "RecordGoalVerdict", writes: true}

var rpcImportSession = rpc{service: "sessiondb.v1.ImportService", name: "ImportSession", writes: true}

var rpcImportSessionParts = rpc{service: "sessiondb.v1.ImportService", name: "ImportSessionParts", writes: true}

var rpcExportSession = rpc{service: "sessiondb.v1.ImportService", name: "ExportSession"}

var rpcAppendItems = rpc{service: "sessiondb.v1.ItemService", name: "AppendItems", writes: true}

var rpcListItems = rpc{service: "sessiondb.v1.ItemService", name: "ListItems"}

var rpcAcquireLease = rpc{service: "sessiondb.v1.LeaseService", name: "AcquireLease", writes: true}

var rpcRenewLease = rpc{service: "sessiondb.v1.LeaseService", name: "RenewLease", writes: true}

var rpcReleaseLease = rpc{service: "sessiondb.v1.LeaseService", name: "ReleaseLease", writes: true}

var rpcCheckLease = rpc{service: "sessiondb.v1.LeaseService", name: "CheckLease"}

var rpcRequestStop = rpc{service: "sessiondb.v1.LeaseService", name: "RequestStop", writes: true}

var rpcListLeases = rpc{service: "sessiondb.v1.LeaseService", name: "ListLeases"}

var rpcLearnFromOutcome = rpc{service: "sessiondb.v1.LessonService", name: "LearnFromOutcome", writes: true}

var rpcLearnConvention = rpc{service: "sessiondb.v1.LessonService", name: "LearnConvention", writes: true}

var rpcRecordFailure = rpc{service: "sessiondb.v1.LessonService", name: "RecordFailure", writes: true}

var rpcListRelevantInsights = rpc{service: "sessiondb.v1.LessonService", name: "ListRelevantInsights"}

var rpcListConventions = rpc{service: "sessiondb.v1.LessonService", name: "ListConventions"}

var rpcListFailureResolutions = rpc{service: "sessiondb.v1.LessonService", name: "ListFailureResolutions"}

var rpcBuildSessionPrimer = rpc{service: "sessiondb.v1.LessonService", name: "BuildSessionPrimer"}

var rpcDecayLessons = rpc{service: "sessiondb.v1.LessonService", name: "DecayLessons", writes: true}

var rpcGetLessonStats = rpc{service: "sessiondb.v1.LessonService", name: "GetLessonStats"}

var rpcListLessonScopes = rpc{service: "sessiondb.v1.LessonService", name: "ListLessonScopes"}

var rpcExportLessons = rpc{service: "sessiondb.v1.LessonService", name: "ExportLessons", lengthy: true}

var rpcImportLessons = rpc{service: "sessiondb.v1.LessonService", name: "ImportLessons", writes: true}

var rpcUpdateLiveState = rpc{service: "sessiondb.v1.LiveService", name: "UpdateLiveState", writes: true}

var rpcGetLiveState = rpc{service: "sessiondb.v1.LiveService", name: "GetLiveState"}

var rpcListLiveStates = rpc{service: "sessiondb.v1.LiveService", name: "ListLiveStates"}

var rpcReadLiveChanges = rpc{service: "sessiondb.v1.LiveService", name: "ReadLiveChanges"}

var rpcSweepLiveStates = rpc{service: "sessiondb.v1.LiveService", name: "SweepLiveStates", writes: true}

var rpcPutRule = rpc{service: "sessiondb.v1.RuleService", name: "PutRule", writes: true}

var rpcDeleteRule = rpc{service: "sessiondb.v1.RuleService", name: "DeleteRule", writes: true}

var rpcListRules = rpc{service: "sessiondb.v1.RuleService", name: "ListRules"}

var rpcRecordSavings = rpc{service: "sessiondb.v1.SavingsService", name: "RecordSavings", writes: true}

var rpcGetSavings = rpc{service: "sessiondb.v1.SavingsService", name: "GetSavings"}

var rpcListSavings = rpc{service: "sessiondb.v1.SavingsService", name: "ListSavings"}

var rpcImportSavings = rpc{service: "sessiondb.v1.SavingsService", name: "ImportSavings", writes: true}

var rpcSearch = rpc{service: "sessiondb.v1.SearchService", name: "Search", lengthy: true}

var rpcSearchMessages = rpc{service: "sessiondb.v1.SearchService", name: "SearchMessages", lengthy: true}

var rpcCreateSession = rpc{service: "sessiondb.v1.SessionService", name: "CreateSession", writes: true}

var rpcGetSession = rpc{service: "sessiondb.v1.SessionService", name: "GetSession"}

var rpcUpdateSession = rpc{service: "sessiondb.v1.SessionService", name: "UpdateSession", writes: true}

var rpcDeleteSession = rpc{service: "sessiondb.v1.SessionService", name: "DeleteSession", writes: true}

var rpcEnsureMain = rpc{service: "sessiondb.v1.SessionService", name: "EnsureMain", writes: true}

var rpcEnsureWorker = rpc{service: "sessiondb.v1.SessionService", name: "EnsureWorker", writes: true}

var rpcGetLatestSession = rpc{service: "sessiondb.v1.SessionService", name: "GetLatestSession"}

var rpcSetWorkDirs = rpc{service: "sessiondb.v1.SessionService", name: "SetWorkDirs", writes: true}

var rpcSetCurrentDir = rpc{service: "sessiondb.v1.SessionService", name: "SetCurrentDir", writes: true}

var rpcListSessions = rpc{service: "sessiondb.v1.SessionService", name: "ListSessions"}

var rpcGetSettings = rpc{service: "sessiondb.v1.SettingsService", name: "GetSettings"}

var rpcUpdateSettings = rpc{service: "sessiondb.v1.SettingsService", name: "UpdateSettings", writes: true}

var rpcSaveSnapshot = rpc{service: "sessiondb.v1.SnapshotService", name: "SaveSnapshot", writes: true}

var rpcGetSnapshot = rpc{service: "sessiondb.v1.SnapshotService", name: "GetSnapshot"}

var rpcListSnapshots = rpc{service: "sessiondb.v1.SnapshotService", name: "ListSnapshots"}

var rpcResumeSession = rpc{service: "sessiondb.v1.SnapshotService", name: "ResumeSession", writes: true}

var rpcBeginStep = rpc{service: "sessiondb.v1.StepService", name: "BeginStep", writes: true}

var rpcFinishStep = rpc{service: "sessiondb.v1.StepService", name: "FinishStep", writes: true}

var rpcResolveStep = rpc{service: "sessiondb.v1.StepService", name: "ResolveStep", writes: true}

var rpcGetStep = rpc{service: "sessiondb.v1.StepService", name: "GetStep"}

var rpcListSteps = rpc{service: "sessiondb.v1.StepService", name: "ListSteps"}

var rpcBatch = rpc{service: "sessiondb.v1.StoreService", name: "Batch", writes: true}

var rpcGetStats = rpc{service: "sessiondb.v1.StoreService", name: "GetStats"}

var rpcMeasureStats = rpc{service: "sessiondb.v1.StoreService", name: "MeasureStats", lengthy: true}

var rpcSetQuota = rpc{service: "sessiondb.v1.StoreService", name: "SetQuota", writes: true, lengthy: true}

var rpcCheck = rpc{service: "sessiondb.v1.StoreService", name: "Check", lengthy: true}

var rpcReclaim = rpc{service: "sessiondb.v1.StoreService", name: "Reclaim", writes: true}

var rpcSaveTasks = rpc{service: "sessiondb.v1.TaskService", name: "SaveTasks", writes: true}

var rpcGetTasks = rpc{service: "sessiondb.v1.TaskService", name: "GetTasks"}

var rpcSetPlan = rpc{service: "sessiondb.v1.TaskService", name: "SetPlan", writes: true}

var rpcClearTasks = rpc{service: "sessiondb.v1.TaskService", name: "ClearTasks", writes: true}

var rpcProposePlan = rpc{service: "sessiondb.v1.TaskService", name: "ProposePlan", writes: true}

var rpcApprovePlan = rpc{service: "sessiondb.v1.TaskService", name: "ApprovePlan", writes: true}

var rpcPausePlan = rpc{service: "sessiondb.v1.TaskService", name: "PausePlan", writes: true}

var rpcResumePlan = rpc{service: "sessiondb.v1.TaskService", name: "ResumePlan", writes: true}

var rpcAbortPlan = rpc{service: "sessiondb.v1.TaskService", name: "AbortPlan", writes: true}

var rpcSetContract = rpc{service: "sessiondb.v1.TaskService", name: "SetContract", writes: true}

var rpcApproveContract = rpc{service: "sessiondb.v1.TaskService", name: "ApproveContract", writes: true}

var rpcAddTask = rpc{service: "sessiondb.v1.TaskService", name: "AddTask", writes: true}

var rpcUpdateTask = rpc{service: "sessiondb.v1.TaskService", name: "UpdateTask", writes: true}

var rpcRemoveTask = rpc{service: "sessiondb.v1.TaskService", name: "RemoveTask", writes: true}

var rpcClaimTask = rpc{service: "sessiondb.v1.TaskService", name: "ClaimTask", writes: true}

var rpcAddEvidence = rpc{service: "sessiondb.v1.TaskService", name: "AddEvidence", writes: true}

var rpcRemoveEvidence = rpc{service: "sessiondb.v1.TaskService", name: "RemoveEvidence", writes: true}

var rpcSetProofState = rpc{service: "sessiondb.v1.TaskService", name: "SetProofState", writes: true}

var rpcMarkStaleEvidence = rpc{service: "sessiondb.v1.TaskService", name: "MarkStaleEvidence", writes: true}

var rpcClaimAutoContinue = rpc{service: "sessiondb.v1.TaskService", name: "ClaimAutoContinue", writes: true}

var rpcFormatTasksForInjection = rpc{service: "sessiondb.v1.TaskService", name: "FormatTasksForInjection"}

var rpcGetArchiveSummary = rpc{service: "sessiondb.v1.TaskService", name: "GetArchiveSummary"}

var rpcListSessionsWithPlans = rpc{service: "sessiondb.v1.TaskService", name: "ListSessionsWithPlans"}

var rpcAddTimelineEvent = rpc{service: "sessiondb.v1.TimelineService", name: "AddTimelineEvent", writes: true}

var rpcAddAction = rpc{service: "sessiondb.v1.TimelineService", name: "AddAction", writes: true}

var rpcAddDecision = rpc{service: "sessiondb.v1.TimelineService", name: "AddDecision", writes: true}

var rpcAddMilestone = rpc{service: "sessiondb.v1.TimelineService", name: "AddMilestone", writes: true}

var rpcAddError = rpc{service: "sessiondb.v1.TimelineService", name: "AddError", writes: true}

var rpcAddFileChange = rpc{service: "sessiondb.v1.TimelineService", name: "AddFileChange", writes: true}

var rpcImportTimeline = rpc{service: "sessiondb.v1.TimelineService", name: "ImportTimeline", writes: true}

var rpcGetTimeline = rpc{service: "sessiondb.v1.TimelineService", name: "GetTimeline"}

var rpcListTimelineEvents = rpc{service: "sessiondb.v1.TimelineService", name: "ListTimelineEvents"}

var rpcRenderTimeline = rpc{service: "sessiondb.v1.TimelineService", name: "RenderTimeline"}

var rpcCreateToken = rpc{service: "sessiondb.v1.TokenService", name: "CreateToken", writes: true}

var rpcListTokens = rpc{service: "sessiondb.v1.TokenService", name: "ListTokens"}

var rpcRevokeToken = rpc{service: "sessiondb.v1.TokenService", name: "RevokeToken", writes: true}

var rpcVerifyToken = rpc{service: "sessiondb.v1.TokenService", name: "VerifyToken"}

var rpcRecordToolCall = rpc{service: "sessiondb.v1.ToolCallService", name: "RecordToolCall", writes: true}

var rpcListToolCalls = rpc{service: "sessiondb.v1.ToolCallService", name: "ListToolCalls"}

var rpcListToolProfiles = rpc{service: "sessiondb.v1.ToolCallService", name: "ListToolProfiles"}

var rpcSplitBudget = rpc{service: "sessiondb.v1.ToolCallService", name: "SplitBudget"}

var rpcDecideDelivery = rpc{service: "sessiondb.v1.TrackerService", name: "DecideDelivery"}

var rpcRecordDelivery = rpc{service: "sessiondb.v1.TrackerService", name: "RecordDelivery", writes: true}

var rpcEstimateConfidence = rpc{service: "sessiondb.v1.TrackerService", name: "EstimateConfidence"}

var rpcTrackFile = rpc{service: "sessiondb.v1.TrackerService", name: "TrackFile", writes: true}

var rpcUpdateTrackedFile = rpc{service: "sessiondb.v1.TrackerService", name: "UpdateTrackedFile", writes: true}

var rpcLookupFile = rpc{service: "sessiondb.v1.TrackerService", name: "LookupFile", writes: true}

var rpcPeekFile = rpc{service: "sessiondb.v1.TrackerService", name: "PeekFile"}

var rpcListTrackedFiles = rpc{service: "sessiondb.v1.TrackerService", name: "ListTrackedFiles"}

var rpcGetTracker = rpc{service: "sessiondb.v1.TrackerService", name: "GetTracker"}

var rpcResizeTracker = rpc{service: "sessiondb.v1.TrackerService", name: "ResizeTracker", writes: true}

var rpcResetTracker = rpc{service: "sessiondb.v1.TrackerService", name: "ResetTracker", writes: true}

var rpcImportTracker = rpc{service: "sessiondb.v1.TrackerService", name: "ImportTracker", writes: true}

var rpcAppendMessages = rpc{service: "sessiondb.v1.TranscriptService", name: "AppendMessages", writes: true}

var rpcListMessages = rpc{service: "sessiondb.v1.TranscriptService", name: "ListMessages"}

var rpcFindMessageIds = rpc{service: "sessiondb.v1.TranscriptService", name: "FindMessageIds"}

var rpcPopMessage = rpc{service: "sessiondb.v1.TranscriptService", name: "PopMessage", writes: true}

var rpcClearMessages = rpc{service: "sessiondb.v1.TranscriptService", name: "ClearMessages", writes: true}

var rpcReplaceMessages = rpc{service: "sessiondb.v1.TranscriptService", name: "ReplaceMessages", writes: true}

var rpcRewriteMessages = rpc{service: "sessiondb.v1.TranscriptService", name: "RewriteMessages", writes: true}

var rpcEstimateTokens = rpc{service: "sessiondb.v1.TranscriptService", name: "EstimateTokens"}

var rpcGetValue = rpc{service: "sessiondb.v1.ValueService", name: "GetValue"}

var rpcListNamedValues = rpc{service: "sessiondb.v1.ValueService", name: "ListNamedValues"}

var rpcPutValue = rpc{service: "sessiondb.v1.ValueService", name: "PutValue", writes: true}

var rpcRenewValue = rpc{service: "sessiondb.v1.ValueService", name: "RenewValue", writes: true}

var rpcDeleteValue = rpc{service: "sessiondb.v1.ValueService", name: "DeleteValue", writes: true}

var rpcListValues = rpc{service: "sessiondb.v1.ValueService", name: "ListValues"}

var rpcDeleteValues = rpc{service: "sessiondb.v1.ValueService", name: "DeleteValues", writes: true}

// Compact compacts with a built-in strategy. If there is nothing to fold it writes nothing.
// The feed gets messages_compacted and snapshot_saved.
// Fails with NOT_FOUND; FAILED_PRECONDITION and the fact tokens_needed if what must stay is over
// max_tokens; ABORTED if anything but an append changed the transcript meanwhile.
func (c *Client) Compact(ctx context.Context, request *pb.CompactRequest) (*pb.CompactResult, error) {
	return call[*pb.CompactResult](ctx, c, rpcCompact, request)
}

// PrepareCompaction chooses a cut as the cut strategy does, and returns what lies before it for you to summarise.
// It holds nothing, and need not be followed by a commit. Fails with NOT_FOUND.
func (c *Client) PrepareCompaction(ctx context.Context, request *pb.PrepareCompactionRequest) (*pb.PreparedCompaction, error) {
	return call[*pb.PreparedCompaction](ctx, c, rpcPrepareCompaction, request)
}

// CommitCompaction replaces the prepared messages with your summary. The feed gets the events of Compact.
// Fails with NOT_FOUND, or ABORTED if anything but an append has changed the transcript since.
func (c *Client) CommitCompaction(ctx context.Context, request *pb.CommitCompactionRequest) (*pb.CompactResult, error) {
	return call[*pb.CompactResult](ctx, c, rpcCommitCompaction, request)
}

// UndoCompaction brings back what the latest compaction folded, and keeps what has been appended since. Call it
// again for the one before. Snapshots stay. The feed gets compaction_undone.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION if there is
// none, or if its summaries have since been popped, cleared or rewritten.
func (c *Client) UndoCompaction(ctx context.Context, request *pb.UndoCompactionRequest) (*pb.UndoCompactionResponse, error) {
	return call[*pb.UndoCompactionResponse](ctx, c, rpcUndoCompaction, request)
}

// ListCompactions lists a session's compactions, newest first, with the messages that each one replaced. They
// include those whose summaries a fork inherited, and those that were made elsewhere and
// imported. One that was undone, or that wrote no message, is left out. Fails with NOT_FOUND.
func (c *Client) ListCompactions(ctx context.Context, request *pb.ListCompactionsRequest) Listing[*pb.Compaction, *pb.ListCompactionsResponse] {
	return list(ctx, c, rpcListCompactions, request, (*pb.ListCompactionsResponse).GetCompactions)
}

// BuildCompactionSummary returns the summary that the cut strategy would write for these messages. Stores nothing.
func (c *Client) BuildCompactionSummary(ctx context.Context, request *pb.BuildCompactionSummaryRequest) (*pb.BuildCompactionSummaryResponse, error) {
	return call[*pb.BuildCompactionSummaryResponse](ctx, c, rpcBuildCompactionSummary, request)
}

// ScoreImportance scores each of these messages as the strategies do. Stores nothing.
func (c *Client) ScoreImportance(ctx context.Context, request *pb.ScoreImportanceRequest) (*pb.ScoreImportanceResponse, error) {
	return call[*pb.ScoreImportanceResponse](ctx, c, rpcScoreImportance, request)
}

// SummarizeBlock finds the key facts, files and tool calls of these messages. Stores nothing.
func (c *Client) SummarizeBlock(ctx context.Context, request *pb.SummarizeBlockRequest) (*pb.CompactedBlock, error) {
	return call[*pb.CompactedBlock](ctx, c, rpcSummarizeBlock, request)
}

// BuildContext returns the system prompt, the anchors, the latest summary, the open tasks, and then the newest
// messages that fit, never costing more than max_tokens.
// A reply comes whole, with the results of its calls, or not at all. A call that has no result
// gets one that says so, which is not stored. A result whose call is gone is left out, and one
// that is too large for the budget is clipped.
// With a format, the first and the latest request that the user typed are always there, the open
// tasks come last, and older messages leave in large steps, so that a provider's cache holds.
// Fails with NOT_FOUND, or FAILED_PRECONDITION and the fact tokens_needed if what must stay does
// not fit: the first four parts or, with a format, the system prompt, anchors and tools.
func (c *Client) BuildContext(ctx context.Context, request *pb.BuildContextRequest) (*pb.Context, error) {
	return call[*pb.Context](ctx, c, rpcBuildContext, request)
}

// LoadHistory returns the newest stored messages that fit a budget, without results whose call was left out.
// The latest summary always comes first, with the system prompt and anchors before it and the
// injections after it. They are not charged to the budget, so the answer can cost more.
// Fails with NOT_FOUND.
func (c *Client) LoadHistory(ctx context.Context, request *pb.LoadHistoryRequest) (*pb.History, error) {
	return call[*pb.History](ctx, c, rpcLoadHistory, request)
}

// RecordUsage counts one call to a model, and returns what is left of the budgets.
// A call_id counts once in a namespace, for the session that reported it first; once that is
// deleted, for the next to report it. Of several reports, the one with the most output tokens
// counts, then the one with the most tokens in all. One with the same tokens can correct the
// cost and add a missing model or phase. A report that changes nothing writes nothing.
// The feed gets usage_recorded, and budget_exceeded for each session that this takes over a limit.
// Fails with NOT_FOUND, or INVALID_ARGUMENT for an amount that is negative or too large.
func (c *Client) RecordUsage(ctx context.Context, request *pb.RecordUsageRequest) (*pb.RecordUsageResponse, error) {
	return call[*pb.RecordUsageResponse](ctx, c, rpcRecordUsage, request)
}

// GetCost returns a session's spend, alone and with its subagents. A fork starts from nothing.
// Fails with NOT_FOUND.
func (c *Client) GetCost(ctx context.Context, request *pb.GetCostRequest) (*pb.Cost, error) {
	return call[*pb.Cost](ctx, c, rpcGetCost, request)
}

// ListSpend lists the spend of the namespace, of one owner, or of one session without its subagents. That
// of the namespace and of an owner includes deleted sessions. Fails with NOT_FOUND.
func (c *Client) ListSpend(ctx context.Context, request *pb.ListSpendRequest) Listing[*pb.Spend, *pb.ListSpendResponse] {
	return list(ctx, c, rpcListSpend, request, (*pb.ListSpendResponse).GetRows)
}

// SetBudget replaces the limits on what a session and its subagents spend. With no limit, clears them.
// A budget never refuses a call: the money has been spent by the time that it is reported.
// The feed gets budget_set, and budget_exceeded if the spend is already over a new limit.
// Fails with NOT_FOUND.
func (c *Client) SetBudget(ctx context.Context, request *pb.SetBudgetRequest) (*pb.Cost, error) {
	return call[*pb.Cost](ctx, c, rpcSetBudget, request)
}

// ImportCost sets a session's own spend from totals that were kept elsewhere. They count under no model,
// on the day that the session was created. The feed gets what RecordUsage gives it.
// Fails with NOT_FOUND, or ALREADY_EXISTS if the session has spend and replace is not set.
func (c *Client) ImportCost(ctx context.Context, request *pb.ImportCostRequest) (*pb.Cost, error) {
	return call[*pb.Cost](ctx, c, rpcImportCost, request)
}

// SetCritic replaces the critic, or clears it if none is given. The feed gets session_updated.
// Clearing the critic empties its queue; disabling it does not.
// A pending_feedback that is new is added to the queue, with its trigger, round and time.
// Blanking it removes nothing. Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
func (c *Client) SetCritic(ctx context.Context, request *pb.SetCriticRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcSetCritic, request)
}

// BeginCriticReview says whether the agent's turn needs a review and, if so, marks the critic as reviewing.
// While the plan is proposed or completed it is the plan that is reviewed, until it is accepted or
// has been rejected max_iterations times. Otherwise each distinct reply is reviewed once.
// A review that has no verdict after ttl_seconds is offered again.
// With no enabled critic it writes nothing. Fails with NOT_FOUND.
func (c *Client) BeginCriticReview(ctx context.Context, request *pb.BeginCriticReviewRequest) (*pb.CriticReview, error) {
	return call[*pb.CriticReview](ctx, c, rpcBeginCriticReview, request)
}

// RecordCriticVerdict ends a review. Acceptance satisfies the critic; rejection queues the feedback for the agent.
// A verdict is dropped if the critic is no longer enabled, has since begun on another plan, or
// if the review has a lease that has been lost.
// Fails with NOT_FOUND, INVALID_ARGUMENT for a rejection without feedback, RESOURCE_EXHAUSTED if
// the queue is full.
func (c *Client) RecordCriticVerdict(ctx context.Context, request *pb.RecordCriticVerdictRequest) (*pb.RecordCriticVerdictResponse, error) {
	return call[*pb.RecordCriticVerdictResponse](ctx, c, rpcRecordCriticVerdict, request)
}

// PushCriticFeedback adds feedback to the end of the queue. The feed gets feedback_pushed.
// Fails with NOT_FOUND, INVALID_ARGUMENT for blank text, FAILED_PRECONDITION if the session has
// no critic, RESOURCE_EXHAUSTED if 64 entries are waiting.
func (c *Client) PushCriticFeedback(ctx context.Context, request *pb.PushCriticFeedbackRequest) (*pb.PendingCriticFeedback, error) {
	return call[*pb.PendingCriticFeedback](ctx, c, rpcPushCriticFeedback, request)
}

// ListPendingCriticFeedback lists the feedback that is waiting, oldest first, and leaves it in the queue. Feedback that
// was taken with ttl_seconds is waiting until it is acknowledged.
// Fails with NOT_FOUND.
func (c *Client) ListPendingCriticFeedback(ctx context.Context, request *pb.ListPendingCriticFeedbackRequest) Listing[*pb.PendingCriticFeedback, *pb.ListPendingCriticFeedbackResponse] {
	return list(ctx, c, rpcListPendingCriticFeedback, request, (*pb.ListPendingCriticFeedbackResponse).GetEntries)
}

// TakePendingCriticFeedback removes and returns the oldest feedback. No two takers get the same entry.
// The feed gets feedback_taken. With nothing waiting, it returns an empty value and writes nothing.
// With ttl_seconds the entry stays in the queue under a lease, and other takers pass over it until
// that expires. Fails with NOT_FOUND, also if the session is deleted during the wait.
func (c *Client) TakePendingCriticFeedback(ctx context.Context, request *pb.TakePendingCriticFeedbackRequest) (*pb.PendingCriticFeedback, error) {
	return call[*pb.PendingCriticFeedback](ctx, c, rpcTakePendingCriticFeedback, request)
}

// AcknowledgeCriticFeedback removes and returns feedback that was taken with ttl_seconds. In a Batch with the append that
// delivers it, it is delivered exactly once. The feed gets feedback_acknowledged.
// Fails with NOT_FOUND, or ABORTED if the entry has since been acknowledged or taken again.
func (c *Client) AcknowledgeCriticFeedback(ctx context.Context, request *pb.AcknowledgeCriticFeedbackRequest) (*pb.PendingCriticFeedback, error) {
	return call[*pb.PendingCriticFeedback](ctx, c, rpcAcknowledgeCriticFeedback, request)
}

// EraseOwner deletes an owner's sessions with all that they hold and the sessions that they spawned, the
// owner's values, and the lessons in the scope `owner:<owner>`. The owner's spend stays in the
// namespace's totals, under no name. The feed gets session_deleted for each session, and its
// earlier events about the owner, or about any deleted session, lose their text.
// A spawned session that has another owner stays, and loses its spawned_by.
// An unknown owner succeeds. Fails with INVALID_ARGUMENT for a blank one.
func (c *Client) EraseOwner(ctx context.Context, request *pb.EraseOwnerRequest) (*pb.EraseOwnerResponse, error) {
	return call[*pb.EraseOwnerResponse](ctx, c, rpcEraseOwner, request)
}

// EraseNamespace deletes everything in the namespace: sessions, values, lessons, spend, settings, rules, leases,
// consumers and the feed. Tokens and the quota stay. Revisions go on rising.
// Fails with INVALID_ARGUMENT if `name` is not the namespace of the connection.
func (c *Client) EraseNamespace(ctx context.Context, request *pb.EraseNamespaceRequest) (*pb.EraseNamespaceResponse, error) {
	return call[*pb.EraseNamespaceResponse](ctx, c, rpcEraseNamespace, request)
}

// ReadEvents returns the next page of events, waiting for one if asked. Pass its cursor to the next call.
// Fails with OUT_OF_RANGE if events after the cursor have been trimmed.
func (c *Client) ReadEvents(ctx context.Context, request *pb.ReadEventsRequest) (*pb.EventPage, error) {
	return call[*pb.EventPage](ctx, c, rpcReadEvents, request)
}

// CreateConsumer creates a named cursor that the store keeps. Fails with ALREADY_EXISTS for a used name.
func (c *Client) CreateConsumer(ctx context.Context, request *pb.CreateConsumerRequest) (*pb.Consumer, error) {
	return call[*pb.Consumer](ctx, c, rpcCreateConsumer, request)
}

// GetConsumer returns a consumer. Fails with NOT_FOUND.
func (c *Client) GetConsumer(ctx context.Context, request *pb.GetConsumerRequest) (*pb.Consumer, error) {
	return call[*pb.Consumer](ctx, c, rpcGetConsumer, request)
}

// ListConsumers lists consumers by name.
func (c *Client) ListConsumers(ctx context.Context, request *pb.ListConsumersRequest) Listing[*pb.Consumer, *pb.ListConsumersResponse] {
	return list(ctx, c, rpcListConsumers, request, (*pb.ListConsumersResponse).GetConsumers)
}

// AcknowledgeEvents moves a consumer's cursor forward, if it is still where you last saw it.
// In one Batch with your own writes, those writes happen exactly once for each event.
// Fails with NOT_FOUND, or ABORTED if the consumer is not at expected_cursor.
func (c *Client) AcknowledgeEvents(ctx context.Context, request *pb.AcknowledgeEventsRequest) (*pb.Consumer, error) {
	return call[*pb.Consumer](ctx, c, rpcAcknowledgeEvents, request)
}

// DeleteConsumer deletes a consumer, so that trimming no longer waits for it. An unknown name succeeds.
func (c *Client) DeleteConsumer(ctx context.Context, request *pb.DeleteConsumerRequest) (*pb.DeleteConsumerResponse, error) {
	return call[*pb.DeleteConsumerResponse](ctx, c, rpcDeleteConsumer, request)
}

// ForkFromMessage creates a session that starts with the parent's live view, up to and including a message. If
// that message has left the live view, the fork starts with the parent's log up to it instead.
// The messages are shared, not copied, but later changes to either session do not affect the
// other.
// The fork takes the parent's owner, labels, project, prompt override, compaction mode, tool
// config, style, work dirs, current tasks and anchors, and the settings of an enabled critic.
// It takes no values. If the parent's framework keeps its state in those, the answer has a warning.
// The feed gets session_created, and tasks_saved if there were tasks to copy.
// Fails with NOT_FOUND for an unknown session or message, ALREADY_EXISTS for a used
// new_session_id.
func (c *Client) ForkFromMessage(ctx context.Context, request *pb.ForkFromMessageRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcForkFromMessage, request)
}

// ListLineage lists a session, then its parent, and so on up to the root. The list stops early at an ancestor
// that has been deleted. Fails with NOT_FOUND.
func (c *Client) ListLineage(ctx context.Context, request *pb.ListLineageRequest) Listing[*pb.Session, *pb.ListLineageResponse] {
	return list(ctx, c, rpcListLineage, request, (*pb.ListLineageResponse).GetSessions)
}

// ListForkTree lists every session that has the same root as this one, hidden or not, in order of creation.
// So a parent comes before its forks, unless it has been deleted. Fails with NOT_FOUND.
func (c *Client) ListForkTree(ctx context.Context, request *pb.ListForkTreeRequest) Listing[*pb.Session, *pb.ListForkTreeResponse] {
	return list(ctx, c, rpcListForkTree, request, (*pb.ListForkTreeResponse).GetSessions)
}

// DetectForkPromotionCandidates finds remarks made after the fork that may be worth keeping as memory: preferences, decisions
// and procedures, by English and Korean key words. It reads the log, so compaction hides none.
// A session that is not a fork has none. Fails with NOT_FOUND.
func (c *Client) DetectForkPromotionCandidates(ctx context.Context, request *pb.DetectForkPromotionCandidatesRequest) (*pb.DetectForkPromotionCandidatesResponse, error) {
	return call[*pb.DetectForkPromotionCandidatesResponse](ctx, c, rpcDetectForkPromotionCandidates, request)
}

// SetGoal replaces the goal, or clears it if none is given or its description is blank.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, or FAILED_PRECONDITION unless the
// session is the main one, is an ordinary chat, or was imported with a goal.
func (c *Client) SetGoal(ctx context.Context, request *pb.SetGoalRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcSetGoal, request)
}

// ClearGoal clears the goal of a session of any kind. With no goal it writes nothing.
// Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
func (c *Client) ClearGoal(ctx context.Context, request *pb.ClearGoalRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcClearGoal, request)
}

// RecordGoalVerdict records whether the last turn met the goal, and says whether the agent should take another
// turn.
// If the goal was met, it becomes satisfied. If not, one of its max_auto_continues is used up;
// when none is left, it becomes exhausted.
// If no goal is active it writes nothing. Fails with NOT_FOUND.
func (c *Client) RecordGoalVerdict(ctx context.Context, request *pb.RecordGoalVerdictRequest) (*pb.RecordGoalVerdictResponse, error) {
	return call[*pb.RecordGoalVerdictResponse](ctx, c, rpcRecordGoalVerdict, request)
}

// ImportSession creates a session with its messages, tasks and feedback in one transaction, keeping their ids
// and times. Fields are normalised as the usual RPCs would, but three checks are waived: a
// session of any kind may have a goal, its parent and root need not exist, and verdicts on
// evidence need no independent verifier.
// If the namespace already has a main session, or the project a worker, an imported second one
// becomes an ordinary session.
// The feed gets session_created, and the events of the messages, tasks and feedback.
// Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by.
func (c *Client) ImportSession(ctx context.Context, request *pb.ImportSessionRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcImportSession, request)
}

// ImportSessionParts adds messages, snapshots, values, tool calls and spend from another store to an existing
// session, all or none. They keep their sequence numbers and times, and the session's updated_at
// does not change. The feed gets one messages_appended for all the messages and live_ranges, and
// for each other item the event that its own RPC gives.
// Fails with NOT_FOUND, RESOURCE_EXHAUSTED for too many items, INVALID_ARGUMENT for a seq or
// message id in use, or FAILED_PRECONDITION if it brings messages to a session that
// ForkFromMessage made or that has been rewritten.
func (c *Client) ImportSessionParts(ctx context.Context, request *pb.ImportSessionPartsRequest) (*pb.ImportSessionPartsResponse, error) {
	return call[*pb.ImportSessionPartsResponse](ctx, c, rpcImportSessionParts, request)
}

// ExportSession returns a session's record, tasks and waiting feedback as of one moment, in the form that
// ImportSession takes. Read its messages and other parts with the list RPCs. Fails with
// NOT_FOUND.
func (c *Client) ExportSession(ctx context.Context, request *pb.ExportSessionRequest) (*pb.ExportSessionResponse, error) {
	return call[*pb.ExportSessionResponse](ctx, c, rpcExportSession, request)
}

// AppendItems adds items to the end of a session, and counts the usage that they report, all or none.
// A whole response stands for the items of its first choice. The feed gets messages_appended.
// An item whose id the session holds takes the place of the earlier version, which the log keeps,
// and the feed gets messages_replaced. If the two are equal, nothing is stored.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT, naming the
// item and the cause, if one is not of the format.
func (c *Client) AppendItems(ctx context.Context, request *pb.AppendItemsRequest) (*pb.AppendItemsResponse, error) {
	return call[*pb.AppendItemsResponse](ctx, c, rpcAppendItems, request)
}

// ListItems lists a transcript as items, oldest first. Those that were stored in this format come back
// exactly. Other messages are translated: their text, calls, results and media carry over.
// Nothing is repaired, so for a request to a model, call BuildContext with a format.
// Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
func (c *Client) ListItems(ctx context.Context, request *pb.ListItemsRequest) Listing[string, *pb.ListItemsResponse] {
	return list(ctx, c, rpcListItems, request, (*pb.ListItemsResponse).GetItems)
}

// AcquireLease takes the lease of this name if it is free or has expired. The feed gets lease_changed.
// Fails with NOT_FOUND for an unknown session, or ABORTED and the reason LEASE_HELD while anyone
// holds it, even a holder of the same name.
func (c *Client) AcquireLease(ctx context.Context, request *pb.AcquireLeaseRequest) (*pb.Lease, error) {
	return call[*pb.Lease](ctx, c, rpcAcquireLease, request)
}

// RenewLease restarts the time to live of a lease of any kind. Its id and token stay, and the feed gets
// nothing. Fails with ABORTED if the lease has been lost.
func (c *Client) RenewLease(ctx context.Context, request *pb.RenewLeaseRequest) (*pb.Lease, error) {
	return call[*pb.Lease](ctx, c, rpcRenewLease, request)
}

// ReleaseLease gives up a lease of any kind: a claimed task, feedback or a review is offered again at once, and
// a running step becomes unknown. The feed gets lease_changed. Releasing a lost lease succeeds,
// and changes nothing.
func (c *Client) ReleaseLease(ctx context.Context, request *pb.ReleaseLeaseRequest) (*pb.ReleaseLeaseResponse, error) {
	return call[*pb.ReleaseLeaseResponse](ctx, c, rpcReleaseLease, request)
}

// CheckLease returns a lease as it stands. With wait_seconds, it waits until someone asks its holder to stop.
// Fails with ABORTED if the lease has been lost, also during the wait.
func (c *Client) CheckLease(ctx context.Context, request *pb.CheckLeaseRequest) (*pb.Lease, error) {
	return call[*pb.Lease](ctx, c, rpcCheckLease, request)
}

// RequestStop asks the holder of a lease to stop. The holder keeps the lease, and so can tidy up first.
// The feed gets lease_changed. It succeeds if nobody holds the lease.
// Fails with NOT_FOUND for an unknown session.
func (c *Client) RequestStop(ctx context.Context, request *pb.RequestStopRequest) (*pb.RequestStopResponse, error) {
	return call[*pb.RequestStopResponse](ctx, c, rpcRequestStop, request)
}

// ListLeases lists the leases of a session, or else the namespace's own, by kind and name. Those that have
// expired and not been taken over are included. Fails with NOT_FOUND for an unknown session.
func (c *Client) ListLeases(ctx context.Context, request *pb.ListLeasesRequest) Listing[*pb.Lease, *pb.ListLeasesResponse] {
	return list(ctx, c, rpcListLeases, request, (*pb.ListLeasesResponse).GetLeases)
}

// LearnFromOutcome learns from how a task went. A success adds an insight, or reinforces the one that has the same
// task and approach, apart from case, punctuation and articles. A failure is counted as by
// RecordFailure.
// The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank task, tool or file.
func (c *Client) LearnFromOutcome(ctx context.Context, request *pb.LearnFromOutcomeRequest) (*pb.LearnFromOutcomeResponse, error) {
	return call[*pb.LearnFromOutcomeResponse](ctx, c, rpcLearnFromOutcome, request)
}

// LearnConvention adds a convention, or reinforces the one with the same rule and gives it the new examples.
// The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank rule.
func (c *Client) LearnConvention(ctx context.Context, request *pb.LearnConventionRequest) (*pb.Convention, error) {
	return call[*pb.Convention](ctx, c, rpcLearnConvention, request)
}

// RecordFailure adds a failure, or counts another occurrence of the one with the same pattern.
// The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a blank pattern.
func (c *Client) RecordFailure(ctx context.Context, request *pb.RecordFailureRequest) (*pb.FailurePattern, error) {
	return call[*pb.FailurePattern](ctx, c, rpcRecordFailure, request)
}

// ListRelevantInsights lists the insights that share a word with a task and score over 0.1: best first, then oldest.
// Reading an insight does not count as using it.
func (c *Client) ListRelevantInsights(ctx context.Context, request *pb.ListRelevantInsightsRequest) Listing[*pb.RelevantInsight, *pb.ListRelevantInsightsResponse] {
	return list(ctx, c, rpcListRelevantInsights, request, (*pb.ListRelevantInsightsResponse).GetInsights)
}

// ListConventions lists every convention, oldest first.
func (c *Client) ListConventions(ctx context.Context, request *pb.ListConventionsRequest) Listing[*pb.Convention, *pb.ListConventionsResponse] {
	return list(ctx, c, rpcListConventions, request, (*pb.ListConventionsResponse).GetConventions)
}

// ListFailureResolutions lists the failures, resolved or not, whose pattern or context has more than a fifth of an
// error's words: most occurrences first, then oldest.
func (c *Client) ListFailureResolutions(ctx context.Context, request *pb.ListFailureResolutionsRequest) Listing[*pb.FailurePattern, *pb.ListFailureResolutionsResponse] {
	return list(ctx, c, rpcListFailureResolutions, request, (*pb.ListFailureResolutionsResponse).GetFailurePatterns)
}

// BuildSessionPrimer returns Markdown to start a session with: the five best insights for a task, every convention
// and every failure that has a resolution.
// With max_tokens it returns as many lessons as fit, ranked by the rare words that they share with
// the task. That fails with FAILED_PRECONDITION if not even the heading fits.
func (c *Client) BuildSessionPrimer(ctx context.Context, request *pb.BuildSessionPrimerRequest) (*pb.SessionPrimer, error) {
	return call[*pb.SessionPrimer](ctx, c, rpcBuildSessionPrimer, request)
}

// DecayLessons multiplies the confidence of insights and conventions, down to 0.01. It deletes nothing.
// The feed gets lessons_changed. Fails with INVALID_ARGUMENT for a factor outside 0 to 1.
func (c *Client) DecayLessons(ctx context.Context, request *pb.DecayLessonsRequest) (*pb.LessonStats, error) {
	return call[*pb.LessonStats](ctx, c, rpcDecayLessons, request)
}

// GetLessonStats returns a scope's counts. They are all 0 for a scope that was never written.
func (c *Client) GetLessonStats(ctx context.Context, request *pb.GetLessonStatsRequest) (*pb.LessonStats, error) {
	return call[*pb.LessonStats](ctx, c, rpcGetLessonStats, request)
}

// ListLessonScopes lists the scopes that hold lessons, by name.
func (c *Client) ListLessonScopes(ctx context.Context, request *pb.ListLessonScopesRequest) Listing[*pb.LessonStats, *pb.ListLessonScopesResponse] {
	return list(ctx, c, rpcListLessonScopes, request, (*pb.ListLessonScopesResponse).GetScopes)
}

// ExportLessons returns all of a scope as it is at one moment. A large scope can pass the 4 MiB that a stock
// gRPC client accepts.
func (c *Client) ExportLessons(ctx context.Context, request *pb.ExportLessonsRequest) (*pb.Lessons, error) {
	return call[*pb.Lessons](ctx, c, rpcExportLessons, request)
}

// ImportLessons fills a scope, whole or not at all. Ids are kept; a blank one, or one that
// repeats within its list, is replaced. The feed gets lessons_changed.
// Fails with ALREADY_EXISTS if the scope has lessons and replace is not set, or INVALID_ARGUMENT
// for a negative count or a confidence outside 0 to 1.
func (c *Client) ImportLessons(ctx context.Context, request *pb.ImportLessonsRequest) (*pb.LessonStats, error) {
	return call[*pb.LessonStats](ctx, c, rpcImportLessons, request)
}

// UpdateLiveState reports what a session's agent is doing. Only the fields that you set change, so a report with
// none is a heartbeat. If the session does not exist, it is created. If it had ended, it becomes
// active again, unless the report sets terminal. Neither the session's revision nor the
// transcript's changes.
// The feed gets one live_state_changed for each lifecycle transition, and at least one.
// Fails with ALREADY_EXISTS if the session is monitored under another source, INVALID_ARGUMENT
// for a count that is negative or overflows.
func (c *Client) UpdateLiveState(ctx context.Context, request *pb.UpdateLiveStateRequest) (*pb.LiveState, error) {
	return call[*pb.LiveState](ctx, c, rpcUpdateLiveState, request)
}

// GetLiveState returns a session's live state. One that has been silent past the stale threshold is given as
// terminal and stale, whether or not a sweep has run.
// Fails with NOT_FOUND if the session has never been reported, or has been removed.
func (c *Client) GetLiveState(ctx context.Context, request *pb.GetLiveStateRequest) (*pb.LiveState, error) {
	return call[*pb.LiveState](ctx, c, rpcGetLiveState, request)
}

// ListLiveStates lists live states by source, then id, each as GetLiveState gives it. A session that has ended
// is listed until a sweep removes it.
// Fails with PERMISSION_DENIED for a filter on a field that the server redacts.
func (c *Client) ListLiveStates(ctx context.Context, request *pb.ListLiveStatesRequest) Listing[*pb.LiveState, *pb.ListLiveStatesResponse] {
	return list(ctx, c, rpcListLiveStates, request, (*pb.ListLiveStatesResponse).GetStates)
}

// WatchLiveStates streams a snapshot of the live list, then each change to it, with no gap or repeat.
// The first response comes at once, and a quiet stream still sends its cursor now and then.
// Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
func (c *Client) WatchLiveStates(ctx context.Context, request *pb.WatchLiveStatesRequest) (*Stream[*pb.LiveChanges], error) {
	return follow[*pb.LiveChanges](ctx, c, rpcReadLiveChanges, request, &pb.ReadLiveChangesRequest{})
}

// ReadLiveChanges returns the next page of what WatchLiveStates streams, waiting for a change if asked. Pass its
// cursor to the next call.
// Fails with OUT_OF_RANGE if the cursor is older than the feed: start again without it.
func (c *Client) ReadLiveChanges(ctx context.Context, request *pb.ReadLiveChangesRequest) (*pb.LiveChanges, error) {
	return call[*pb.LiveChanges](ctx, c, rpcReadLiveChanges, request)
}

// SweepLiveStates ends the sessions that have been silent past the stale threshold, then takes off the live list
// those that ended longer ago than the retention. One call handles a limited number, oldest
// first. The feed gets live_state_changed for each. A server calls this on a timer.
// Removal from the list deletes nothing: a later update continues from the last state.
func (c *Client) SweepLiveStates(ctx context.Context, request *pb.SweepLiveStatesRequest) (*pb.SweepLiveStatesResponse, error) {
	return call[*pb.SweepLiveStatesResponse](ctx, c, rpcSweepLiveStates, request)
}

// PutRule sets the rule of this name, replacing any. What is already stored is not checked against it.
// The feed gets rules_changed. Fails with INVALID_ARGUMENT if the expression does not compile for
// each kind or gives no bool, or FAILED_PRECONDITION without the extra `rules`.
func (c *Client) PutRule(ctx context.Context, request *pb.PutRuleRequest) (*pb.Rule, error) {
	return call[*pb.Rule](ctx, c, rpcPutRule, request)
}

// DeleteRule removes a rule. An unknown name succeeds. The feed gets rules_changed.
// No rule can refuse this, and it does not need the extra.
func (c *Client) DeleteRule(ctx context.Context, request *pb.DeleteRuleRequest) (*pb.DeleteRuleResponse, error) {
	return call[*pb.DeleteRuleResponse](ctx, c, rpcDeleteRule, request)
}

// ListRules lists the rules by name, which is the order that they are checked in.
func (c *Client) ListRules(ctx context.Context, request *pb.ListRulesRequest) Listing[*pb.Rule, *pb.ListRulesResponse] {
	return list(ctx, c, rpcListRules, request, (*pb.ListRulesResponse).GetRules)
}

// RecordSavings counts one answer of a tool. If the tool has no full answer to compare with, leave out both
// amounts. The feed gets savings_recorded.
// Fails with NOT_FOUND, INVALID_ARGUMENT for a blank tool_name or a negative amount, or
// RESOURCE_EXHAUSTED if the ledger has no room for another tool.
func (c *Client) RecordSavings(ctx context.Context, request *pb.RecordSavingsRequest) (*pb.Savings, error) {
	return call[*pb.Savings](ctx, c, rpcRecordSavings, request)
}

// GetSavings returns a session's ledger, which is empty until something is recorded. Fails with NOT_FOUND.
func (c *Client) GetSavings(ctx context.Context, request *pb.GetSavingsRequest) (*pb.Savings, error) {
	return call[*pb.Savings](ctx, c, rpcGetSavings, request)
}

// ListSavings lists the ledgers that have been written to, most tokens saved first.
func (c *Client) ListSavings(ctx context.Context, request *pb.ListSavingsRequest) Listing[*pb.Savings, *pb.ListSavingsResponse] {
	return list(ctx, c, rpcListSavings, request, (*pb.ListSavingsResponse).GetLedgers)
}

// ImportSavings sets a session's ledger to one that was kept elsewhere. The feed gets savings_recorded.
// Fails with NOT_FOUND, or ALREADY_EXISTS if the session has a ledger and replace is not set.
func (c *Client) ImportSavings(ctx context.Context, request *pb.ImportSavingsRequest) (*pb.Savings, error) {
	return call[*pb.Savings](ctx, c, rpcImportSavings, request)
}

// Search lists the messages and titles that have any of the query's words, best first. It reads content,
// tool calls and thinking in the log, so it also finds what was popped, cleared or compacted.
// It sees every write that was acknowledged before it, and never shows deleted text.
// A message that forks share is listed once, under the oldest session that passes the filters.
// While the index is being built, pages are empty and have `indexing` and a next_page_token.
// A page holds 20 hits by default. No query is a syntax error: one with no words finds nothing.
// Fails with NOT_FOUND for an unknown session_id.
func (c *Client) Search(ctx context.Context, request *pb.SearchRequest) Listing[*pb.RankedHit, *pb.SearchResponse] {
	return list(ctx, c, rpcSearch, request, (*pb.SearchResponse).GetHits)
}

// SearchMessages lists the messages whose content or tool-call arguments contain some text, ignoring case and
// terminal colour codes. It reads the log, so it also finds what was popped, cleared or compacted.
// Sessions come most recently created first, and the messages of each oldest first.
// Among all sessions, a message that forks share is listed once, under the oldest that has it.
// A page reads a bounded amount, so it may be empty and still have a next_page_token.
// Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank query.
func (c *Client) SearchMessages(ctx context.Context, request *pb.SearchMessagesRequest) Listing[*pb.SearchHit, *pb.SearchMessagesResponse] {
	return list(ctx, c, rpcSearchMessages, request, (*pb.SearchMessagesResponse).GetHits)
}

// CreateSession creates an empty session. The feed gets session_created.
// Fails with ALREADY_EXISTS for a used id, NOT_FOUND for an unknown spawned_by,
// INVALID_ARGUMENT for the kind `main`.
func (c *Client) CreateSession(ctx context.Context, request *pb.CreateSessionRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcCreateSession, request)
}

// GetSession returns a session, hidden or not. Fails with NOT_FOUND.
func (c *Client) GetSession(ctx context.Context, request *pb.GetSessionRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcGetSession, request)
}

// UpdateSession changes the named fields and no others. The feed gets session_updated.
// An update that leaves every field as it was writes nothing.
// Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
func (c *Client) UpdateSession(ctx context.Context, request *pb.UpdateSessionRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcUpdateSession, request)
}

// DeleteSession deletes a session with all that it holds, and the sessions that it spawned. Its forks survive.
// The feed gets session_deleted for each. An unknown id succeeds and deletes nothing.
// Fails with ABORTED for a stale expected_revision.
func (c *Client) DeleteSession(ctx context.Context, request *pb.DeleteSessionRequest) (*pb.DeleteSessionResponse, error) {
	return call[*pb.DeleteSessionResponse](ctx, c, rpcDeleteSession, request)
}

// EnsureMain returns the one session of kind `main`, whatever its title, and unhides it.
// If there is none it is created, with the title `main`.
func (c *Client) EnsureMain(ctx context.Context, request *pb.EnsureMainRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcEnsureMain, request)
}

// EnsureWorker returns the project's one session of kind `worker`, whatever its title, and hides it.
// If there is none it is created, with the title `worker:<project_id>` and the settings of the
// main session's critic.
func (c *Client) EnsureWorker(ctx context.Context, request *pb.EnsureWorkerRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcEnsureWorker, request)
}

// GetLatestSession returns the most recently updated session that is not archived. Fails with NOT_FOUND.
func (c *Client) GetLatestSession(ctx context.Context, request *pb.GetLatestSessionRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcGetLatestSession, request)
}

// SetWorkDirs replaces the work dirs with the artifact dir and these, cleaned as text and without repeats.
// The feed gets session_updated.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a path that
// is not absolute.
func (c *Client) SetWorkDirs(ctx context.Context, request *pb.SetWorkDirsRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcSetWorkDirs, request)
}

// SetCurrentDir chooses one of the work dirs. The feed gets session_updated.
// Fails as SetWorkDirs does, or with FAILED_PRECONDITION for any other path, even one inside them.
func (c *Client) SetCurrentDir(ctx context.Context, request *pb.SetCurrentDirRequest) (*pb.Session, error) {
	return call[*pb.Session](ctx, c, rpcSetCurrentDir, request)
}

// ListSessions lists the sessions that match every filter, by default most recently updated first.
// Ties go to the newer session, then the lower id. A session that is updated while you page
// moves to the front, so later pages do not show it.
func (c *Client) ListSessions(ctx context.Context, request *pb.ListSessionsRequest) Listing[*pb.Session, *pb.ListSessionsResponse] {
	return list(ctx, c, rpcListSessions, request, (*pb.ListSessionsResponse).GetSessions)
}

// GetSettings returns the settings.
func (c *Client) GetSettings(ctx context.Context, request *pb.GetSettingsRequest) (*pb.Settings, error) {
	return call[*pb.Settings](ctx, c, rpcGetSettings, request)
}

// UpdateSettings changes the named settings and no others. Clearing one restores its default.
// The feed gets settings_updated, unless nothing changed.
// Fails with INVALID_ARGUMENT for a negative time, or a sweep interval of 0, and with
// FAILED_PRECONDITION for a change to a retention that is locked.
func (c *Client) UpdateSettings(ctx context.Context, request *pb.UpdateSettingsRequest) (*pb.Settings, error) {
	return call[*pb.Settings](ctx, c, rpcUpdateSettings, request)
}

// SaveSnapshot saves a new snapshot of the session. It has all the anchors of the previous snapshot, followed
// by the new ones.
// The feed gets snapshot_saved. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank anchor.
func (c *Client) SaveSnapshot(ctx context.Context, request *pb.SaveSnapshotRequest) (*pb.ContextSnapshot, error) {
	return call[*pb.ContextSnapshot](ctx, c, rpcSaveSnapshot, request)
}

// GetSnapshot returns a snapshot, by default the latest. Fails with NOT_FOUND.
func (c *Client) GetSnapshot(ctx context.Context, request *pb.GetSnapshotRequest) (*pb.ContextSnapshot, error) {
	return call[*pb.ContextSnapshot](ctx, c, rpcGetSnapshot, request)
}

// ListSnapshots lists a session's snapshots, newest first. Fails with NOT_FOUND.
func (c *Client) ListSnapshots(ctx context.Context, request *pb.ListSnapshotsRequest) Listing[*pb.ContextSnapshot, *pb.ListSnapshotsResponse] {
	return list(ctx, c, rpcListSnapshots, request, (*pb.ListSnapshotsResponse).GetSnapshots)
}

// ResumeSession creates a session that starts from a snapshot. It inherits the same settings and tasks as a
// fork. Its snapshot number 1 is a copy of that snapshot, and its only message is the snapshot's
// summary.
// Fails with NOT_FOUND for an unknown session or snapshot, ALREADY_EXISTS for a used
// new_session_id.
func (c *Client) ResumeSession(ctx context.Context, request *pb.ResumeSessionRequest) (*pb.ResumeSessionResponse, error) {
	return call[*pb.ResumeSessionResponse](ctx, c, rpcResumeSession, request)
}

// BeginStep says whether to run the tool now and, if so, marks the step as running under a lease.
// should_run is true for a step that has not begun and needs no approval, and for an unknown one
// that was declared idempotent. A repeated request_id repeats should_run too, so give each attempt
// a new one. Fails with INVALID_ARGUMENT if the id was used with another name or other arguments.
func (c *Client) BeginStep(ctx context.Context, request *pb.BeginStepRequest) (*pb.Step, error) {
	return call[*pb.Step](ctx, c, rpcBeginStep, request)
}

// FinishStep stores the result of a step, and ends the lease that BeginStep made for it. In a Batch, the
// result commits with its message and its cost.
// Fails with ABORTED if the step has since been finished, resolved or begun again, or its lease has
// been lost; FAILED_PRECONDITION if it has not begun.
func (c *Client) FinishStep(ctx context.Context, request *pb.FinishStepRequest) (*pb.Step, error) {
	return call[*pb.Step](ctx, c, rpcFinishStep, request)
}

// ResolveStep decides about a step that is unknown or awaits approval. A late FinishStep is then refused.
// Fails with FAILED_PRECONDITION if the resolution does not fit the step's status, or ABORTED for a
// stale expected_revision.
func (c *Client) ResolveStep(ctx context.Context, request *pb.ResolveStepRequest) (*pb.Step, error) {
	return call[*pb.Step](ctx, c, rpcResolveStep, request)
}

// GetStep returns a step. One that was never recorded has the status not_begun.
func (c *Client) GetStep(ctx context.Context, request *pb.GetStepRequest) (*pb.Step, error) {
	return call[*pb.Step](ctx, c, rpcGetStep, request)
}

// ListSteps lists a session's steps by id.
func (c *Client) ListSteps(ctx context.Context, request *pb.ListStepsRequest) Listing[*pb.Step, *pb.ListStepsResponse] {
	return list(ctx, c, rpcListSteps, request, (*pb.ListStepsResponse).GetSteps)
}

// GetStats returns counts that are kept as writes happen, so it costs the same on a store of any size.
// For size_bytes, call MeasureStats: here it is unset until the namespace is given a quota.
func (c *Client) GetStats(ctx context.Context, request *pb.GetStatsRequest) (*pb.Stats, error) {
	return call[*pb.Stats](ctx, c, rpcGetStats, request)
}

// MeasureStats as GetStats, but always with size_bytes. In a namespace that has never been given a quota,
// that means reading every row.
func (c *Client) MeasureStats(ctx context.Context, request *pb.MeasureStatsRequest) (*pb.Stats, error) {
	return call[*pb.Stats](ctx, c, rpcMeasureStats, request)
}

// SetQuota caps the namespace's size_bytes. From then on a write that would take it past the quota fails
// with RESOURCE_EXHAUSTED and the reason QUOTA_EXCEEDED, while reads and deletes work. It reads
// every row once, without holding up writers. If it is interrupted, call it again.
// It makes no event. Fails with INVALID_ARGUMENT for a negative number.
func (c *Client) SetQuota(ctx context.Context, request *pb.SetQuotaRequest) (*pb.Stats, error) {
	return call[*pb.Stats](ctx, c, rpcSetQuota, request)
}

// Check reads every record on one snapshot and reports where records, indexes and counts disagree.
func (c *Client) Check(ctx context.Context, request *pb.CheckRequest) (*pb.CheckResponse, error) {
	return call[*pb.CheckResponse](ctx, c, rpcCheck, request)
}

// Reclaim does one bounded step of clean-up: deleted data, expired values, old events and request ids,
// and sessions past their retention. An open store does this by itself.
func (c *Client) Reclaim(ctx context.Context, request *pb.ReclaimRequest) (*pb.ReclaimResponse, error) {
	return call[*pb.ReclaimResponse](ctx, c, rpcReclaim, request)
}

// SaveTasks normalises and replaces the plan, contract and tasks, and returns what was stored.
// It stamps no times. The feed gets tasks_saved with the stored value, on every call.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, or INVALID_ARGUMENT for an unknown
// status or type, a blank or repeated id, a JSON field that does not parse, a new verdict that is
// not independent, or dependencies that are unknown or form a cycle.
// A claim lasts only if its task's status, holder and attempts stay. Unless the save is under that
// claim's lease, so must the task's title and the plan's goal.
func (c *Client) SaveTasks(ctx context.Context, request *pb.SaveTasksRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcSaveTasks, request)
}

// GetTasks returns the plan, contract and tasks; none of them if never saved. Fails with NOT_FOUND.
func (c *Client) GetTasks(ctx context.Context, request *pb.GetTasksRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcGetTasks, request)
}

// SetPlan replaces everything with a drafting plan, a draft contract and no tasks. Ids start again from 1.
func (c *Client) SetPlan(ctx context.Context, request *pb.SetPlanRequest) (*pb.ReplacedTasks, error) {
	return call[*pb.ReplacedTasks](ctx, c, rpcSetPlan, request)
}

// ClearTasks removes the plan, the contract and the tasks. Ids start again from 1.
func (c *Client) ClearTasks(ctx context.Context, request *pb.ClearTasksRequest) (*pb.ReplacedTasks, error) {
	return call[*pb.ReplacedTasks](ctx, c, rpcClearTasks, request)
}

// ProposePlan moves the plan from drafting to proposed.
// Fails with FAILED_PRECONDITION from any other status, or with no plan.
func (c *Client) ProposePlan(ctx context.Context, request *pb.ProposePlanRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcProposePlan, request)
}

// ApprovePlan moves the plan from proposed to executing, and approves its contract.
// Fails with FAILED_PRECONDITION from any other status, or with no plan.
func (c *Client) ApprovePlan(ctx context.Context, request *pb.ApprovePlanRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcApprovePlan, request)
}

// PausePlan moves the plan from executing to paused.
// Fails with FAILED_PRECONDITION from any other status, or with no plan.
func (c *Client) PausePlan(ctx context.Context, request *pb.PausePlanRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcPausePlan, request)
}

// ResumePlan moves the plan from paused to executing, and approves its contract.
// Fails with FAILED_PRECONDITION from any other status, or with no plan.
func (c *Client) ResumePlan(ctx context.Context, request *pb.ResumePlanRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcResumePlan, request)
}

// AbortPlan aborts the plan, and asks the holders of its tasks to stop.
// Fails with FAILED_PRECONDITION if it is completed or aborted, or with no plan.
func (c *Client) AbortPlan(ctx context.Context, request *pb.AbortPlanRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcAbortPlan, request)
}

// SetContract replaces the contract with a fresh draft. Its goal and scope default to the plan's goal and
// constraints.
func (c *Client) SetContract(ctx context.Context, request *pb.SetContractRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcSetContract, request)
}

// ApproveContract approves the contract, making the default one from the plan if there is none.
// Fails with FAILED_PRECONDITION if there is neither.
func (c *Client) ApproveContract(ctx context.Context, request *pb.ApproveContractRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcApproveContract, request)
}

// AddTask adds a task under the next id. It needs no plan, and never reopens one.
// After this edit and the next two, a proposed plan with a task in progress starts executing, and
// an unfinished plan whose tasks are all completed or cancelled is completed.
func (c *Client) AddTask(ctx context.Context, request *pb.AddTaskRequest) (*pb.Task, error) {
	return call[*pb.Task](ctx, c, rpcAddTask, request)
}

// UpdateTask changes the named fields of a task and no others. The plan may move on, as in AddTask.
// A claim on the task ends when it leaves in_progress. Fails with INVALID_ARGUMENT if its
// dependencies would form a cycle.
func (c *Client) UpdateTask(ctx context.Context, request *pb.UpdateTaskRequest) (*pb.Task, error) {
	return call[*pb.Task](ctx, c, rpcUpdateTask, request)
}

// RemoveTask removes a task and returns it. Its id is not given out again. The plan may move on, as in AddTask.
// Fails with FAILED_PRECONDITION while another task depends on it.
func (c *Client) RemoveTask(ctx context.Context, request *pb.RemoveTaskRequest) (*pb.Task, error) {
	return call[*pb.Task](ctx, c, rpcRemoveTask, request)
}

// ClaimTask takes a task that is ready, puts it in progress, and gives a lease on it. Finish it under that
// lease. A task is ready if its dependencies are completed, and it is pending or its last claim
// has expired. Expired claims come first, then the order of the list. If there is a plan, it must
// be executing. With no task ready, the answer has no task and no lease.
func (c *Client) ClaimTask(ctx context.Context, request *pb.ClaimTaskRequest) (*pb.TaskClaim, error) {
	return call[*pb.TaskClaim](ctx, c, rpcClaimTask, request)
}

// AddEvidence adds evidence to a task under the next id.
// Fails with INVALID_ARGUMENT unless it has a type and a title, summary, URL, command or path, or
// if it is a verdict that is not independent.
func (c *Client) AddEvidence(ctx context.Context, request *pb.AddEvidenceRequest) (*pb.TaskEvidence, error) {
	return call[*pb.TaskEvidence](ctx, c, rpcAddEvidence, request)
}

// RemoveEvidence removes evidence and returns it.
func (c *Client) RemoveEvidence(ctx context.Context, request *pb.RemoveEvidenceRequest) (*pb.TaskEvidence, error) {
	return call[*pb.TaskEvidence](ctx, c, rpcRemoveEvidence, request)
}

// SetProofState moves evidence to another proof state, and sets the fields that are given.
// The moves are reported or stale to pending, pending to passed or failed, and any to stale.
// Staying put changes nothing. Fails with FAILED_PRECONDITION for any other move, INVALID_ARGUMENT
// for a verdict that is not independent.
func (c *Client) SetProofState(ctx context.Context, request *pb.SetProofStateRequest) (*pb.TaskEvidence, error) {
	return call[*pb.TaskEvidence](ctx, c, rpcSetProofState, request)
}

// MarkStaleEvidence marks as stale the evidence that was checked against anything but this subject digest.
func (c *Client) MarkStaleEvidence(ctx context.Context, request *pb.MarkStaleEvidenceRequest) (*pb.SessionTasks, error) {
	return call[*pb.SessionTasks](ctx, c, rpcMarkStaleEvidence, request)
}

// ClaimAutoContinue asks for one unprompted turn after the plan has been completed. Turns are counted over 24 hours,
// across plans. At the limit the claim is refused, and auto_continue_enabled is switched off.
// Fails with FAILED_PRECONDITION unless the plan is completed, has auto_continue_enabled, and the
// session's consent allows auto_resume.
func (c *Client) ClaimAutoContinue(ctx context.Context, request *pb.ClaimAutoContinueRequest) (*pb.ClaimAutoContinueResponse, error) {
	return call[*pb.ClaimAutoContinueResponse](ctx, c, rpcClaimAutoContinue, request)
}

// FormatTasksForInjection returns the Markdown that reminds a model of the active plan and the open tasks.
// It is empty if there are none.
func (c *Client) FormatTasksForInjection(ctx context.Context, request *pb.FormatTasksForInjectionRequest) (*pb.TasksText, error) {
	return call[*pb.TasksText](ctx, c, rpcFormatTasksForInjection, request)
}

// GetArchiveSummary returns a plain account of the plan and every task, for keeping. It is empty if there are none.
func (c *Client) GetArchiveSummary(ctx context.Context, request *pb.GetArchiveSummaryRequest) (*pb.TasksText, error) {
	return call[*pb.TasksText](ctx, c, rpcGetArchiveSummary, request)
}

// ListSessionsWithPlans lists the sessions whose plan has a goal, archived ones too, the newest plan first.
func (c *Client) ListSessionsWithPlans(ctx context.Context, request *pb.ListSessionsWithPlansRequest) Listing[*pb.SessionWithPlanTasks, *pb.ListSessionsWithPlansResponse] {
	return list(ctx, c, rpcListSessionsWithPlans, request, (*pb.ListSessionsWithPlansResponse).GetPlans)
}

// AddTimelineEvent adds an event of any type, such as `user_input`. The feed gets timeline_extended.
// Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank type or a negative duration.
func (c *Client) AddTimelineEvent(ctx context.Context, request *pb.AddTimelineEventRequest) (*pb.TimelineEvent, error) {
	return call[*pb.TimelineEvent](ctx, c, rpcAddTimelineEvent, request)
}

// AddAction adds an `action` event, with the metadata `tool` and `target`. The feed gets timeline_extended.
// Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool or a negative duration.
func (c *Client) AddAction(ctx context.Context, request *pb.AddActionRequest) (*pb.TimelineEvent, error) {
	return call[*pb.TimelineEvent](ctx, c, rpcAddAction, request)
}

// AddDecision adds a `decision` event, with the metadata `reason`. The feed gets timeline_extended.
// Fails with NOT_FOUND.
func (c *Client) AddDecision(ctx context.Context, request *pb.AddDecisionRequest) (*pb.TimelineEvent, error) {
	return call[*pb.TimelineEvent](ctx, c, rpcAddDecision, request)
}

// AddMilestone adds a `milestone` event. The feed gets timeline_extended. Fails with NOT_FOUND.
func (c *Client) AddMilestone(ctx context.Context, request *pb.AddMilestoneRequest) (*pb.TimelineEvent, error) {
	return call[*pb.TimelineEvent](ctx, c, rpcAddMilestone, request)
}

// AddError adds an `error` event. The feed gets timeline_extended. Fails with NOT_FOUND.
func (c *Client) AddError(ctx context.Context, request *pb.AddErrorRequest) (*pb.TimelineEvent, error) {
	return call[*pb.TimelineEvent](ctx, c, rpcAddError, request)
}

// AddFileChange adds a `file_change` event, with the metadata `path` and `action`. The feed gets
// timeline_extended. Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank path.
func (c *Client) AddFileChange(ctx context.Context, request *pb.AddFileChangeRequest) (*pb.TimelineEvent, error) {
	return call[*pb.TimelineEvent](ctx, c, rpcAddFileChange, request)
}

// ImportTimeline adds events that were recorded elsewhere, all or none. An event keeps its id, unless that is
// blank or already in use, in which case it gets a new one. The feed gets one timeline_extended.
// Fails with NOT_FOUND, or INVALID_ARGUMENT for a negative duration.
func (c *Client) ImportTimeline(ctx context.Context, request *pb.ImportTimelineRequest) (*pb.Timeline, error) {
	return call[*pb.Timeline](ctx, c, rpcImportTimeline, request)
}

// GetTimeline returns a timeline's length, counts and summary, at the same cost however long it is.
// Fails with NOT_FOUND.
func (c *Client) GetTimeline(ctx context.Context, request *pb.GetTimelineRequest) (*pb.Timeline, error) {
	return call[*pb.Timeline](ctx, c, rpcGetTimeline, request)
}

// ListTimelineEvents lists events by time, and those of one time in the order they were added. Fails with NOT_FOUND.
func (c *Client) ListTimelineEvents(ctx context.Context, request *pb.ListTimelineEventsRequest) Listing[*pb.TimelineEvent, *pb.ListTimelineEventsResponse] {
	return list(ctx, c, rpcListTimelineEvents, request, (*pb.ListTimelineEventsResponse).GetEvents)
}

// RenderTimeline lists the lines of a timeline as text: a heading, a line for each event, and totals. The
// heading and the totals describe the whole timeline, whatever the filters. Fails with NOT_FOUND.
func (c *Client) RenderTimeline(ctx context.Context, request *pb.RenderTimelineRequest) Listing[*pb.TimelineLine, *pb.RenderTimelineResponse] {
	return list(ctx, c, rpcRenderTimeline, request, (*pb.RenderTimelineResponse).GetLines)
}

// CreateToken creates a token for a random secret that you have generated. Only the secret's hash is stored.
// Fails with ALREADY_EXISTS if the secret is in use, or PERMISSION_DENIED if the new token would
// reach a namespace, or see a redacted field, that the caller's token cannot, or outlast it.
func (c *Client) CreateToken(ctx context.Context, request *pb.CreateTokenRequest) (*pb.Token, error) {
	return call[*pb.Token](ctx, c, rpcCreateToken, request)
}

// ListTokens lists tokens by id. An admin sees a token only if it has all of that token's namespaces.
func (c *Client) ListTokens(ctx context.Context, request *pb.ListTokensRequest) Listing[*pb.Token, *pb.ListTokensResponse] {
	return list(ctx, c, rpcListTokens, request, (*pb.ListTokensResponse).GetTokens)
}

// RevokeToken deletes a token and returns it. Its next call fails, and its open streams and waits end.
// Fails with NOT_FOUND for a token that ListTokens would not list.
func (c *Client) RevokeToken(ctx context.Context, request *pb.RevokeTokenRequest) (*pb.Token, error) {
	return call[*pb.Token](ctx, c, rpcRevokeToken, request)
}

// VerifyToken finds the token that a secret belongs to. Fails with UNAUTHENTICATED if there is none, or
// if it has expired.
func (c *Client) VerifyToken(ctx context.Context, request *pb.VerifyTokenRequest) (*pb.Token, error) {
	return call[*pb.Token](ctx, c, rpcVerifyToken, request)
}

// RecordToolCall adds a record, and counts it in the profiles of the session and of the namespace.
// A tool_call_id is recorded once in a namespace, until its session is deleted. If you report it
// again, from any session, the existing record is updated and returned: it keeps the larger of
// each token count and of the duration, and takes the error if it had none.
// The feed gets tool_call_recorded, unless nothing changed.
// Fails with NOT_FOUND, or INVALID_ARGUMENT for a blank tool_name or a negative amount.
func (c *Client) RecordToolCall(ctx context.Context, request *pb.RecordToolCallRequest) (*pb.ToolCallRecord, error) {
	return call[*pb.ToolCallRecord](ctx, c, rpcRecordToolCall, request)
}

// ListToolCalls lists a session's records in the order that they were added. Fails with NOT_FOUND.
func (c *Client) ListToolCalls(ctx context.Context, request *pb.ListToolCallsRequest) Listing[*pb.ToolCallRecord, *pb.ListToolCallsResponse] {
	return list(ctx, c, rpcListToolCalls, request, (*pb.ListToolCallsResponse).GetRecords)
}

// ListToolProfiles lists totals by tool and phase: most tokens first, then by name, then by phase.
// Deleting a session takes its records out of them. Fails with NOT_FOUND.
func (c *Client) ListToolProfiles(ctx context.Context, request *pb.ListToolProfilesRequest) Listing[*pb.ToolProfile, *pb.ListToolProfilesResponse] {
	return list(ctx, c, rpcListToolProfiles, request, (*pb.ListToolProfilesResponse).GetProfiles)
}

// SplitBudget divides a budget of tokens among the phases, in proportion to the tokens that their tools have
// used. Each share is rounded down, and the largest phase gets the remainder. Fails with
// NOT_FOUND.
func (c *Client) SplitBudget(ctx context.Context, request *pb.SplitBudgetRequest) (*pb.SplitBudgetResponse, error) {
	return call[*pb.SplitBudgetResponse](ctx, c, rpcSplitBudget, request)
}

// DecideDelivery decides whether to send a file whole, as its changes, as its signatures or as a short
// reference. It writes nothing: send the file in that form, then call RecordDelivery.
func (c *Client) DecideDelivery(ctx context.Context, request *pb.DecideDeliveryRequest) (*pb.DeliveryDecision, error) {
	return call[*pb.DeliveryDecision](ctx, c, rpcDecideDelivery, request)
}

// RecordDelivery records that a file was sent: it counts the tokens in the savings ledger and updates the
// tracker, in one transaction. A file's age is counted from when it was last sent in full, so
// sending a short form does not raise the confidence.
// If the delivery is partial, or is a short form of content that is not tracked, only the ledger
// is updated and the answer is empty. The feed also gets savings_recorded.
func (c *Client) RecordDelivery(ctx context.Context, request *pb.RecordDeliveryRequest) (*pb.TrackedFile, error) {
	return call[*pb.TrackedFile](ctx, c, rpcRecordDelivery, request)
}

// EstimateConfidence says how likely a model is to still see something that it was sent tokens_since tokens ago. It
// uses only its arguments.
func (c *Client) EstimateConfidence(ctx context.Context, request *pb.EstimateConfidenceRequest) (*pb.EstimateConfidenceResponse, error) {
	return call[*pb.EstimateConfidenceResponse](ctx, c, rpcEstimateConfidence, request)
}

// TrackFile notes that a file has just been sent, without counting it in the savings ledger. The file
// becomes the most recently used. A new content_hash clears its symbol_hashes and
// context_used_at_send.
func (c *Client) TrackFile(ctx context.Context, request *pb.TrackFileRequest) (*pb.TrackedFile, error) {
	return call[*pb.TrackedFile](ctx, c, rpcTrackFile, request)
}

// UpdateTrackedFile changes the named fields of a tracked file, without counting as a use of it.
// For a path that is not tracked, it returns an empty value and writes nothing.
func (c *Client) UpdateTrackedFile(ctx context.Context, request *pb.UpdateTrackedFileRequest) (*pb.TrackedFile, error) {
	return call[*pb.TrackedFile](ctx, c, rpcUpdateTrackedFile, request)
}

// LookupFile finds a tracked file and makes it the most recently used, even if its hash differs.
func (c *Client) LookupFile(ctx context.Context, request *pb.LookupFileRequest) (*pb.FileLookup, error) {
	return call[*pb.FileLookup](ctx, c, rpcLookupFile, request)
}

// PeekFile finds a tracked file, without counting as a use of it.
func (c *Client) PeekFile(ctx context.Context, request *pb.PeekFileRequest) (*pb.FileLookup, error) {
	return call[*pb.FileLookup](ctx, c, rpcPeekFile, request)
}

// ListTrackedFiles lists tracked files, most recently used first.
func (c *Client) ListTrackedFiles(ctx context.Context, request *pb.ListTrackedFilesRequest) Listing[*pb.TrackedFile, *pb.ListTrackedFilesResponse] {
	return list(ctx, c, rpcListTrackedFiles, request, (*pb.ListTrackedFilesResponse).GetFiles)
}

// GetTracker returns how many files are tracked, and how many can be.
func (c *Client) GetTracker(ctx context.Context, request *pb.GetTrackerRequest) (*pb.Tracker, error) {
	return call[*pb.Tracker](ctx, c, rpcGetTracker, request)
}

// ResizeTracker sets how many files can be tracked, and at once forgets those beyond it.
func (c *Client) ResizeTracker(ctx context.Context, request *pb.ResizeTrackerRequest) (*pb.Tracker, error) {
	return call[*pb.Tracker](ctx, c, rpcResizeTracker, request)
}

// ResetTracker forgets every file. The capacity and the savings ledger stay.
func (c *Client) ResetTracker(ctx context.Context, request *pb.ResetTrackerRequest) (*pb.Tracker, error) {
	return call[*pb.Tracker](ctx, c, rpcResetTracker, request)
}

// ImportTracker fills the tracker with files that were tracked elsewhere, as many as it has room for. If the
// session has ever been compacted, they count as sent before that, and so have low confidence.
// Fails with ALREADY_EXISTS if the tracker has files and replace is not set.
func (c *Client) ImportTracker(ctx context.Context, request *pb.ImportTrackerRequest) (*pb.Tracker, error) {
	return call[*pb.Tracker](ctx, c, rpcImportTracker, request)
}

// AppendMessages adds messages to the end of a session, in order, all or none.
// Each gets the next sequence number; the feed gets one messages_appended for them all.
// A message whose id the session already holds is not stored again. If pop or clear took it off
// the end of the live view, it returns there, unless a newer message is now last.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, or ALREADY_EXISTS if a repeated
// id comes with another role, content, tool field or payload.
func (c *Client) AppendMessages(ctx context.Context, request *pb.AppendMessagesRequest) (*pb.AppendMessagesResponse, error) {
	return call[*pb.AppendMessagesResponse](ctx, c, rpcAppendMessages, request)
}

// ListMessages lists messages oldest first, exactly as stored. The range is fixed by the first page.
// Fails with NOT_FOUND, or ABORTED if the last message that was listed has since moved or left.
func (c *Client) ListMessages(ctx context.Context, request *pb.ListMessagesRequest) Listing[*pb.Message, *pb.ListMessagesResponse] {
	return list(ctx, c, rpcListMessages, request, (*pb.ListMessagesResponse).GetMessages)
}

// FindMessageIds tells which of these ids the session holds, in its live view or its log. Fails with NOT_FOUND.
func (c *Client) FindMessageIds(ctx context.Context, request *pb.FindMessageIdsRequest) (*pb.FindMessageIdsResponse, error) {
	return call[*pb.FindMessageIdsResponse](ctx, c, rpcFindMessageIds, request)
}

// PopMessage takes the last message off the live view and returns it. The log and forks keep it.
// The feed gets message_popped. An empty view gives an empty message and writes nothing.
// Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
func (c *Client) PopMessage(ctx context.Context, request *pb.PopMessageRequest) (*pb.Message, error) {
	return call[*pb.Message](ctx, c, rpcPopMessage, request)
}

// ClearMessages empties the live view. The log and forks keep the messages. The feed gets messages_cleared.
// Fails with NOT_FOUND, or ABORTED for a stale expected_revision.
func (c *Client) ClearMessages(ctx context.Context, request *pb.ClearMessagesRequest) (*pb.ClearMessagesResponse, error) {
	return call[*pb.ClearMessagesResponse](ctx, c, rpcClearMessages, request)
}

// ReplaceMessages puts new messages, or none, in the place of a run of the live view. What lies before and after
// the run stays, even if it was appended since you read it. The log and forks keep the old
// messages, and the log gains the new ones. The feed gets messages_replaced.
// Fails with NOT_FOUND, ALREADY_EXISTS for a new message with a used id, or ABORTED if the live
// view no longer has that run or expected_revision is stale.
func (c *Client) ReplaceMessages(ctx context.Context, request *pb.ReplaceMessagesRequest) (*pb.ReplaceMessagesResponse, error) {
	return call[*pb.ReplaceMessagesResponse](ctx, c, rpcReplaceMessages, request)
}

// RewriteMessages replaces the log and the live view, destroying the old messages that no fork shares.
// Sequence numbers carry on from the old ones. The feed gets messages_rewritten.
// Fails with NOT_FOUND, ABORTED for a stale expected_revision, INVALID_ARGUMENT for a repeated id.
func (c *Client) RewriteMessages(ctx context.Context, request *pb.RewriteMessagesRequest) (*pb.RewriteMessagesResponse, error) {
	return call[*pb.RewriteMessagesResponse](ctx, c, rpcRewriteMessages, request)
}

// EstimateTokens estimates what messages cost, by the rule that fills in Message.tokens. Stores nothing.
func (c *Client) EstimateTokens(ctx context.Context, request *pb.EstimateTokensRequest) (*pb.EstimateTokensResponse, error) {
	return call[*pb.EstimateTokensResponse](ctx, c, rpcEstimateTokens, request)
}

// GetValue returns one value. Fails with NOT_FOUND if it is absent or has expired.
// With expected_revision it fails with ABORTED on a mismatch, and so guards a Batch that depends
// on a value without writing it.
func (c *Client) GetValue(ctx context.Context, request *pb.GetValueRequest) (*pb.Value, error) {
	return call[*pb.Value](ctx, c, rpcGetValue, request)
}

// ListNamedValues returns up to 1,000 values that share a prefix, in the order asked for. Those that are absent
// or have expired are left out. Each page is read on one snapshot.
func (c *Client) ListNamedValues(ctx context.Context, request *pb.ListNamedValuesRequest) Listing[*pb.Value, *pb.ListValuesResponse] {
	return list(ctx, c, rpcListNamedValues, request, (*pb.ListValuesResponse).GetValues)
}

// PutValue stores a value and returns it without its data. The feed gets value_put.
// With expected_revision this is a compare-and-set, and fails with ABORTED on a mismatch.
func (c *Client) PutValue(ctx context.Context, request *pb.PutValueRequest) (*pb.Value, error) {
	return call[*pb.Value](ctx, c, rpcPutValue, request)
}

// RenewValue restarts a value's time to live, and returns it without its data. The feed gets value_put.
// Fails with NOT_FOUND if it is absent or has expired, or ABORTED for a stale expected_revision.
func (c *Client) RenewValue(ctx context.Context, request *pb.RenewValueRequest) (*pb.Value, error) {
	return call[*pb.Value](ctx, c, rpcRenewValue, request)
}

// DeleteValue deletes one value; an absent key succeeds. The feed gets value_deleted.
// Fails with ABORTED for a stale expected_revision.
func (c *Client) DeleteValue(ctx context.Context, request *pb.DeleteValueRequest) (*pb.DeleteValuesResponse, error) {
	return call[*pb.DeleteValuesResponse](ctx, c, rpcDeleteValue, request)
}

// ListValues lists values in key order, or in reverse.
func (c *Client) ListValues(ctx context.Context, request *pb.ListValuesRequest) Listing[*pb.Value, *pb.ListValuesResponse] {
	return list(ctx, c, rpcListValues, request, (*pb.ListValuesResponse).GetValues)
}

// DeleteValues deletes every value under a prefix, all or none. The feed gets value_deleted for each.
func (c *Client) DeleteValues(ctx context.Context, request *pb.DeleteValuesRequest) (*pb.DeleteValuesResponse, error) {
	return call[*pb.DeleteValuesResponse](ctx, c, rpcDeleteValues, request)
}

// UndoCompaction adds [Client.UndoCompaction] to the batch.
func (b *Batch) UndoCompaction(request *pb.UndoCompactionRequest) Deferred[*pb.UndoCompactionResponse] {
	return add[*pb.UndoCompactionResponse](b, request)
}

// ListCompactions adds [Client.ListCompactions] to the batch.
func (b *Batch) ListCompactions(request *pb.ListCompactionsRequest) Deferred[*pb.ListCompactionsResponse] {
	return add[*pb.ListCompactionsResponse](b, request)
}

// BuildContext adds [Client.BuildContext] to the batch.
func (b *Batch) BuildContext(request *pb.BuildContextRequest) Deferred[*pb.Context] {
	return add[*pb.Context](b, request)
}

// LoadHistory adds [Client.LoadHistory] to the batch.
func (b *Batch) LoadHistory(request *pb.LoadHistoryRequest) Deferred[*pb.History] {
	return add[*pb.History](b, request)
}

// RecordUsage adds [Client.RecordUsage] to the batch.
func (b *Batch) RecordUsage(request *pb.RecordUsageRequest) Deferred[*pb.RecordUsageResponse] {
	return add[*pb.RecordUsageResponse](b, request)
}

// GetCost adds [Client.GetCost] to the batch.
func (b *Batch) GetCost(request *pb.GetCostRequest) Deferred[*pb.Cost] {
	return add[*pb.Cost](b, request)
}

// ListSpend adds [Client.ListSpend] to the batch.
func (b *Batch) ListSpend(request *pb.ListSpendRequest) Deferred[*pb.ListSpendResponse] {
	return add[*pb.ListSpendResponse](b, request)
}

// SetBudget adds [Client.SetBudget] to the batch.
func (b *Batch) SetBudget(request *pb.SetBudgetRequest) Deferred[*pb.Cost] {
	return add[*pb.Cost](b, request)
}

// ImportCost adds [Client.ImportCost] to the batch.
func (b *Batch) ImportCost(request *pb.ImportCostRequest) Deferred[*pb.Cost] {
	return add[*pb.Cost](b, request)
}

// SetCritic adds [Client.SetCritic] to the batch.
func (b *Batch) SetCritic(request *pb.SetCriticRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// BeginCriticReview adds [Client.BeginCriticReview] to the batch.
func (b *Batch) BeginCriticReview(request *pb.BeginCriticReviewRequest) Deferred[*pb.CriticReview] {
	return add[*pb.CriticReview](b, request)
}

// RecordCriticVerdict adds [Client.RecordCriticVerdict] to the batch.
func (b *Batch) RecordCriticVerdict(request *pb.RecordCriticVerdictRequest) Deferred[*pb.RecordCriticVerdictResponse] {
	return add[*pb.RecordCriticVerdictResponse](b, request)
}

// PushCriticFeedback adds [Client.PushCriticFeedback] to the batch.
func (b *Batch) PushCriticFeedback(request *pb.PushCriticFeedbackRequest) Deferred[*pb.PendingCriticFeedback] {
	return add[*pb.PendingCriticFeedback](b, request)
}

// ListPendingCriticFeedback adds [Client.ListPendingCriticFeedback] to the batch.
func (b *Batch) ListPendingCriticFeedback(request *pb.ListPendingCriticFeedbackRequest) Deferred[*pb.ListPendingCriticFeedbackResponse] {
	return add[*pb.ListPendingCriticFeedbackResponse](b, request)
}

// TakePendingCriticFeedback adds [Client.TakePendingCriticFeedback] to the batch.
func (b *Batch) TakePendingCriticFeedback(request *pb.TakePendingCriticFeedbackRequest) Deferred[*pb.PendingCriticFeedback] {
	return add[*pb.PendingCriticFeedback](b, request)
}

// AcknowledgeCriticFeedback adds [Client.AcknowledgeCriticFeedback] to the batch.
func (b *Batch) AcknowledgeCriticFeedback(request *pb.AcknowledgeCriticFeedbackRequest) Deferred[*pb.PendingCriticFeedback] {
	return add[*pb.PendingCriticFeedback](b, request)
}

// ReadEvents adds [Client.ReadEvents] to the batch.
func (b *Batch) ReadEvents(request *pb.ReadEventsRequest) Deferred[*pb.EventPage] {
	return add[*pb.EventPage](b, request)
}

// CreateConsumer adds [Client.CreateConsumer] to the batch.
func (b *Batch) CreateConsumer(request *pb.CreateConsumerRequest) Deferred[*pb.Consumer] {
	return add[*pb.Consumer](b, request)
}

// GetConsumer adds [Client.GetConsumer] to the batch.
func (b *Batch) GetConsumer(request *pb.GetConsumerRequest) Deferred[*pb.Consumer] {
	return add[*pb.Consumer](b, request)
}

// ListConsumers adds [Client.ListConsumers] to the batch.
func (b *Batch) ListConsumers(request *pb.ListConsumersRequest) Deferred[*pb.ListConsumersResponse] {
	return add[*pb.ListConsumersResponse](b, request)
}

// AcknowledgeEvents adds [Client.AcknowledgeEvents] to the batch.
func (b *Batch) AcknowledgeEvents(request *pb.AcknowledgeEventsRequest) Deferred[*pb.Consumer] {
	return add[*pb.Consumer](b, request)
}

// DeleteConsumer adds [Client.DeleteConsumer] to the batch.
func (b *Batch) DeleteConsumer(request *pb.DeleteConsumerRequest) Deferred[*pb.DeleteConsumerResponse] {
	return add[*pb.DeleteConsumerResponse](b, request)
}

// ForkFromMessage adds [Client.ForkFromMessage] to the batch.
func (b *Batch) ForkFromMessage(request *pb.ForkFromMessageRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// ListLineage adds [Client.ListLineage] to the batch.
func (b *Batch) ListLineage(request *pb.ListLineageRequest) Deferred[*pb.ListLineageResponse] {
	return add[*pb.ListLineageResponse](b, request)
}

// ListForkTree adds [Client.ListForkTree] to the batch.
func (b *Batch) ListForkTree(request *pb.ListForkTreeRequest) Deferred[*pb.ListForkTreeResponse] {
	return add[*pb.ListForkTreeResponse](b, request)
}

// SetGoal adds [Client.SetGoal] to the batch.
func (b *Batch) SetGoal(request *pb.SetGoalRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// ClearGoal adds [Client.ClearGoal] to the batch.
func (b *Batch) ClearGoal(request *pb.ClearGoalRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// RecordGoalVerdict adds [Client.RecordGoalVerdict] to the batch.
func (b *Batch) RecordGoalVerdict(request *pb.RecordGoalVerdictRequest) Deferred[*pb.RecordGoalVerdictResponse] {
	return add[*pb.RecordGoalVerdictResponse](b, request)
}

// ImportSession adds [Client.ImportSession] to the batch.
func (b *Batch) ImportSession(request *pb.ImportSessionRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// ImportSessionParts adds [Client.ImportSessionParts] to the batch.
func (b *Batch) ImportSessionParts(request *pb.ImportSessionPartsRequest) Deferred[*pb.ImportSessionPartsResponse] {
	return add[*pb.ImportSessionPartsResponse](b, request)
}

// ExportSession adds [Client.ExportSession] to the batch.
func (b *Batch) ExportSession(request *pb.ExportSessionRequest) Deferred[*pb.ExportSessionResponse] {
	return add[*pb.ExportSessionResponse](b, request)
}

// AppendItems adds [Client.AppendItems] to the batch.
func (b *Batch) AppendItems(request *pb.AppendItemsRequest) Deferred[*pb.AppendItemsResponse] {
	return add[*pb.AppendItemsResponse](b, request)
}

// ListItems adds [Client.ListItems] to the batch.
func (b *Batch) ListItems(request *pb.ListItemsRequest) Deferred[*pb.ListItemsResponse] {
	return add[*pb.ListItemsResponse](b, request)
}

// AcquireLease adds [Client.AcquireLease] to the batch.
func (b *Batch) AcquireLease(request *pb.AcquireLeaseRequest) Deferred[*pb.Lease] {
	return add[*pb.Lease](b, request)
}

// RenewLease adds [Client.RenewLease] to the batch.
func (b *Batch) RenewLease(request *pb.RenewLeaseRequest) Deferred[*pb.Lease] {
	return add[*pb.Lease](b, request)
}

// ReleaseLease adds [Client.ReleaseLease] to the batch.
func (b *Batch) ReleaseLease(request *pb.ReleaseLeaseRequest) Deferred[*pb.ReleaseLeaseResponse] {
	return add[*pb.ReleaseLeaseResponse](b, request)
}

// CheckLease adds [Client.CheckLease] to the batch.
func (b *Batch) CheckLease(request *pb.CheckLeaseRequest) Deferred[*pb.Lease] {
	return add[*pb.Lease](b, request)
}

// RequestStop adds [Client.RequestStop] to the batch.
func (b *Batch) RequestStop(request *pb.RequestStopRequest) Deferred[*pb.RequestStopResponse] {
	return add[*pb.RequestStopResponse](b, request)
}

// ListLeases adds [Client.ListLeases] to the batch.
func (b *Batch) ListLeases(request *pb.ListLeasesRequest) Deferred[*pb.ListLeasesResponse] {
	return add[*pb.ListLeasesResponse](b, request)
}

// LearnFromOutcome adds [Client.LearnFromOutcome] to the batch.
func (b *Batch) LearnFromOutcome(request *pb.LearnFromOutcomeRequest) Deferred[*pb.LearnFromOutcomeResponse] {
	return add[*pb.LearnFromOutcomeResponse](b, request)
}

// LearnConvention adds [Client.LearnConvention] to the batch.
func (b *Batch) LearnConvention(request *pb.LearnConventionRequest) Deferred[*pb.Convention] {
	return add[*pb.Convention](b, request)
}

// RecordFailure adds [Client.RecordFailure] to the batch.
func (b *Batch) RecordFailure(request *pb.RecordFailureRequest) Deferred[*pb.FailurePattern] {
	return add[*pb.FailurePattern](b, request)
}

// ListRelevantInsights adds [Client.ListRelevantInsights] to the batch.
func (b *Batch) ListRelevantInsights(request *pb.ListRelevantInsightsRequest) Deferred[*pb.ListRelevantInsightsResponse] {
	return add[*pb.ListRelevantInsightsResponse](b, request)
}

// ListConventions adds [Client.ListConventions] to the batch.
func (b *Batch) ListConventions(request *pb.ListConventionsRequest) Deferred[*pb.ListConventionsResponse] {
	return add[*pb.ListConventionsResponse](b, request)
}

// ListFailureResolutions adds [Client.ListFailureResolutions] to the batch.
func (b *Batch) ListFailureResolutions(request *pb.ListFailureResolutionsRequest) Deferred[*pb.ListFailureResolutionsResponse] {
	return add[*pb.ListFailureResolutionsResponse](b, request)
}

// BuildSessionPrimer adds [Client.BuildSessionPrimer] to the batch.
func (b *Batch) BuildSessionPrimer(request *pb.BuildSessionPrimerRequest) Deferred[*pb.SessionPrimer] {
	return add[*pb.SessionPrimer](b, request)
}

// DecayLessons adds [Client.DecayLessons] to the batch.
func (b *Batch) DecayLessons(request *pb.DecayLessonsRequest) Deferred[*pb.LessonStats] {
	return add[*pb.LessonStats](b, request)
}

// GetLessonStats adds [Client.GetLessonStats] to the batch.
func (b *Batch) GetLessonStats(request *pb.GetLessonStatsRequest) Deferred[*pb.LessonStats] {
	return add[*pb.LessonStats](b, request)
}

// ListLessonScopes adds [Client.ListLessonScopes] to the batch.
func (b *Batch) ListLessonScopes(request *pb.ListLessonScopesRequest) Deferred[*pb.ListLessonScopesResponse] {
	return add[*pb.ListLessonScopesResponse](b, request)
}

// ImportLessons adds [Client.ImportLessons] to the batch.
func (b *Batch) ImportLessons(request *pb.ImportLessonsRequest) Deferred[*pb.LessonStats] {
	return add[*pb.LessonStats](b, request)
}

// UpdateLiveState adds [Client.UpdateLiveState] to the batch.
func (b *Batch) UpdateLiveState(request *pb.UpdateLiveStateRequest) Deferred[*pb.LiveState] {
	return add[*pb.LiveState](b, request)
}

// GetLiveState adds [Client.GetLiveState] to the batch.
func (b *Batch) GetLiveState(request *pb.GetLiveStateRequest) Deferred[*pb.LiveState] {
	return add[*pb.LiveState](b, request)
}

// ListLiveStates adds [Client.ListLiveStates] to the batch.
func (b *Batch) ListLiveStates(request *pb.ListLiveStatesRequest) Deferred[*pb.ListLiveStatesResponse] {
	return add[*pb.ListLiveStatesResponse](b, request)
}

// ReadLiveChanges adds [Client.ReadLiveChanges] to the batch.
func (b *Batch) ReadLiveChanges(request *pb.ReadLiveChangesRequest) Deferred[*pb.LiveChanges] {
	return add[*pb.LiveChanges](b, request)
}

// SweepLiveStates adds [Client.SweepLiveStates] to the batch.
func (b *Batch) SweepLiveStates(request *pb.SweepLiveStatesRequest) Deferred[*pb.SweepLiveStatesResponse] {
	return add[*pb.SweepLiveStatesResponse](b, request)
}

// PutRule adds [Client.PutRule] to the batch.
func (b *Batch) PutRule(request *pb.PutRuleRequest) Deferred[*pb.Rule] {
	return add[*pb.Rule](b, request)
}

// DeleteRule adds [Client.DeleteRule] to the batch.
func (b *Batch) DeleteRule(request *pb.DeleteRuleRequest) Deferred[*pb.DeleteRuleResponse] {
	return add[*pb.DeleteRuleResponse](b, request)
}

// ListRules adds [Client.ListRules] to the batch.
func (b *Batch) ListRules(request *pb.ListRulesRequest) Deferred[*pb.ListRulesResponse] {
	return add[*pb.ListRulesResponse](b, request)
}

// RecordSavings adds [Client.RecordSavings] to the batch.
func (b *Batch) RecordSavings(request *pb.RecordSavingsRequest) Deferred[*pb.Savings] {
	return add[*pb.Savings](b, request)
}

// GetSavings adds [Client.GetSavings] to the batch.
func (b *Batch) GetSavings(request *pb.GetSavingsRequest) Deferred[*pb.Savings] {
	return add[*pb.Savings](b, request)
}

// ListSavings adds [Client.ListSavings] to the batch.
func (b *Batch) ListSavings(request *pb.ListSavingsRequest) Deferred[*pb.ListSavingsResponse] {
	return add[*pb.ListSavingsResponse](b, request)
}

// ImportSavings adds [Client.ImportSavings] to the batch.
func (b *Batch) ImportSavings(request *pb.ImportSavingsRequest) Deferred[*pb.Savings] {
	return add[*pb.Savings](b, request)
}

// CreateSession adds [Client.CreateSession] to the batch.
func (b *Batch) CreateSession(request *pb.CreateSessionRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// GetSession adds [Client.GetSession] to the batch.
func (b *Batch) GetSession(request *pb.GetSessionRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// UpdateSession adds [Client.UpdateSession] to the batch.
func (b *Batch) UpdateSession(request *pb.UpdateSessionRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// DeleteSession adds [Client.DeleteSession] to the batch.
func (b *Batch) DeleteSession(request *pb.DeleteSessionRequest) Deferred[*pb.DeleteSessionResponse] {
	return add[*pb.DeleteSessionResponse](b, request)
}

// EnsureMain adds [Client.EnsureMain] to the batch.
func (b *Batch) EnsureMain(request *pb.EnsureMainRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// EnsureWorker adds [Client.EnsureWorker] to the batch.
func (b *Batch) EnsureWorker(request *pb.EnsureWorkerRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// GetLatestSession adds [Client.GetLatestSession] to the batch.
func (b *Batch) GetLatestSession(request *pb.GetLatestSessionRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// SetWorkDirs adds [Client.SetWorkDirs] to the batch.
func (b *Batch) SetWorkDirs(request *pb.SetWorkDirsRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// SetCurrentDir adds [Client.SetCurrentDir] to the batch.
func (b *Batch) SetCurrentDir(request *pb.SetCurrentDirRequest) Deferred[*pb.Session] {
	return add[*pb.Session](b, request)
}

// ListSessions adds [Client.ListSessions] to the batch.
func (b *Batch) ListSessions(request *pb.ListSessionsRequest) Deferred[*pb.ListSessionsResponse] {
	return add[*pb.ListSessionsResponse](b, request)
}

// GetSettings adds [Client.GetSettings] to the batch.
func (b *Batch) GetSettings(request *pb.GetSettingsRequest) Deferred[*pb.Settings] {
	return add[*pb.Settings](b, request)
}

// UpdateSettings adds [Client.UpdateSettings] to the batch.
func (b *Batch) UpdateSettings(request *pb.UpdateSettingsRequest) Deferred[*pb.Settings] {
	return add[*pb.Settings](b, request)
}

// SaveSnapshot adds [Client.SaveSnapshot] to the batch.
func (b *Batch) SaveSnapshot(request *pb.SaveSnapshotRequest) Deferred[*pb.ContextSnapshot] {
	return add[*pb.ContextSnapshot](b, request)
}

// GetSnapshot adds [Client.GetSnapshot] to the batch.
func (b *Batch) GetSnapshot(request *pb.GetSnapshotRequest) Deferred[*pb.ContextSnapshot] {
	return add[*pb.ContextSnapshot](b, request)
}

// ListSnapshots adds [Client.ListSnapshots] to the batch.
func (b *Batch) ListSnapshots(request *pb.ListSnapshotsRequest) Deferred[*pb.ListSnapshotsResponse] {
	return add[*pb.ListSnapshotsResponse](b, request)
}

// ResumeSession adds [Client.ResumeSession] to the batch.
func (b *Batch) ResumeSession(request *pb.ResumeSessionRequest) Deferred[*pb.ResumeSessionResponse] {
	return add[*pb.ResumeSessionResponse](b, request)
}

// BeginStep adds [Client.BeginStep] to the batch.
func (b *Batch) BeginStep(request *pb.BeginStepRequest) Deferred[*pb.Step] {
	return add[*pb.Step](b, request)
}

// FinishStep adds [Client.FinishStep] to the batch.
func (b *Batch) FinishStep(request *pb.FinishStepRequest) Deferred[*pb.Step] {
	return add[*pb.Step](b, request)
}

// ResolveStep adds [Client.ResolveStep] to the batch.
func (b *Batch) ResolveStep(request *pb.ResolveStepRequest) Deferred[*pb.Step] {
	return add[*pb.Step](b, request)
}

// GetStep adds [Client.GetStep] to the batch.
func (b *Batch) GetStep(request *pb.GetStepRequest) Deferred[*pb.Step] {
	return add[*pb.Step](b, request)
}

// ListSteps adds [Client.ListSteps] to the batch.
func (b *Batch) ListSteps(request *pb.ListStepsRequest) Deferred[*pb.ListStepsResponse] {
	return add[*pb.ListStepsResponse](b, request)
}

// GetStats adds [Client.GetStats] to the batch.
func (b *Batch) GetStats(request *pb.GetStatsRequest) Deferred[*pb.Stats] {
	return add[*pb.Stats](b, request)
}

// Reclaim adds [Client.Reclaim] to the batch.
func (b *Batch) Reclaim(request *pb.ReclaimRequest) Deferred[*pb.ReclaimResponse] {
	return add[*pb.ReclaimResponse](b, request)
}

// SaveTasks adds [Client.SaveTasks] to the batch.
func (b *Batch) SaveTasks(request *pb.SaveTasksRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// GetTasks adds [Client.GetTasks] to the batch.
func (b *Batch) GetTasks(request *pb.GetTasksRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// SetPlan adds [Client.SetPlan] to the batch.
func (b *Batch) SetPlan(request *pb.SetPlanRequest) Deferred[*pb.ReplacedTasks] {
	return add[*pb.ReplacedTasks](b, request)
}

// ClearTasks adds [Client.ClearTasks] to the batch.
func (b *Batch) ClearTasks(request *pb.ClearTasksRequest) Deferred[*pb.ReplacedTasks] {
	return add[*pb.ReplacedTasks](b, request)
}

// ProposePlan adds [Client.ProposePlan] to the batch.
func (b *Batch) ProposePlan(request *pb.ProposePlanRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// ApprovePlan adds [Client.ApprovePlan] to the batch.
func (b *Batch) ApprovePlan(request *pb.ApprovePlanRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// PausePlan adds [Client.PausePlan] to the batch.
func (b *Batch) PausePlan(request *pb.PausePlanRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// ResumePlan adds [Client.ResumePlan] to the batch.
func (b *Batch) ResumePlan(request *pb.ResumePlanRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// AbortPlan adds [Client.AbortPlan] to the batch.
func (b *Batch) AbortPlan(request *pb.AbortPlanRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// SetContract adds [Client.SetContract] to the batch.
func (b *Batch) SetContract(request *pb.SetContractRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// ApproveContract adds [Client.ApproveContract] to the batch.
func (b *Batch) ApproveContract(request *pb.ApproveContractRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// AddTask adds [Client.AddTask] to the batch.
func (b *Batch) AddTask(request *pb.AddTaskRequest) Deferred[*pb.Task] {
	return add[*pb.Task](b, request)
}

// UpdateTask adds [Client.UpdateTask] to the batch.
func (b *Batch) UpdateTask(request *pb.UpdateTaskRequest) Deferred[*pb.Task] {
	return add[*pb.Task](b, request)
}

// RemoveTask adds [Client.RemoveTask] to the batch.
func (b *Batch) RemoveTask(request *pb.RemoveTaskRequest) Deferred[*pb.Task] {
	return add[*pb.Task](b, request)
}

// ClaimTask adds [Client.ClaimTask] to the batch.
func (b *Batch) ClaimTask(request *pb.ClaimTaskRequest) Deferred[*pb.TaskClaim] {
	return add[*pb.TaskClaim](b, request)
}

// AddEvidence adds [Client.AddEvidence] to the batch.
func (b *Batch) AddEvidence(request *pb.AddEvidenceRequest) Deferred[*pb.TaskEvidence] {
	return add[*pb.TaskEvidence](b, request)
}

// RemoveEvidence adds [Client.RemoveEvidence] to the batch.
func (b *Batch) RemoveEvidence(request *pb.RemoveEvidenceRequest) Deferred[*pb.TaskEvidence] {
	return add[*pb.TaskEvidence](b, request)
}

// SetProofState adds [Client.SetProofState] to the batch.
func (b *Batch) SetProofState(request *pb.SetProofStateRequest) Deferred[*pb.TaskEvidence] {
	return add[*pb.TaskEvidence](b, request)
}

// MarkStaleEvidence adds [Client.MarkStaleEvidence] to the batch.
func (b *Batch) MarkStaleEvidence(request *pb.MarkStaleEvidenceRequest) Deferred[*pb.SessionTasks] {
	return add[*pb.SessionTasks](b, request)
}

// ClaimAutoContinue adds [Client.ClaimAutoContinue] to the batch.
func (b *Batch) ClaimAutoContinue(request *pb.ClaimAutoContinueRequest) Deferred[*pb.ClaimAutoContinueResponse] {
	return add[*pb.ClaimAutoContinueResponse](b, request)
}

// FormatTasksForInjection adds [Client.FormatTasksForInjection] to the batch.
func (b *Batch) FormatTasksForInjection(request *pb.FormatTasksForInjectionRequest) Deferred[*pb.TasksText] {
	return add[*pb.TasksText](b, request)
}

// GetArchiveSummary adds [Client.GetArchiveSummary] to the batch.
func (b *Batch) GetArchiveSummary(request *pb.GetArchiveSummaryRequest) Deferred[*pb.TasksText] {
	return add[*pb.TasksText](b, request)
}

// ListSessionsWithPlans adds [Client.ListSessionsWithPlans] to the batch.
func (b *Batch) ListSessionsWithPlans(request *pb.ListSessionsWithPlansRequest) Deferred[*pb.ListSessionsWithPlansResponse] {
	return add[*pb.ListSessionsWithPlansResponse](b, request)
}

// AddTimelineEvent adds [Client.AddTimelineEvent] to the batch.
func (b *Batch) AddTimelineEvent(request *pb.AddTimelineEventRequest) Deferred[*pb.TimelineEvent] {
	return add[*pb.TimelineEvent](b, request)
}

// AddAction adds [Client.AddAction] to the batch.
func (b *Batch) AddAction(request *pb.AddActionRequest) Deferred[*pb.TimelineEvent] {
	return add[*pb.TimelineEvent](b, request)
}

// AddDecision adds [Client.AddDecision] to the batch.
func (b *Batch) AddDecision(request *pb.AddDecisionRequest) Deferred[*pb.TimelineEvent] {
	return add[*pb.TimelineEvent](b, request)
}

// AddMilestone adds [Client.AddMilestone] to the batch.
func (b *Batch) AddMilestone(request *pb.AddMilestoneRequest) Deferred[*pb.TimelineEvent] {
	return add[*pb.TimelineEvent](b, request)
}

// AddError adds [Client.AddError] to the batch.
func (b *Batch) AddError(request *pb.AddErrorRequest) Deferred[*pb.TimelineEvent] {
	return add[*pb.TimelineEvent](b, request)
}

// AddFileChange adds [Client.AddFileChange] to the batch.
func (b *Batch) AddFileChange(request *pb.AddFileChangeRequest) Deferred[*pb.TimelineEvent] {
	return add[*pb.TimelineEvent](b, request)
}

// ImportTimeline adds [Client.ImportTimeline] to the batch.
func (b *Batch) ImportTimeline(request *pb.ImportTimelineRequest) Deferred[*pb.Timeline] {
	return add[*pb.Timeline](b, request)
}

// GetTimeline adds [Client.GetTimeline] to the batch.
func (b *Batch) GetTimeline(request *pb.GetTimelineRequest) Deferred[*pb.Timeline] {
	return add[*pb.Timeline](b, request)
}

// ListTimelineEvents adds [Client.ListTimelineEvents] to the batch.
func (b *Batch) ListTimelineEvents(request *pb.ListTimelineEventsRequest) Deferred[*pb.ListTimelineEventsResponse] {
	return add[*pb.ListTimelineEventsResponse](b, request)
}

// RenderTimeline adds [Client.RenderTimeline] to the batch.
func (b *Batch) RenderTimeline(request *pb.RenderTimelineRequest) Deferred[*pb.RenderTimelineResponse] {
	return add[*pb.RenderTimelineResponse](b, request)
}

// CreateToken adds [Client.CreateToken] to the batch.
func (b *Batch) CreateToken(request *pb.CreateTokenRequest) Deferred[*pb.Token] {
	return add[*pb.Token](b, request)
}

// ListTokens adds [Client.ListTokens] to the batch.
func (b *Batch) ListTokens(request *pb.ListTokensRequest) Deferred[*pb.ListTokensResponse] {
	return add[*pb.ListTokensResponse](b, request)
}

// RevokeToken adds [Client.RevokeToken] to the batch.
func (b *Batch) RevokeToken(request *pb.RevokeTokenRequest) Deferred[*pb.Token] {
	return add[*pb.Token](b, request)
}

// VerifyToken adds [Client.VerifyToken] to the batch.
func (b *Batch) VerifyToken(request *pb.VerifyTokenRequest) Deferred[*pb.Token] {
	return add[*pb.Token](b, request)
}

// RecordToolCall adds [Client.RecordToolCall] to the batch.
func (b *Batch) RecordToolCall(request *pb.RecordToolCallRequest) Deferred[*pb.ToolCallRecord] {
	return add[*pb.ToolCallRecord](b, request)
}

// ListToolCalls adds [Client.ListToolCalls] to the batch.
func (b *Batch) ListToolCalls(request *pb.ListToolCallsRequest) Deferred[*pb.ListToolCallsResponse] {
	return add[*pb.ListToolCallsResponse](b, request)
}

// ListToolProfiles adds [Client.ListToolProfiles] to the batch.
func (b *Batch) ListToolProfiles(request *pb.ListToolProfilesRequest) Deferred[*pb.ListToolProfilesResponse] {
	return add[*pb.ListToolProfilesResponse](b, request)
}

// SplitBudget adds [Client.SplitBudget] to the batch.
func (b *Batch) SplitBudget(request *pb.SplitBudgetRequest) Deferred[*pb.SplitBudgetResponse] {
	return add[*pb.SplitBudgetResponse](b, request)
}

// DecideDelivery adds [Client.DecideDelivery] to the batch.
func (b *Batch) DecideDelivery(request *pb.DecideDeliveryRequest) Deferred[*pb.DeliveryDecision] {
	return add[*pb.DeliveryDecision](b, request)
}

// RecordDelivery adds [Client.RecordDelivery] to the batch.
func (b *Batch) RecordDelivery(request *pb.RecordDeliveryRequest) Deferred[*pb.TrackedFile] {
	return add[*pb.TrackedFile](b, request)
}

// EstimateConfidence adds [Client.EstimateConfidence] to the batch.
func (b *Batch) EstimateConfidence(request *pb.EstimateConfidenceRequest) Deferred[*pb.EstimateConfidenceResponse] {
	return add[*pb.EstimateConfidenceResponse](b, request)
}

// TrackFile adds [Client.TrackFile] to the batch.
func (b *Batch) TrackFile(request *pb.TrackFileRequest) Deferred[*pb.TrackedFile] {
	return add[*pb.TrackedFile](b, request)
}

// UpdateTrackedFile adds [Client.UpdateTrackedFile] to the batch.
func (b *Batch) UpdateTrackedFile(request *pb.UpdateTrackedFileRequest) Deferred[*pb.TrackedFile] {
	return add[*pb.TrackedFile](b, request)
}

// LookupFile adds [Client.LookupFile] to the batch.
func (b *Batch) LookupFile(request *pb.LookupFileRequest) Deferred[*pb.FileLookup] {
	return add[*pb.FileLookup](b, request)
}

// PeekFile adds [Client.PeekFile] to the batch.
func (b *Batch) PeekFile(request *pb.PeekFileRequest) Deferred[*pb.FileLookup] {
	return add[*pb.FileLookup](b, request)
}

// ListTrackedFiles adds [Client.ListTrackedFiles] to the batch.
func (b *Batch) ListTrackedFiles(request *pb.ListTrackedFilesRequest) Deferred[*pb.ListTrackedFilesResponse] {
	return add[*pb.ListTrackedFilesResponse](b, request)
}

// GetTracker adds [Client.GetTracker] to the batch.
func (b *Batch) GetTracker(request *pb.GetTrackerRequest) Deferred[*pb.Tracker] {
	return add[*pb.Tracker](b, request)
}

// ResizeTracker adds [Client.ResizeTracker] to the batch.
func (b *Batch) ResizeTracker(request *pb.ResizeTrackerRequest) Deferred[*pb.Tracker] {
	return add[*pb.Tracker](b, request)
}

// ResetTracker adds [Client.ResetTracker] to the batch.
func (b *Batch) ResetTracker(request *pb.ResetTrackerRequest) Deferred[*pb.Tracker] {
	return add[*pb.Tracker](b, request)
}

// ImportTracker adds [Client.ImportTracker] to the batch.
func (b *Batch) ImportTracker(request *pb.ImportTrackerRequest) Deferred[*pb.Tracker] {
	return add[*pb.Tracker](b, request)
}

// AppendMessages adds [Client.AppendMessages] to the batch.
func (b *Batch) AppendMessages(request *pb.AppendMessagesRequest) Deferred[*pb.AppendMessagesResponse] {
	return add[*pb.AppendMessagesResponse](b, request)
}

// ListMessages adds [Client.ListMessages] to the batch.
func (b *Batch) ListMessages(request *pb.ListMessagesRequest) Deferred[*pb.ListMessagesResponse] {
	return add[*pb.ListMessagesResponse](b, request)
}

// FindMessageIds adds [Client.FindMessageIds] to the batch.
func (b *Batch) FindMessageIds(request *pb.FindMessageIdsRequest) Deferred[*pb.FindMessageIdsResponse] {
	return add[*pb.FindMessageIdsResponse](b, request)
}

// PopMessage adds [Client.PopMessage] to the batch.
func (b *Batch) PopMessage(request *pb.PopMessageRequest) Deferred[*pb.Message] {
	return add[*pb.Message](b, request)
}

// ClearMessages adds [Client.ClearMessages] to the batch.
func (b *Batch) ClearMessages(request *pb.ClearMessagesRequest) Deferred[*pb.ClearMessagesResponse] {
	return add[*pb.ClearMessagesResponse](b, request)
}

// ReplaceMessages adds [Client.ReplaceMessages] to the batch.
func (b *Batch) ReplaceMessages(request *pb.ReplaceMessagesRequest) Deferred[*pb.ReplaceMessagesResponse] {
	return add[*pb.ReplaceMessagesResponse](b, request)
}

// RewriteMessages adds [Client.RewriteMessages] to the batch.
func (b *Batch) RewriteMessages(request *pb.RewriteMessagesRequest) Deferred[*pb.RewriteMessagesResponse] {
	return add[*pb.RewriteMessagesResponse](b, request)
}

// EstimateTokens adds [Client.EstimateTokens] to the batch.
func (b *Batch) EstimateTokens(request *pb.EstimateTokensRequest) Deferred[*pb.EstimateTokensResponse] {
	return add[*pb.EstimateTokensResponse](b, request)
}

// GetValue adds [Client.GetValue] to the batch.
func (b *Batch) GetValue(request *pb.GetValueRequest) Deferred[*pb.Value] {
	return add[*pb.Value](b, request)
}

// ListNamedValues adds [Client.ListNamedValues] to the batch.
func (b *Batch) ListNamedValues(request *pb.ListNamedValuesRequest) Deferred[*pb.ListValuesResponse] {
	return add[*pb.ListValuesResponse](b, request)
}

// PutValue adds [Client.PutValue] to the batch.
func (b *Batch) PutValue(request *pb.PutValueRequest) Deferred[*pb.Value] {
	return add[*pb.Value](b, request)
}

// RenewValue adds [Client.RenewValue] to the batch.
func (b *Batch) RenewValue(request *pb.RenewValueRequest) Deferred[*pb.Value] {
	return add[*pb.Value](b, request)
}

// DeleteValue adds [Client.DeleteValue] to the batch.
func (b *Batch) DeleteValue(request *pb.DeleteValueRequest) Deferred[*pb.DeleteValuesResponse] {
	return add[*pb.DeleteValuesResponse](b, request)
}

// ListValues adds [Client.ListValues] to the batch.
func (b *Batch) ListValues(request *pb.ListValuesRequest) Deferred[*pb.ListValuesResponse] {
	return add[*pb.ListValuesResponse](b, request)
}

// DeleteValues adds [Client.DeleteValues] to the batch.
func (b *Batch) DeleteValues(request *pb.DeleteValuesRequest) Deferred[*pb.DeleteValuesResponse] {
	return add[*pb.DeleteValuesResponse](b, request)
}
