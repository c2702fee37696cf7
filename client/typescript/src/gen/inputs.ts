// Generated from the proto files by `make generate`. DO NOT EDIT.

import type { UnknownField } from "@bufbuild/protobuf";
import type { EnumInput } from "../inputs.js";
import type * as pb from "./types.js";

export type AbortPlanRequestInput = {
  $typeName?: "sessiondb.v1.AbortPlanRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AcknowledgeCriticFeedbackRequestInput = {
  $typeName?: "sessiondb.v1.AcknowledgeCriticFeedbackRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The lease of the entry that was taken.
   */
  lease?: LeaseInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AcknowledgeEventsRequestInput = {
  $typeName?: "sessiondb.v1.AcknowledgeEventsRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
  /**
   * The cursor of the last event or page that you have dealt with.
   */
  cursor?: string | undefined;
  /**
   * The consumer's cursor when you read those events.
   */
  expectedCursor?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AcquireLeaseRequestInput = {
  $typeName?: "sessiondb.v1.AcquireLeaseRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
  /**
   * The session that the name belongs to, and that the lease is deleted with. By default the name
   * belongs to the namespace.
   */
  sessionId?: string | undefined;
  /**
   * Who is taking it, for people to read.
   */
  holder?: string | undefined;
  /**
   * How long until someone else may take it over, unless it is renewed. By default 30.
   */
  ttlSeconds?: number | undefined;
  /**
   * How long to wait for it to be released or to expire.
   */
  waitSeconds?: number | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddActionRequestInput = {
  $typeName?: "sessiondb.v1.AddActionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  toolName?: string | undefined;
  /**
   * What the tool worked on, such as a path or a command.
   */
  target?: string | undefined;
  /**
   * How long it took.
   */
  durationNs?: number | bigint | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddDecisionRequestInput = {
  $typeName?: "sessiondb.v1.AddDecisionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  decision?: string | undefined;
  reason?: string | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddErrorRequestInput = {
  $typeName?: "sessiondb.v1.AddErrorRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  error?: string | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddEvidenceRequestInput = {
  $typeName?: "sessiondb.v1.AddEvidenceRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  taskId?: string | undefined;
  /**
   * Its id is ignored. Its created_at is by default now.
   */
  evidence?: TaskEvidenceInput | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddFileChangeRequestInput = {
  $typeName?: "sessiondb.v1.AddFileChangeRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  /**
   * Usually `create`, `modify` or `delete`.
   */
  action?: string | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddMilestoneRequestInput = {
  $typeName?: "sessiondb.v1.AddMilestoneRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  description?: string | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddTaskRequestInput = {
  $typeName?: "sessiondb.v1.AddTaskRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  title?: string | undefined;
  description?: string | undefined;
  /**
   * By default pending.
   */
  status?: EnumInput<typeof pb.TaskStatus> | undefined;
  runId?: string | undefined;
  /**
   * The ids of the tasks that must be completed before this one can be claimed.
   */
  dependsOn?: Array<string> | undefined;
  /**
   * How often it may be claimed before it fails. By default there is no limit.
   */
  maxAttempts?: number | bigint | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AddTimelineEventRequestInput = {
  $typeName?: "sessiondb.v1.AddTimelineEventRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  type?: string | undefined;
  content?: string | undefined;
  metadata?: { [key: string]: string } | undefined;
  /**
   * How long it took.
   */
  durationNs?: number | bigint | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AnyInput = {
  $typeName?: "google.protobuf.Any";
  $unknown?: UnknownField[] | undefined;
  typeUrl?: string | undefined;
  value?: Uint8Array | undefined;
};

export type AppendItemsRequestInput = {
  $typeName?: "sessiondb.v1.AppendItemsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Each is an item or a whole response. Python takes dicts and the SDKs' own objects.
   */
  items?: Array<string | object> | undefined;
  format?: EnumInput<typeof pb.ItemFormat> | undefined;
  /**
   * The importance of each message that is stored, from 0 to 1.
   */
  importance?: number | undefined;
  /**
   * The model that made the responses, where they do not say. Bedrock's do not.
   */
  model?: string | undefined;
  /**
   * The tier that their calls were billed at, such as `batch`, where they do not say.
   */
  serviceTier?: string | undefined;
  /**
   * The phase that their calls count under.
   */
  phase?: EnumInput<typeof pb.Phase> | undefined;
  /**
   * Filled in by a client that has prices.
   */
  callCosts?: Array<CallCostInput> | undefined;
  /**
   * Do not count the usage that the items report, because you record it yourself.
   */
  skipUsage?: boolean | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type AppendMessagesRequestInput = {
  $typeName?: "sessiondb.v1.AppendMessagesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  messages?: Array<MessageInput> | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ApproveContractRequestInput = {
  $typeName?: "sessiondb.v1.ApproveContractRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ApprovePlanRequestInput = {
  $typeName?: "sessiondb.v1.ApprovePlanRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type BatchRequestInput = {
  $typeName?: "sessiondb.v1.BatchRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The request messages of other RPCs.
   */
  requests?: Array<AnyInput> | undefined;
  /**
   * Apply each request on its own: one that fails gets its error, and the rest still commit.
   */
  independent?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type BeginCriticReviewRequestInput = {
  $typeName?: "sessiondb.v1.BeginCriticReviewRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The text of the agent's reply.
   */
  reply?: string | undefined;
  /**
   * The ids of the tool calls in that reply.
   */
  toolCallIds?: Array<string> | undefined;
  /**
   * How long until the review is offered again, unless it gets a verdict. With it, the review comes
   * with a lease. Without it, a reply is offered again after 30 seconds, and a plan at once.
   */
  ttlSeconds?: number | undefined;
  /**
   * Who will review, for people to read.
   */
  holder?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type BeginStepRequestInput = {
  $typeName?: "sessiondb.v1.BeginStepRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Unique in the session. Usually the id of the tool call.
   */
  stepId?: string | undefined;
  /**
   * The tool.
   */
  name?: string | undefined;
  /**
   * Compared as JSON where they parse, so that spacing and the order of keys do not matter.
   */
  arguments?: unknown | undefined;
  /**
   * Running it twice does no harm, so it may run again once it is unknown. The first call decides.
   */
  idempotent?: boolean | undefined;
  /**
   * It must not run until ResolveStep approves it. The first call decides.
   */
  needsApproval?: boolean | undefined;
  /**
   * Who will run it, for people to read.
   */
  holder?: string | undefined;
  /**
   * How long until the step counts as unknown, unless its lease is renewed. By default 30; but a
   * step that is begun under a lease runs for as long as that lease is live.
   */
  ttlSeconds?: number | undefined;
  /**
   * How long to wait while the step awaits approval, or is running elsewhere.
   */
  waitSeconds?: number | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type BuildCompactionSummaryRequestInput = {
  $typeName?: "sessiondb.v1.BuildCompactionSummaryRequest";
  $unknown?: UnknownField[] | undefined;
  messages?: Array<MessageInput> | undefined;
  summaryInstructions?: string | undefined;
  previousContext?: string | undefined;
};

export type BuildContextRequestInput = {
  $typeName?: "sessiondb.v1.BuildContextRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  maxTokens?: number | bigint | undefined;
  /**
   * By default the session's prompt_override, or else the system messages that open the transcript.
   * The empty string means none.
   */
  systemPrompt?: string | undefined;
  /**
   * Also write the context as a request in this format, and count all that the request holds.
   */
  format?: EnumInput<typeof pb.ItemFormat> | undefined;
  /**
   * With a format, the tool definitions that you will send. They are counted, and not returned.
   */
  tools?: Array<string | object> | undefined;
  /**
   * With a format, mark the system prompt and the conversation for the provider's prompt cache.
   */
  cacheMarkers?: boolean | undefined;
  /**
   * As in ListItems.
   */
  markBytes?: boolean | undefined;
};

export type BuildSessionPrimerRequestInput = {
  $typeName?: "sessiondb.v1.BuildSessionPrimerRequest";
  $unknown?: UnknownField[] | undefined;
  task?: string | undefined;
  /**
   * Also rank the insights that share no word with the task.
   */
  includeUnrelated?: boolean | undefined;
  /**
   * The most that the text may have, by the store's estimate.
   */
  maxTokens?: number | bigint | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
};

export type CallCostInput = {
  $typeName?: "sessiondb.v1.CallCost";
  $unknown?: UnknownField[] | undefined;
  /**
   * The call's place among those of the request, from 0.
   */
  index?: number | bigint | undefined;
  /**
   * The cost is taken only if the store counts this many tokens for the call too.
   */
  totalTokens?: number | bigint | undefined;
  costNanoUsd?: number | bigint | undefined;
};

export type CheckLeaseRequestInput = {
  $typeName?: "sessiondb.v1.CheckLeaseRequest";
  $unknown?: UnknownField[] | undefined;
  lease?: LeaseInput | undefined;
  /**
   * How long to wait for a request to stop.
   */
  waitSeconds?: number | undefined;
  /**
   * The lease's session. With it, a wait is not woken by the changes of other sessions.
   */
  sessionId?: string | undefined;
};

export type CheckRequestInput = {
  $typeName?: "sessiondb.v1.CheckRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Check the whole store, not only this namespace.
   */
  allNamespaces?: boolean | undefined;
};

export type ClaimAutoContinueRequestInput = {
  $typeName?: "sessiondb.v1.ClaimAutoContinueRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ClaimTaskRequestInput = {
  $typeName?: "sessiondb.v1.ClaimTaskRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Who is taking it, for people to read.
   */
  holder?: string | undefined;
  /**
   * How long until someone else may take the task over, unless the lease is renewed. By default 30.
   */
  ttlSeconds?: number | undefined;
  /**
   * How long to wait for a task to become ready.
   */
  waitSeconds?: number | undefined;
  /**
   * Take only this task. By default any.
   */
  taskId?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ClearGoalRequestInput = {
  $typeName?: "sessiondb.v1.ClearGoalRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ClearMessagesRequestInput = {
  $typeName?: "sessiondb.v1.ClearMessagesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ClearTasksRequestInput = {
  $typeName?: "sessiondb.v1.ClearTasksRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type CommitCompactionRequestInput = {
  $typeName?: "sessiondb.v1.CommitCompactionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  token?: string | undefined;
  /**
   * Trimmed, and marked with `[COMPACTION SUMMARY]`. If it is blank, the built-in one is used.
   */
  summary?: string | undefined;
  /**
   * Stored as the session's last_compaction_mode, such as `llm`. By default that stays as it is.
   */
  mode?: string | undefined;
  /**
   * The focus of the built-in summary, if it comes to that.
   */
  summaryInstructions?: string | undefined;
  /**
   * Messages to put right after the summary, as in Compact.
   */
  postSummaryMessages?: Array<MessageInput> | undefined;
  /**
   * The phase of the snapshot.
   */
  phase?: EnumInput<typeof pb.Phase> | undefined;
  /**
   * Return the live view that would result, and write nothing.
   */
  dryRun?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type CompactRequestInput = {
  $typeName?: "sessiondb.v1.CompactRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * If unspecified or unknown, selective when max_tokens is given and otherwise cut.
   */
  strategy?: EnumInput<typeof pb.CompactionStrategy> | undefined;
  /**
   * The most that the new live view may cost. Required by every strategy but cut.
   */
  maxTokens?: number | bigint | undefined;
  /**
   * For cut: how many messages to keep. 0 or less means 20; held between 5 and 200.
   */
  keepRecent?: number | bigint | undefined;
  /**
   * For cut: keep what fits in this many tokens, up to 64,000, and at least two messages.
   */
  keepRecentTokens?: number | bigint | undefined;
  /**
   * For cut: keep this share of the tokens, held between 0.05 and 0.9, and no less than
   * keep_recent_tokens or keep_recent; then move on to a user message.
   */
  keepRecentFraction?: number | undefined;
  /**
   * For cut: what the summary should name as its focus.
   */
  summaryInstructions?: string | undefined;
  /**
   * For cut: messages to put right after the summary. Blank ones are skipped. A system message with
   * no kind becomes an injection, which BuildContext replaces with the open tasks.
   */
  postSummaryMessages?: Array<MessageInput> | undefined;
  /**
   * For summarize: how many messages to keep. By default 8.
   */
  minMessages?: number | bigint | undefined;
  /**
   * For all but cut: a message whose content has one of these, exactly, is kept.
   */
  preservePatterns?: Array<string> | undefined;
  /**
   * For all but cut.
   */
  signals?: CompactionSignalsInput | undefined;
  /**
   * The phase of the snapshot.
   */
  phase?: EnumInput<typeof pb.Phase> | undefined;
  /**
   * Return the live view that would result, and write nothing.
   */
  dryRun?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type CompactionSignalsInput = {
  $typeName?: "sessiondb.v1.CompactionSignals";
  $unknown?: UnknownField[] | undefined;
  /**
   * Case is ignored in this list and the next two.
   */
  error?: Array<string> | undefined;
  decision?: Array<string> | undefined;
  convention?: Array<string> | undefined;
  code?: Array<string> | undefined;
};

export type ContextSnapshotInput = {
  $typeName?: "sessiondb.v1.ContextSnapshot";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * From 1, in each session.
   */
  number?: number | bigint | undefined;
  phase?: EnumInput<typeof pb.Phase> | undefined;
  tokens?: number | bigint | undefined;
  createdAt?: Date | string | TimestampInput | undefined;
  summary?: string | undefined;
  /**
   * Fixed facts, such as paths, error messages and invariants. They are never edited or dropped.
   */
  anchors?: Array<string> | undefined;
};

export type ConventionInput = {
  $typeName?: "sessiondb.v1.Convention";
  $unknown?: UnknownField[] | undefined;
  id?: string | undefined;
  rule?: string | undefined;
  examples?: Array<string> | undefined;
  /**
   * Where it was first learned.
   */
  source?: string | undefined;
  /**
   * From 0 to 1. It starts at 0.7, and each repeat adds 0.05.
   */
  confidence?: number | undefined;
  appliedCount?: number | bigint | undefined;
};

export type CreateConsumerRequestInput = {
  $typeName?: "sessiondb.v1.CreateConsumerRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
  /**
   * Begin with the oldest event still kept, not with the next change.
   */
  fromOldest?: boolean | undefined;
  /**
   * If the name is in use, return that consumer unchanged.
   */
  existOk?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type CreateSessionRequestInput = {
  $typeName?: "sessiondb.v1.CreateSessionRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Your own id, trimmed. By default 16 random hex digits.
   */
  sessionId?: string | undefined;
  title?: string | undefined;
  /**
   * Free text such as `subagent`. Empty for an ordinary chat. A project's first `worker` is the
   * one that EnsureWorker returns.
   */
  kind?: string | undefined;
  /**
   * Leave the session out of lists that do not ask for hidden ones.
   */
  hidden?: boolean | undefined;
  /**
   * The user or application that the session belongs to.
   */
  owner?: string | undefined;
  labels?: { [key: string]: string } | undefined;
  /**
   * The session that started this subagent.
   */
  spawnedBy?: string | undefined;
  projectId?: string | undefined;
  /**
   * For a session that began elsewhere. By default now.
   */
  createdAt?: Date | string | TimestampInput | undefined;
  /**
   * If the id is in use, return that session unchanged.
   */
  existOk?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type CreateTokenRequestInput = {
  $typeName?: "sessiondb.v1.CreateTokenRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Says whose it is. It need not be unique.
   */
  name?: string | undefined;
  /**
   * Required. 32 to 256 random characters of base64 or hex, as from `secrets.token_urlsafe()`.
   */
  secret?: string | undefined;
  /**
   * Required.
   */
  role?: EnumInput<typeof pb.TokenRole> | undefined;
  /**
   * The namespaces that it may use, or `*` for every one. By default the namespace of this call.
   */
  namespaces?: Array<string> | undefined;
  /**
   * Fields of live state to blank, in addition to those that the server blanks.
   */
  redact?: RedactionPolicyInput | undefined;
  /**
   * A time in the future. By default the token never expires.
   */
  expiresAt?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type CriticReviewInput = {
  $typeName?: "sessiondb.v1.CriticReview";
  $unknown?: UnknownField[] | undefined;
  /**
   * If false, there is nothing to do and no verdict to record.
   */
  shouldReview?: boolean | undefined;
  /**
   * `plan_proposed`, `plan_completed` or `assistant_turn`.
   */
  trigger?: string | undefined;
  /**
   * Tells this plan or reply from others.
   */
  signature?: string | undefined;
  /**
   * Only with should_review, and if ttl_seconds was given.
   */
  lease?: LeaseInput | undefined;
};

export type DecayLessonsRequestInput = {
  $typeName?: "sessiondb.v1.DecayLessonsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * From 0 to 1.
   */
  factor?: number | undefined;
  /**
   * Decay only the insights that have been unused for this long, and no convention.
   */
  minIdleSeconds?: number | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type DecideDeliveryRequestInput = {
  $typeName?: "sessiondb.v1.DecideDeliveryRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  contentHash?: string | undefined;
  /**
   * The size of the content in UTF-8. No short form is chosen that would cost more.
   */
  sizeBytes?: number | bigint | undefined;
  /**
   * The file's symbols as they are now. A delta needs them, with spans that do not overlap.
   */
  symbols?: Array<FileSymbolInput> | undefined;
  /**
   * The size of the agent's context now, in tokens, if you know it.
   */
  contextUsed?: number | bigint | undefined;
  /**
   * The size of the model's context window, in tokens. By default the max_context_tokens of the
   * session's live state or, without that, a size guessed from the model's name.
   */
  contextWindow?: number | bigint | undefined;
  model?: string | undefined;
  /**
   * The size of one pointer as you render it. By default that of the line in the decision.
   */
  pointerBytes?: number | bigint | undefined;
  /**
   * The size of the file's signatures as you render them, if you know it.
   */
  signatureBytes?: number | bigint | undefined;
};

export type DeleteConsumerRequestInput = {
  $typeName?: "sessiondb.v1.DeleteConsumerRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type DeleteRuleRequestInput = {
  $typeName?: "sessiondb.v1.DeleteRuleRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type DeleteSessionRequestInput = {
  $typeName?: "sessiondb.v1.DeleteSessionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Delete only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type DeleteValueRequestInput = {
  $typeName?: "sessiondb.v1.DeleteValueRequest";
  $unknown?: UnknownField[] | undefined;
  key?: Array<string> | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * Delete only if the value's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type DeleteValuesRequestInput = {
  $typeName?: "sessiondb.v1.DeleteValuesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Whole leading parts of the key. No parts at all match every key.
   */
  prefix?: Array<string> | undefined;
  /**
   * The text that the part after the prefix starts with.
   */
  startsWith?: string | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type DetectForkPromotionCandidatesRequestInput = {
  $typeName?: "sessiondb.v1.DetectForkPromotionCandidatesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * How many to return at most. 0 or less means 12.
   */
  maxCandidates?: number | bigint | undefined;
  /**
   * The longest summary, in code points. Less than 8 means 220.
   */
  maxSummaryLength?: number | bigint | undefined;
};

export type EnsureMainRequestInput = {
  $typeName?: "sessiondb.v1.EnsureMainRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type EnsureWorkerRequestInput = {
  $typeName?: "sessiondb.v1.EnsureWorkerRequest";
  $unknown?: UnknownField[] | undefined;
  projectId?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type EraseNamespaceRequestInput = {
  $typeName?: "sessiondb.v1.EraseNamespaceRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The namespace of this connection. Naming it guards against erasing the wrong one.
   */
  name?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type EraseOwnerRequestInput = {
  $typeName?: "sessiondb.v1.EraseOwnerRequest";
  $unknown?: UnknownField[] | undefined;
  owner?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type EstimateConfidenceRequestInput = {
  $typeName?: "sessiondb.v1.EstimateConfidenceRequest";
  $unknown?: UnknownField[] | undefined;
  tokensSince?: number | bigint | undefined;
  /**
   * By default a size guessed from the model's name. 0 or less gives low confidence.
   */
  contextWindow?: number | bigint | undefined;
  model?: string | undefined;
};

export type EstimateTokensRequestInput = {
  $typeName?: "sessiondb.v1.EstimateTokensRequest";
  $unknown?: UnknownField[] | undefined;
  messages?: Array<MessageInput> | undefined;
};

export type ExportLessonsRequestInput = {
  $typeName?: "sessiondb.v1.ExportLessonsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
};

export type ExportSessionRequestInput = {
  $typeName?: "sessiondb.v1.ExportSessionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type FailurePatternInput = {
  $typeName?: "sessiondb.v1.FailurePattern";
  $unknown?: UnknownField[] | undefined;
  id?: string | undefined;
  pattern?: string | undefined;
  /**
   * Where it first happened.
   */
  context?: string | undefined;
  /**
   * The latest that was given. Empty while there is none.
   */
  resolution?: string | undefined;
  /**
   * Set when the failure comes from an outcome.
   */
  language?: string | undefined;
  occurrences?: number | bigint | undefined;
  lastSeenAt?: Date | string | TimestampInput | undefined;
};

export type FieldMaskInput = {
  $typeName?: "google.protobuf.FieldMask";
  $unknown?: UnknownField[] | undefined;
  paths?: Array<string> | undefined;
};

export type FileSymbolInput = {
  $typeName?: "sessiondb.v1.FileSymbol";
  $unknown?: UnknownField[] | undefined;
  /**
   * Its qualified name, or else its bare one.
   */
  key?: string | undefined;
  /**
   * The hash of its text.
   */
  hash?: string | undefined;
  /**
   * Where its text starts in the file, from 0.
   */
  startByte?: number | bigint | undefined;
  /**
   * Just past where it ends.
   */
  endByte?: number | bigint | undefined;
};

export type FindMessageIdsRequestInput = {
  $typeName?: "sessiondb.v1.FindMessageIdsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  messageIds?: Array<string> | undefined;
};

export type FinishStepRequestInput = {
  $typeName?: "sessiondb.v1.FinishStepRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  stepId?: string | undefined;
  result?: unknown | undefined;
  /**
   * Names the encoding of the result.
   */
  format?: string | undefined;
  /**
   * The result says that the tool failed.
   */
  isError?: boolean | undefined;
  /**
   * As BeginStep returned it. It is needed only from a step's second attempt on, and not under that
   * lease. The Python client fills it in for a step that it began.
   */
  lease?: LeaseInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ForkFromMessageRequestInput = {
  $typeName?: "sessiondb.v1.ForkFromMessageRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The parent.
   */
  sessionId?: string | undefined;
  /**
   * The last message that the fork shares.
   */
  messageId?: string | undefined;
  /**
   * By default `Fork: ` and the start of that message.
   */
  title?: string | undefined;
  reason?: string | undefined;
  /**
   * Your own id for the new session. By default 16 random hex digits.
   */
  newSessionId?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type FormatTasksForInjectionRequestInput = {
  $typeName?: "sessiondb.v1.FormatTasksForInjectionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetArchiveSummaryRequestInput = {
  $typeName?: "sessiondb.v1.GetArchiveSummaryRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetConsumerRequestInput = {
  $typeName?: "sessiondb.v1.GetConsumerRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
};

export type GetCostRequestInput = {
  $typeName?: "sessiondb.v1.GetCostRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetLatestSessionRequestInput = {
  $typeName?: "sessiondb.v1.GetLatestSessionRequest";
  $unknown?: UnknownField[] | undefined;
  includeHidden?: boolean | undefined;
  /**
   * Only the sessions of this owner. The empty string selects those that have none.
   */
  owner?: string | undefined;
};

export type GetLessonStatsRequestInput = {
  $typeName?: "sessiondb.v1.GetLessonStatsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
};

export type GetLiveStateRequestInput = {
  $typeName?: "sessiondb.v1.GetLiveStateRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Fields to blank, in addition to those that the server blanks.
   */
  redact?: RedactionPolicyInput | undefined;
};

export type GetSavingsRequestInput = {
  $typeName?: "sessiondb.v1.GetSavingsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetSessionRequestInput = {
  $typeName?: "sessiondb.v1.GetSessionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetSettingsRequestInput = {
  $typeName?: "sessiondb.v1.GetSettingsRequest";
  $unknown?: UnknownField[] | undefined;
};

export type GetSnapshotRequestInput = {
  $typeName?: "sessiondb.v1.GetSnapshotRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  number?: number | bigint | undefined;
};

export type GetStatsRequestInput = {
  $typeName?: "sessiondb.v1.GetStatsRequest";
  $unknown?: UnknownField[] | undefined;
};

export type GetStepRequestInput = {
  $typeName?: "sessiondb.v1.GetStepRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  stepId?: string | undefined;
};

export type GetTasksRequestInput = {
  $typeName?: "sessiondb.v1.GetTasksRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetTimelineRequestInput = {
  $typeName?: "sessiondb.v1.GetTimelineRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetTrackerRequestInput = {
  $typeName?: "sessiondb.v1.GetTrackerRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
};

export type GetValueRequestInput = {
  $typeName?: "sessiondb.v1.GetValueRequest";
  $unknown?: UnknownField[] | undefined;
  key?: Array<string> | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * Answer only if the value's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
};

export type ImportCostRequestInput = {
  $typeName?: "sessiondb.v1.ImportCostRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Rows of one phase are added up, and each stands for at least one call. cost_usd is read only
   * where cost_nano_usd is 0. total_tokens and share are ignored.
   */
  byPhase?: Array<PhaseUsageInput> | undefined;
  /**
   * Take what the session has spent so far out of every total. Its calls are then taken to be in
   * by_phase, so later reports of them are ignored.
   */
  replace?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ImportLessonsRequestInput = {
  $typeName?: "sessiondb.v1.ImportLessonsRequest";
  $unknown?: UnknownField[] | undefined;
  lessons?: LessonsInput | undefined;
  /**
   * Discard what the scope holds. With no lessons given, that empties it.
   */
  replace?: boolean | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ImportSavingsRequestInput = {
  $typeName?: "sessiondb.v1.ImportSavingsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Its totals are stored as given. Its session_id and savings_percent are ignored. If it has no
   * start_time, it starts now.
   */
  savings?: SavingsInput | undefined;
  replace?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ImportSessionPartsRequestInput = {
  $typeName?: "sessiondb.v1.ImportSessionPartsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Stored under their own seq and added to the log, but not to the live view.
   */
  loggedMessages?: Array<MessageInput> | undefined;
  /**
   * Stored under their own seq and added to neither view, as the summary of a compaction is.
   */
  unloggedMessages?: Array<MessageInput> | undefined;
  /**
   * Stored messages to add to the live view, in this order.
   */
  liveRanges?: Array<SeqRangeInput> | undefined;
  /**
   * Oldest first. Their numbers continue from the session's latest snapshot.
   */
  snapshots?: Array<ContextSnapshotInput> | undefined;
  /**
   * They keep their times, and replace any with the same keys.
   */
  values?: Array<ValueInput> | undefined;
  /**
   * Each is recorded as RecordToolCall would record it.
   */
  toolCalls?: Array<ToolCallRecordInput> | undefined;
  /**
   * The rows that ListSpend gives when grouping by call. A row with a call_id counts once in the
   * namespace, as in RecordUsage.
   */
  spend?: Array<SpendInput> | undefined;
  /**
   * Their ids must be unused. No lease comes along, so a step that was running is unknown.
   */
  steps?: Array<StepInput> | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ImportSessionRequestInput = {
  $typeName?: "sessiondb.v1.ImportSessionRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Its revisions, its message_count and its critic's pending fields are ignored.
   */
  session?: SessionInput | undefined;
  messages?: Array<MessageInput> | undefined;
  tasks?: SessionTasksInput | undefined;
  /**
   * Oldest first. The session must have a critic.
   */
  feedback?: Array<PendingCriticFeedbackInput> | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ImportTimelineRequestInput = {
  $typeName?: "sessiondb.v1.ImportTimelineRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * An event with no timestamp gets the present time.
   */
  events?: Array<TimelineEventInput> | undefined;
  /**
   * Replaces the time that the timeline starts at.
   */
  startTime?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ImportTrackerRequestInput = {
  $typeName?: "sessiondb.v1.ImportTrackerRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Most recent first.
   */
  files?: Array<TrackedFileInput> | undefined;
  replace?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type InsightInput = {
  $typeName?: "sessiondb.v1.Insight";
  $unknown?: UnknownField[] | undefined;
  id?: string | undefined;
  content?: string | undefined;
  /**
   * `avoidance`, `preference`, `tool_usage` or `approach`. An import may bring others.
   */
  category?: string | undefined;
  /**
   * The commonest among the modified files, such as `python`, or else `generic`.
   */
  language?: string | undefined;
  /**
   * From 0 to 1. It starts at 0.6, and each further success adds 0.05.
   */
  confidence?: number | undefined;
  successCount?: number | bigint | undefined;
  createdAt?: Date | string | TimestampInput | undefined;
  /**
   * The time of the latest success.
   */
  lastUsedAt?: Date | string | TimestampInput | undefined;
};

export type LearnConventionRequestInput = {
  $typeName?: "sessiondb.v1.LearnConventionRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Trimmed.
   */
  rule?: string | undefined;
  examples?: Array<string> | undefined;
  /**
   * Where the rule comes from. The first is kept.
   */
  source?: string | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type LearnFromOutcomeRequestInput = {
  $typeName?: "sessiondb.v1.LearnFromOutcomeRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Trimmed.
   */
  task?: string | undefined;
  /**
   * How it was tackled. Trimmed; its wording decides an insight's category.
   */
  approach?: string | undefined;
  success?: boolean | undefined;
  toolsUsed?: Array<string> | undefined;
  /**
   * Their extensions decide the language.
   */
  filesModified?: Array<string> | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type LeaseInput = {
  $typeName?: "sessiondb.v1.Lease";
  $unknown?: UnknownField[] | undefined;
  /**
   * Names this turn and no other. Empty if nothing was taken.
   */
  id?: string | undefined;
  /**
   * The fencing token, for systems outside the store. A later turn has a higher one.
   */
  token?: number | bigint | undefined;
  kind?: EnumInput<typeof pb.LeaseKind> | undefined;
  /**
   * The name that it was acquired under, or the id of its task or step.
   */
  name?: string | undefined;
  /**
   * Empty for a lease of the namespace.
   */
  sessionId?: string | undefined;
  /**
   * Who holds it, for people to read. It grants nothing.
   */
  holder?: string | undefined;
  ttlSeconds?: number | undefined;
  acquiredAt?: Date | string | TimestampInput | undefined;
  /**
   * From this time on, someone else may take it over.
   */
  expiresAt?: Date | string | TimestampInput | undefined;
  /**
   * That time has passed, by the store's clock.
   */
  expired?: boolean | undefined;
  /**
   * Someone has asked the holder to stop.
   */
  stopRequested?: boolean | undefined;
  stopReason?: string | undefined;
};

export type LessonsInput = {
  $typeName?: "sessiondb.v1.Lessons";
  $unknown?: UnknownField[] | undefined;
  insights?: Array<InsightInput> | undefined;
  conventions?: Array<ConventionInput> | undefined;
  failurePatterns?: Array<FailurePatternInput> | undefined;
};

export type ListCompactionsRequestInput = {
  $typeName?: "sessiondb.v1.ListCompactionsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Only the compaction that wrote the message with this sequence number, and with its text.
   */
  summarySeq?: number | bigint | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListConsumersRequestInput = {
  $typeName?: "sessiondb.v1.ListConsumersRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListConventionsRequestInput = {
  $typeName?: "sessiondb.v1.ListConventionsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListFailureResolutionsRequestInput = {
  $typeName?: "sessiondb.v1.ListFailureResolutionsRequest";
  $unknown?: UnknownField[] | undefined;
  errorMessage?: string | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListForkTreeRequestInput = {
  $typeName?: "sessiondb.v1.ListForkTreeRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListItemsRequestInput = {
  $typeName?: "sessiondb.v1.ListItemsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  format?: EnumInput<typeof pb.ItemFormat> | undefined;
  /**
   * By default the live view.
   */
  view?: EnumInput<typeof pb.TranscriptView> | undefined;
  /**
   * Write what an SDK takes as bytes as {"$sessiondb.bytes": BASE64}, and not as plain base64.
   */
  markBytes?: boolean | undefined;
  /**
   * Only the items of the newest N messages, and of the rest of a reply that those begin in.
   * An item is usually one message. 0 gives none.
   */
  last?: number | bigint | undefined;
  /**
   * A page has this many messages' worth of items, and goes on to the end of a reply's results.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListLeasesRequestInput = {
  $typeName?: "sessiondb.v1.ListLeasesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * By default every kind.
   */
  kind?: EnumInput<typeof pb.LeaseKind> | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListLessonScopesRequestInput = {
  $typeName?: "sessiondb.v1.ListLessonScopesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListLineageRequestInput = {
  $typeName?: "sessiondb.v1.ListLineageRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListLiveStatesRequestInput = {
  $typeName?: "sessiondb.v1.ListLiveStatesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * By default every source.
   */
  source?: string | undefined;
  /**
   * Fields to blank, in addition to those that the server blanks.
   */
  redact?: RedactionPolicyInput | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListMessagesRequestInput = {
  $typeName?: "sessiondb.v1.ListMessagesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * By default the live view.
   */
  view?: EnumInput<typeof pb.TranscriptView> | undefined;
  /**
   * Only what follows the last message whose sequence number is at most this.
   */
  afterSeq?: number | bigint | undefined;
  /**
   * Only up to the last message whose sequence number is less than this.
   */
  beforeSeq?: number | bigint | undefined;
  /**
   * Skip this many from the start of that range.
   */
  offset?: number | bigint | undefined;
  /**
   * Of what remains, only the newest N. 0 gives none.
   */
  last?: number | bigint | undefined;
  /**
   * Start at exactly this message, in place of after_seq. If the view lacks it, nothing is listed.
   */
  firstSeq?: number | bigint | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListNamedValuesRequestInput = {
  $typeName?: "sessiondb.v1.ListNamedValuesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The last part of each key.
   */
  names?: Array<string> | undefined;
  /**
   * The parts that come before it.
   */
  prefix?: Array<string> | undefined;
  /**
   * Leave the data out.
   */
  keysOnly?: boolean | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * By default as many as fit.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListPendingCriticFeedbackRequestInput = {
  $typeName?: "sessiondb.v1.ListPendingCriticFeedbackRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListRelevantInsightsRequestInput = {
  $typeName?: "sessiondb.v1.ListRelevantInsightsRequest";
  $unknown?: UnknownField[] | undefined;
  task?: string | undefined;
  /**
   * The most insights to list, over all pages. 0 or less means 10.
   */
  limit?: number | bigint | undefined;
  /**
   * Also rank the insights that share no word with the task.
   */
  includeUnrelated?: boolean | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListRulesRequestInput = {
  $typeName?: "sessiondb.v1.ListRulesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListSavingsRequestInput = {
  $typeName?: "sessiondb.v1.ListSavingsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListSessionsRequestInput = {
  $typeName?: "sessiondb.v1.ListSessionsRequest";
  $unknown?: UnknownField[] | undefined;
  includeHidden?: boolean | undefined;
  /**
   * The empty string selects ordinary chats.
   */
  kind?: string | undefined;
  owner?: string | undefined;
  /**
   * Each of these labels must be present with this value.
   */
  labels?: { [key: string]: string } | undefined;
  spawnedBy?: string | undefined;
  projectId?: string | undefined;
  /**
   * Selects the direct forks of this session.
   */
  parentSessionId?: string | undefined;
  pinned?: boolean | undefined;
  archived?: boolean | undefined;
  /**
   * Only the sessions that were last updated at this time or later.
   */
  since?: Date | string | TimestampInput | undefined;
  /**
   * Only the sessions that were last updated before this time.
   */
  until?: Date | string | TimestampInput | undefined;
  /**
   * Selects by project_id or, for a session that has none, by the name of the folder in its label
   * `cwd`, which importers set. The name of `/src/shop` is `shop`.
   */
  project?: string | undefined;
  /**
   * By default the most recently updated first. No index has the other orders, so they cover only
   * the 10,000 most recently updated sessions that the store reads for the filters.
   */
  order?: EnumInput<typeof pb.SessionOrder> | undefined;
  /**
   * Of the sessions that have this label, only the latest for each of its values.
   */
  onePerLabel?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListSessionsWithPlansRequestInput = {
  $typeName?: "sessiondb.v1.ListSessionsWithPlansRequest";
  $unknown?: UnknownField[] | undefined;
  includeHidden?: boolean | undefined;
  /**
   * Leave out completed and aborted plans.
   */
  activeOnly?: boolean | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListSnapshotsRequestInput = {
  $typeName?: "sessiondb.v1.ListSnapshotsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Only snapshots of this phase.
   */
  phase?: EnumInput<typeof pb.Phase> | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListSpendRequestInput = {
  $typeName?: "sessiondb.v1.ListSpendRequest";
  $unknown?: UnknownField[] | undefined;
  by?: EnumInput<typeof pb.SpendGrouping> | undefined;
  /**
   * By default the whole namespace.
   */
  sessionId?: string | undefined;
  /**
   * The first day to count, in UTC, as in `2026-05-01`. Not for a grouping by model or phase.
   */
  firstDay?: string | undefined;
  /**
   * The last day to count.
   */
  lastDay?: string | undefined;
  /**
   * Only the sessions that this owner has, or had when they were deleted, and those of their
   * subagents that have no owner. Not together with session_id.
   */
  owner?: string | undefined;
  /**
   * Only the sessions that exist and have each of these labels with this value, and those of their
   * subagents that have none of these labels. Not together with session_id or owner.
   */
  labels?: { [key: string]: string } | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListStepsRequestInput = {
  $typeName?: "sessiondb.v1.ListStepsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Leave out the steps that are done or denied, at no cost for how many those are.
   */
  openOnly?: boolean | undefined;
  /**
   * By default every status.
   */
  statuses?: Array<EnumInput<typeof pb.StepStatus>> | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListTimelineEventsRequestInput = {
  $typeName?: "sessiondb.v1.ListTimelineEventsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Only events of exactly this type.
   */
  type?: string | undefined;
  /**
   * Only events at or after this time.
   */
  startTime?: Date | string | TimestampInput | undefined;
  /**
   * Only events at or before this time.
   */
  endTime?: Date | string | TimestampInput | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListTokensRequestInput = {
  $typeName?: "sessiondb.v1.ListTokensRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * List only tokens whose namespaces are all among these. By default, all that the caller may see.
   */
  within?: Array<string> | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListToolCallsRequestInput = {
  $typeName?: "sessiondb.v1.ListToolCallsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListToolProfilesRequestInput = {
  $typeName?: "sessiondb.v1.ListToolProfilesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * By default the whole namespace.
   */
  sessionId?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListTrackedFilesRequestInput = {
  $typeName?: "sessiondb.v1.ListTrackedFilesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Only this many, over all pages. 0 or less means all.
   */
  limit?: number | bigint | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type ListValuesRequestInput = {
  $typeName?: "sessiondb.v1.ListValuesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Whole leading parts of the key: `a` matches (a) and (a, b), but not (ab).
   */
  prefix?: Array<string> | undefined;
  /**
   * The text that the part after the prefix starts with: `a` matches (a) and (ab).
   */
  startsWith?: string | undefined;
  /**
   * Only keys greater than this.
   */
  after?: Array<string> | undefined;
  /**
   * Only keys less than this.
   */
  before?: Array<string> | undefined;
  reverse?: boolean | undefined;
  /**
   * Leave the data out.
   */
  keysOnly?: boolean | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type LoadHistoryRequestInput = {
  $typeName?: "sessiondb.v1.LoadHistoryRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  maxTokens?: number | bigint | undefined;
};

export type LookupFileRequestInput = {
  $typeName?: "sessiondb.v1.LookupFileRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  /**
   * The hash to compare with.
   */
  contentHash?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type MarkStaleEvidenceRequestInput = {
  $typeName?: "sessiondb.v1.MarkStaleEvidenceRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The fingerprint of the work as it is now.
   */
  subjectDigest?: string | undefined;
  /**
   * By default, all evidence that has a subject digest.
   */
  evidenceId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type MeasureStatsRequestInput = {
  $typeName?: "sessiondb.v1.MeasureStatsRequest";
  $unknown?: UnknownField[] | undefined;
};

export type MessageInput = {
  $typeName?: "sessiondb.v1.Message";
  $unknown?: UnknownField[] | undefined;
  /**
   * Unique in its session; trimmed. By default a UUIDv7 of the timestamp.
   */
  id?: string | undefined;
  /**
   * Given by the store. It rises with each message stored, is never reused, and may have gaps.
   * So what a compaction writes has a higher one than the kept messages that follow it.
   */
  seq?: number | bigint | undefined;
  /**
   * Usually `user`, `assistant`, `system` or `tool`. Required unless there is a payload.
   */
  role?: string | undefined;
  content?: string | undefined;
  /**
   * By default now. It has no effect on order.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * By default ordinary.
   */
  kind?: EnumInput<typeof pb.MessageKind> | undefined;
  /**
   * Shared by messages that were one in their source.
   */
  groupId?: string | undefined;
  /**
   * The calls that an assistant message makes.
   */
  toolCalls?: Array<ToolCallInput> | undefined;
  /**
   * On a tool result, the call that it answers.
   */
  toolCallId?: string | undefined;
  toolName?: string | undefined;
  /**
   * On a tool message that holds its own call as well as the result, the call's arguments.
   */
  toolArgs?: unknown | undefined;
  toolIsError?: boolean | undefined;
  /**
   * Your own count. By default an estimate from the content and the calls' arguments.
   */
  tokens?: number | bigint | undefined;
  /**
   * The store estimated the tokens, and does so afresh if this message is written again.
   */
  tokensEstimated?: boolean | undefined;
  metadata?: { [key: string]: string } | undefined;
  /**
   * The message in its original form, kept exactly. If it is an item of a known payload_format,
   * ListItems and a context with a format give that item in the place of the other fields.
   */
  payload?: Uint8Array | undefined;
  /**
   * Names the encoding of the payload.
   */
  payloadFormat?: string | undefined;
  /**
   * A summary with this set stands for a run of messages where it is, not for all before it.
   */
  inPlace?: boolean | undefined;
  /**
   * Goes to the log and not to the live view: a record that keeps its place among the messages,
   * but is no part of the conversation.
   */
  logOnly?: boolean | undefined;
  /**
   * How much it matters to a compaction, from 0 to 1. By default the store scores it by its text.
   */
  importance?: number | undefined;
};

export type PausePlanRequestInput = {
  $typeName?: "sessiondb.v1.PausePlanRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type PeekFileRequestInput = {
  $typeName?: "sessiondb.v1.PeekFileRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  /**
   * The hash to compare with.
   */
  contentHash?: string | undefined;
};

export type PendingCriticFeedbackInput = {
  $typeName?: "sessiondb.v1.PendingCriticFeedback";
  $unknown?: UnknownField[] | undefined;
  /**
   * Empty only when there was nothing to take.
   */
  feedback?: string | undefined;
  trigger?: string | undefined;
  round?: number | bigint | undefined;
  queuedAt?: Date | string | TimestampInput | undefined;
  /**
   * Only in the answer to a take with ttl_seconds.
   */
  lease?: LeaseInput | undefined;
};

export type PhaseUsageInput = {
  $typeName?: "sessiondb.v1.PhaseUsage";
  $unknown?: UnknownField[] | undefined;
  phase?: EnumInput<typeof pb.Phase> | undefined;
  usage?: UsageInput | undefined;
  /**
   * The phase's part of the session's tokens, from 0 to 1.
   */
  share?: number | undefined;
};

export type PlanInput = {
  $typeName?: "sessiondb.v1.Plan";
  $unknown?: UnknownField[] | undefined;
  goal?: string | undefined;
  constraints?: string | undefined;
  /**
   * By default executing.
   */
  status?: EnumInput<typeof pb.PlanStatus> | undefined;
  /**
   * Lets the agent take an unprompted turn once the plan is completed.
   */
  autoContinueEnabled?: boolean | undefined;
  /**
   * How many such turns in 24 hours. 0 or less means 5; more than 10 means 10.
   */
  autoContinueMaxIterations?: number | bigint | undefined;
  createdAt?: string | undefined;
  /**
   * Moves when the status does.
   */
  updatedAt?: string | undefined;
};

export type PopMessageRequestInput = {
  $typeName?: "sessiondb.v1.PopMessageRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type PrepareCompactionRequestInput = {
  $typeName?: "sessiondb.v1.PrepareCompactionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * As in Compact, as are the next two.
   */
  keepRecent?: number | bigint | undefined;
  keepRecentTokens?: number | bigint | undefined;
  keepRecentFraction?: number | undefined;
};

export type ProposePlanRequestInput = {
  $typeName?: "sessiondb.v1.ProposePlanRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type PushCriticFeedbackRequestInput = {
  $typeName?: "sessiondb.v1.PushCriticFeedbackRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Trimmed, and cut to 4,000 bytes.
   */
  feedback?: string | undefined;
  /**
   * What set off the review, such as `plan_proposed`.
   */
  trigger?: string | undefined;
  /**
   * Which review of that trigger this was.
   */
  round?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type PutRuleRequestInput = {
  $typeName?: "sessiondb.v1.PutRuleRequest";
  $unknown?: UnknownField[] | undefined;
  name?: string | undefined;
  /**
   * The kinds of change that it guards. At least one.
   */
  kinds?: Array<EnumInput<typeof pb.EventKind>> | undefined;
  /**
   * CEL over `old`, `new` and `event`, which are what a transactional hook is given. An `old` or a
   * `new` that does not exist is null or, where it would be a list, empty.
   */
  expression?: string | undefined;
  /**
   * What a refused caller is told.
   */
  message?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type PutValueRequestInput = {
  $typeName?: "sessiondb.v1.PutValueRequest";
  $unknown?: UnknownField[] | undefined;
  key?: Array<string> | undefined;
  data?: Uint8Array | undefined;
  /**
   * Names the encoding of the data.
   */
  format?: string | undefined;
  /**
   * How long the value lives. By default for ever.
   */
  ttlSeconds?: number | undefined;
  /**
   * Store only once what the data has in common with the session's other values that were put in
   * this way, such as earlier versions of a growing state. It is read as any other value is.
   * Needs session_id.
   */
  deduplicate?: boolean | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * Write only if the value's revision is this. 0 means only if it is absent.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ReadEventsRequestInput = {
  $typeName?: "sessiondb.v1.ReadEventsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Begin after this cursor.
   */
  cursor?: string | undefined;
  /**
   * Begin after what this consumer has acknowledged.
   */
  consumer?: string | undefined;
  /**
   * Begin with the oldest event still kept.
   */
  fromOldest?: boolean | undefined;
  /**
   * By default every kind.
   */
  kinds?: Array<EnumInput<typeof pb.EventKind>> | undefined;
  /**
   * By default every session.
   */
  sessionId?: string | undefined;
  /**
   * How long to wait if no event matches yet.
   */
  waitSeconds?: number | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  start?: { case: "cursor"; value: string } | { case: "consumer"; value: string } | { case: "fromOldest"; value: boolean } | { case: undefined; value?: undefined } | undefined;
};

export type ReadLiveChangesRequestInput = {
  $typeName?: "sessiondb.v1.ReadLiveChangesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Continue after the page that had this cursor. By default, begin with a snapshot.
   */
  cursor?: string | undefined;
  /**
   * Fields to blank, in addition to those that the server blanks.
   */
  redact?: RedactionPolicyInput | undefined;
  /**
   * How long to wait if nothing has changed yet.
   */
  waitSeconds?: number | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
};

export type ReclaimRequestInput = {
  $typeName?: "sessiondb.v1.ReclaimRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordCriticVerdictRequestInput = {
  $typeName?: "sessiondb.v1.RecordCriticVerdictRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * As BeginCriticReview returned it.
   */
  review?: CriticReviewInput | undefined;
  accepted?: boolean | undefined;
  /**
   * What to do better. Required for a rejection.
   */
  feedback?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordDeliveryRequestInput = {
  $typeName?: "sessiondb.v1.RecordDeliveryRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  contentHash?: string | undefined;
  /**
   * How it was sent.
   */
  strategy?: EnumInput<typeof pb.DeliveryStrategy> | undefined;
  /**
   * The tokens that the whole file would have taken.
   */
  originalTokens?: number | bigint | undefined;
  /**
   * The tokens that were sent.
   */
  deliveredTokens?: number | bigint | undefined;
  /**
   * The tool to count it under in the savings ledger. By default `read`.
   */
  toolName?: string | undefined;
  /**
   * The size of the agent's context now, in tokens, if you know it.
   */
  contextUsed?: number | bigint | undefined;
  /**
   * If given, they replace the file's symbol_hashes. Their spans are not needed.
   */
  symbols?: Array<FileSymbolInput> | undefined;
  /**
   * The content was cut short.
   */
  partial?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordFailureRequestInput = {
  $typeName?: "sessiondb.v1.RecordFailureRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * What went wrong, such as an error's text. Trimmed.
   */
  pattern?: string | undefined;
  /**
   * Where it happened. The first is kept.
   */
  context?: string | undefined;
  /**
   * What put it right. Unless blank, it replaces the one before.
   */
  resolution?: string | undefined;
  /**
   * By default `default`.
   */
  scope?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordGoalVerdictRequestInput = {
  $typeName?: "sessiondb.v1.RecordGoalVerdictRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  satisfied?: boolean | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordSavingsRequestInput = {
  $typeName?: "sessiondb.v1.RecordSavingsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  toolName?: string | undefined;
  /**
   * The tokens that the full answer would have taken.
   */
  originalTokens?: number | bigint | undefined;
  /**
   * The tokens that were sent.
   */
  deliveredTokens?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordToolCallRequestInput = {
  $typeName?: "sessiondb.v1.RecordToolCallRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  toolName?: string | undefined;
  /**
   * An id that no other use of a tool in the namespace has. Without one, every report is another use.
   */
  toolCallId?: string | undefined;
  /**
   * Anything that is not a phase counts as unknown.
   */
  phase?: EnumInput<typeof pb.Phase> | undefined;
  inputTokens?: number | bigint | undefined;
  outputTokens?: number | bigint | undefined;
  durationMs?: number | bigint | undefined;
  /**
   * Why it failed. A long text is cut.
   */
  error?: string | undefined;
  /**
   * By default now.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RecordUsageRequestInput = {
  $typeName?: "sessiondb.v1.RecordUsageRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The provider's id for the response. Without one, every report is another call.
   */
  callId?: string | undefined;
  model?: string | undefined;
  /**
   * Anything that is not a phase counts as unknown.
   */
  phase?: EnumInput<typeof pb.Phase> | undefined;
  /**
   * Input that was neither read from a cache nor written to one.
   */
  inputTokens?: number | bigint | undefined;
  outputTokens?: number | bigint | undefined;
  cacheReadTokens?: number | bigint | undefined;
  /**
   * Written to a five-minute cache, or to one whose lifetime you do not know.
   */
  cacheWrite5mTokens?: number | bigint | undefined;
  /**
   * Written to a one-hour cache.
   */
  cacheWrite1hTokens?: number | bigint | undefined;
  /**
   * Rounded once to nano-dollars, half to even. With no cost, the call is unpriced unless the
   * client or the server was given prices.
   */
  costUsd?: number | undefined;
  /**
   * The cost in billionths of a US dollar, in place of cost_usd.
   */
  costNanoUsd?: number | bigint | undefined;
  /**
   * When the call was made. By default now. A call stays on the day of its first report.
   */
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * The provider's own usage object as JSON, in place of the five counts. It may also be the whole
   * response, which then gives the call_id, the model and the tier unless you do.
   */
  usage?: unknown | undefined;
  /**
   * The format of usage: openai_chat, openai_responses, anthropic, gemini, bedrock, ai_sdk or
   * langchain. By default its fields tell.
   */
  format?: string | undefined;
  /**
   * The tier that the call was billed at, such as `batch` or `flex`, if usage does not say.
   */
  serviceTier?: string | undefined;
  /**
   * Filled in by a client that has prices.
   */
  callCosts?: Array<CallCostInput> | undefined;
  /**
   * Another id that this call may have been reported under. What was counted under that id is
   * counted under call_id from now on, and so only once.
   */
  formerCallId?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
  cost?: { case: "costUsd"; value: number } | { case: "costNanoUsd"; value: number | bigint } | { case: undefined; value?: undefined } | undefined;
};

export type RedactionPolicyInput = {
  $typeName?: "sessiondb.v1.RedactionPolicy";
  $unknown?: UnknownField[] | undefined;
  workingDir?: boolean | undefined;
  branch?: boolean | undefined;
  /**
   * The model of the session and of each subagent.
   */
  model?: boolean | undefined;
  /**
   * Every id and slug, of sessions and of subagents.
   */
  sessionId?: boolean | undefined;
  source?: boolean | undefined;
};

export type ReleaseLeaseRequestInput = {
  $typeName?: "sessiondb.v1.ReleaseLeaseRequest";
  $unknown?: UnknownField[] | undefined;
  lease?: LeaseInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RemoveEvidenceRequestInput = {
  $typeName?: "sessiondb.v1.RemoveEvidenceRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  evidenceId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RemoveTaskRequestInput = {
  $typeName?: "sessiondb.v1.RemoveTaskRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  taskId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RenderTimelineRequestInput = {
  $typeName?: "sessiondb.v1.RenderTimelineRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Only events of exactly this type.
   */
  type?: string | undefined;
  /**
   * Only events at or after this time.
   */
  startTime?: Date | string | TimestampInput | undefined;
  /**
   * Only events at or before this time.
   */
  endTime?: Date | string | TimestampInput | undefined;
  /**
   * An event's line is cut to this many code points. By default 80, and at least 40.
   */
  maxWidth?: number | bigint | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type RenewLeaseRequestInput = {
  $typeName?: "sessiondb.v1.RenewLeaseRequest";
  $unknown?: UnknownField[] | undefined;
  lease?: LeaseInput | undefined;
  /**
   * By default the time to live that it was last given.
   */
  ttlSeconds?: number | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RenewValueRequestInput = {
  $typeName?: "sessiondb.v1.RenewValueRequest";
  $unknown?: UnknownField[] | undefined;
  key?: Array<string> | undefined;
  /**
   * By default the time to live that the value was last given.
   */
  ttlSeconds?: number | undefined;
  sessionId?: string | undefined;
  owner?: string | undefined;
  /**
   * Renew only if the value's revision is this. The renewal gives it a new one.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ReplaceMessagesRequestInput = {
  $typeName?: "sessiondb.v1.ReplaceMessagesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The id of every message in the run, in order. At least one.
   */
  messageIds?: Array<string> | undefined;
  messages?: Array<MessageInput> | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RequestStopRequestInput = {
  $typeName?: "sessiondb.v1.RequestStopRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The lease's name. With none, every lease of the session is meant, or every one of the kind.
   */
  name?: string | undefined;
  sessionId?: string | undefined;
  /**
   * With a name, by default named.
   */
  kind?: EnumInput<typeof pb.LeaseKind> | undefined;
  /**
   * Why, for the holder to read.
   */
  reason?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ResetTrackerRequestInput = {
  $typeName?: "sessiondb.v1.ResetTrackerRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ResizeTrackerRequestInput = {
  $typeName?: "sessiondb.v1.ResizeTrackerRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * 0 or less restores the default capacity.
   */
  maxFiles?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ResolveStepRequestInput = {
  $typeName?: "sessiondb.v1.ResolveStepRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  stepId?: string | undefined;
  resolution?: EnumInput<typeof pb.StepResolution> | undefined;
  /**
   * For done, what the tool gave. For deny, the reason, which the model is told.
   */
  result?: unknown | undefined;
  /**
   * Names the encoding of the result.
   */
  format?: string | undefined;
  /**
   * For done: the result says that the tool failed.
   */
  isError?: boolean | undefined;
  /**
   * Decide only if the step's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ResumePlanRequestInput = {
  $typeName?: "sessiondb.v1.ResumePlanRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type ResumeSessionRequestInput = {
  $typeName?: "sessiondb.v1.ResumeSessionRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The session that has the snapshot.
   */
  sessionId?: string | undefined;
  /**
   * By default 16 random hex digits.
   */
  newSessionId?: string | undefined;
  /**
   * Which snapshot. By default the latest.
   */
  number?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RevokeTokenRequestInput = {
  $typeName?: "sessiondb.v1.RevokeTokenRequest";
  $unknown?: UnknownField[] | undefined;
  tokenId?: string | undefined;
  /**
   * Revoke the token only if its namespaces are all among these. By default, any token that the
   * caller may see.
   */
  within?: Array<string> | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type RewriteMessagesRequestInput = {
  $typeName?: "sessiondb.v1.RewriteMessagesRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  messages?: Array<MessageInput> | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SaveSnapshotRequestInput = {
  $typeName?: "sessiondb.v1.SaveSnapshotRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  summary?: string | undefined;
  anchors?: Array<string> | undefined;
  phase?: EnumInput<typeof pb.Phase> | undefined;
  /**
   * The snapshot's size. By default an estimate for its anchors and summary.
   */
  tokens?: number | bigint | undefined;
  /**
   * By default now.
   */
  createdAt?: Date | string | TimestampInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SaveTasksRequestInput = {
  $typeName?: "sessiondb.v1.SaveTasksRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  tasks?: SessionTasksInput | undefined;
  /**
   * Write only if the tasks' revision is this. 0 means never saved.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SavingsInput = {
  $typeName?: "sessiondb.v1.Savings";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * When the session was created, unless the ledger was imported.
   */
  startTime?: Date | string | TimestampInput | undefined;
  totalOriginalTokens?: number | bigint | undefined;
  totalDeliveredTokens?: number | bigint | undefined;
  /**
   * (1 - delivered / original) * 100. It can be negative, and is 0 with no original tokens.
   */
  savingsPercent?: number | undefined;
  /**
   * Sorted by tool name.
   */
  byTool?: Array<ToolSavingsInput> | undefined;
};

export type ScoreImportanceRequestInput = {
  $typeName?: "sessiondb.v1.ScoreImportanceRequest";
  $unknown?: UnknownField[] | undefined;
  messages?: Array<MessageInput> | undefined;
  signals?: CompactionSignalsInput | undefined;
};

export type SearchMessagesRequestInput = {
  $typeName?: "sessiondb.v1.SearchMessagesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Literal text of up to 1 KiB. It is not trimmed.
   */
  query?: string | undefined;
  /**
   * By default every session, hidden and archived ones too.
   */
  sessionId?: string | undefined;
  /**
   * Only the sessions of this owner. The empty string selects those that have none.
   */
  owner?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type SearchRequestInput = {
  $typeName?: "sessiondb.v1.SearchRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Words or a question. Words in double quotes match only as a phrase.
   */
  query?: string | undefined;
  /**
   * By default every session, hidden and archived ones too.
   */
  sessionId?: string | undefined;
  /**
   * Only the sessions of this owner. The empty string selects those that have none.
   */
  owner?: string | undefined;
  /**
   * Only the sessions of this project.
   */
  projectId?: string | undefined;
  /**
   * Only the sessions that have each of these labels with this value.
   */
  labels?: { [key: string]: string } | undefined;
  /**
   * Only the messages with this role, ignoring case. It leaves titles out.
   */
  role?: string | undefined;
  /**
   * Only the messages from this time on.
   */
  since?: Date | string | TimestampInput | undefined;
  /**
   * Only the messages from before this time.
   */
  until?: Date | string | TimestampInput | undefined;
  /**
   * List only the best hit of each session.
   */
  onePerSession?: boolean | undefined;
  /**
   * Like project_id, but a session that has none goes by the name of the folder in its `cwd` label,
   * as imported sessions do.
   */
  project?: string | undefined;
  /**
   * The most items that one page holds, up to 1,000.
   */
  pageSize?: number | bigint | undefined;
  /**
   * The next_page_token of the page before.
   */
  pageToken?: string | undefined;
};

export type SeqRangeInput = {
  $typeName?: "sessiondb.v1.SeqRange";
  $unknown?: UnknownField[] | undefined;
  firstSeq?: number | bigint | undefined;
  lastSeq?: number | bigint | undefined;
};

export type SessionInput = {
  $typeName?: "sessiondb.v1.Session";
  $unknown?: UnknownField[] | undefined;
  id?: string | undefined;
  title?: string | undefined;
  /**
   * Empty for an ordinary chat; otherwise `main`, `worker`, or free text such as `subagent`.
   */
  kind?: string | undefined;
  /**
   * A hidden session is listed only on request.
   */
  hidden?: boolean | undefined;
  /**
   * The user or application that the session belongs to.
   */
  owner?: string | undefined;
  labels?: { [key: string]: string } | undefined;
  /**
   * The session that started this subagent. Deleting that one deletes this one.
   */
  spawnedBy?: string | undefined;
  createdAt?: Date | string | TimestampInput | undefined;
  /**
   * When the record or the transcript last changed.
   */
  updatedAt?: Date | string | TimestampInput | undefined;
  /**
   * Rises when the record is written. Messages, tasks and values do not move it.
   */
  revision?: number | bigint | undefined;
  /**
   * Rises when the transcript changes.
   */
  transcriptRevision?: number | bigint | undefined;
  /**
   * The length of the live view.
   */
  messageCount?: number | bigint | undefined;
  /**
   * The session that this one was forked from. It may since have been deleted.
   */
  parentSessionId?: string | undefined;
  /**
   * The first ancestor by forks, or the session's own id.
   */
  rootSessionId?: string | undefined;
  forkedFromMessageId?: string | undefined;
  /**
   * The position of that message in the parent, from 0.
   */
  forkedFromIndex?: number | bigint | undefined;
  forkReason?: string | undefined;
  /**
   * A free label that groups sessions.
   */
  projectId?: string | undefined;
  /**
   * Replaces the agent's system prompt. Empty means none.
   */
  promptOverride?: string | undefined;
  /**
   * How the transcript was last compacted, such as `llm` or `deterministic`.
   */
  lastCompactionMode?: string | undefined;
  /**
   * A model provider's handle for resuming its own session.
   */
  upstreamSessionId?: string | undefined;
  /**
   * Set while the session is pinned.
   */
  pinnedAt?: Date | string | TimestampInput | undefined;
  /**
   * Set while the session is archived. It stays writable.
   */
  archivedAt?: Date | string | TimestampInput | undefined;
  critic?: SessionCriticInput | undefined;
  goal?: SessionGoalInput | undefined;
  /**
   * `<artifact_root>/<id>`, if the namespace had that setting when the session was created.
   */
  artifactDir?: string | undefined;
  /**
   * Where the agent may work, the artifact dir first. The store never touches these paths.
   */
  workDirs?: Array<string> | undefined;
  /**
   * One of work_dirs, or empty if there are none.
   */
  currentDir?: string | undefined;
  /**
   * Unset means that the agent's own defaults apply, here and in the next two.
   */
  toolConfig?: SessionToolConfigInput | undefined;
  styleControl?: SessionStyleControlInput | undefined;
  automationConsent?: SessionAutomationConsentInput | undefined;
  /**
   * Only in the answer of ForkFromMessage, and never stored: that the parent's framework cannot
   * continue the fork, and why.
   */
  warning?: string | undefined;
};

export type SessionAutomationConsentInput = {
  $typeName?: "sessiondb.v1.SessionAutomationConsent";
  $unknown?: UnknownField[] | undefined;
  /**
   * The agent may go on when its question stays unanswered.
   */
  autoResume?: boolean | undefined;
  /**
   * Another name for auto_resume. If either is true, both are stored true.
   */
  autoResumeEnabled?: boolean | undefined;
  /**
   * How long the question must have waited. 0 or less means 30.
   */
  autoResumeAfterMinutes?: number | bigint | undefined;
  /**
   * How to go on, the first choice first. Repeats and unknown modes are dropped; none means
   * record_assumption_and_proceed. This and the minutes are filled in once any of the four is given.
   */
  allowedResumeModes?: Array<EnumInput<typeof pb.AutoResumeMode>> | undefined;
  gitMutations?: boolean | undefined;
  autonomousMutations?: boolean | undefined;
  /**
   * Set by the store.
   */
  updatedAt?: Date | string | TimestampInput | undefined;
};

export type SessionCriticInput = {
  $typeName?: "sessiondb.v1.SessionCritic";
  $unknown?: UnknownField[] | undefined;
  enabled?: boolean | undefined;
  /**
   * How often one plan may be rejected. 0 or less means 3; more than 5 means 5.
   */
  maxIterations?: number | bigint | undefined;
  /**
   * Kept between 0 and max_iterations.
   */
  currentIteration?: number | bigint | undefined;
  /**
   * Unspecified or unknown means idle.
   */
  status?: EnumInput<typeof pb.CriticStatus> | undefined;
  lastTrigger?: string | undefined;
  lastReviewedPlanSig?: string | undefined;
  lastReviewedTurnSig?: string | undefined;
  /**
   * Trimmed, and cut to 4,000 bytes.
   */
  lastFeedback?: string | undefined;
  /**
   * The text of the oldest waiting entry. SetCritic adds a new one to the queue.
   */
  pendingFeedback?: string | undefined;
  pendingFeedbackTrigger?: string | undefined;
  pendingFeedbackRound?: number | bigint | undefined;
  pendingFeedbackAt?: Date | string | TimestampInput | undefined;
  /**
   * How many entries are waiting.
   */
  pendingFeedbackCount?: number | bigint | undefined;
  /**
   * Set by every write to the critic or its queue.
   */
  updatedAt?: Date | string | TimestampInput | undefined;
};

export type SessionGoalInput = {
  $typeName?: "sessiondb.v1.SessionGoal";
  $unknown?: UnknownField[] | undefined;
  /**
   * Trimmed, and cut to 2,000 bytes. A blank one means no goal.
   */
  description?: string | undefined;
  /**
   * 0 or less means 3; more than 20 means 20.
   */
  maxAutoContinues?: number | bigint | undefined;
  autoContinueCount?: number | bigint | undefined;
  /**
   * Unspecified or unknown means active.
   */
  status?: EnumInput<typeof pb.GoalStatus> | undefined;
  /**
   * By default now.
   */
  createdAt?: Date | string | TimestampInput | undefined;
  lastJudgedAt?: Date | string | TimestampInput | undefined;
};

export type SessionStyleControlInput = {
  $typeName?: "sessiondb.v1.SessionStyleControl";
  $unknown?: UnknownField[] | undefined;
  directness?: number | bigint | undefined;
  humor?: number | bigint | undefined;
  caution?: number | bigint | undefined;
  autonomy?: number | bigint | undefined;
  /**
   * Set by the store.
   */
  updatedAt?: Date | string | TimestampInput | undefined;
};

export type SessionTasksInput = {
  $typeName?: "sessiondb.v1.SessionTasks";
  $unknown?: UnknownField[] | undefined;
  plan?: PlanInput | undefined;
  contract?: TaskContractInput | undefined;
  tasks?: Array<TaskInput> | undefined;
  /**
   * Rises with each save; 0 before the first. It and the fields below are ignored on a write.
   */
  revision?: number | bigint | undefined;
  summary?: TaskSummaryInput | undefined;
  /**
   * An id that no task of this plan has had.
   */
  nextTaskId?: string | undefined;
  /**
   * An id that no evidence of this plan has had.
   */
  nextEvidenceId?: string | undefined;
  /**
   * There is a plan with a goal, and it is neither completed nor aborted.
   */
  planActive?: boolean | undefined;
  /**
   * The plan's auto_continue_max_iterations, with its default and its cap applied.
   */
  autoContinueLimit?: number | bigint | undefined;
  proofStatus?: EnumInput<typeof pb.ProofStatus> | undefined;
  /**
   * Where a verifier's evidence goes if no task is named: the first task in progress, else the
   * first pending, else the first.
   */
  verificationTaskId?: string | undefined;
};

export type SessionToolConfigInput = {
  $typeName?: "sessiondb.v1.SessionToolConfig";
  $unknown?: UnknownField[] | undefined;
  /**
   * A denial, here or in tools_disabled, always wins.
   */
  toolsDenyGroups?: Array<string> | undefined;
  toolsDisabled?: Array<string> | undefined;
  /**
   * If not empty, a tool's group must be listed.
   */
  toolsAllowGroups?: Array<string> | undefined;
  /**
   * A tool must be listed if this is not empty, or if the flag is set and no groups are allowed.
   */
  toolsEnabled?: Array<string> | undefined;
  toolsCustom?: boolean | undefined;
  skillsEnabled?: Array<string> | undefined;
  skillsCustom?: boolean | undefined;
  commandsEnabled?: Array<string> | undefined;
  commandsCustom?: boolean | undefined;
  mcpEnabled?: Array<string> | undefined;
  mcpCustom?: boolean | undefined;
};

export type SetBudgetRequestInput = {
  $typeName?: "sessiondb.v1.SetBudgetRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * A limit on total_tokens, which includes cached ones.
   */
  maxTokens?: number | bigint | undefined;
  maxCostUsd?: number | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetContractRequestInput = {
  $typeName?: "sessiondb.v1.SetContractRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  contract?: TaskContractInput | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetCriticRequestInput = {
  $typeName?: "sessiondb.v1.SetCriticRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  critic?: SessionCriticInput | undefined;
  /**
   * Write only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetCurrentDirRequestInput = {
  $typeName?: "sessiondb.v1.SetCurrentDirRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Blank means the first work dir.
   */
  dir?: string | undefined;
  /**
   * Write only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetGoalRequestInput = {
  $typeName?: "sessiondb.v1.SetGoalRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  goal?: SessionGoalInput | undefined;
  /**
   * Write only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetPlanRequestInput = {
  $typeName?: "sessiondb.v1.SetPlanRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  goal?: string | undefined;
  constraints?: string | undefined;
  /**
   * Its goal and scope default to the plan's goal and constraints.
   */
  contract?: TaskContractInput | undefined;
  autoContinueEnabled?: boolean | undefined;
  autoContinueMaxIterations?: number | bigint | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetProofStateRequestInput = {
  $typeName?: "sessiondb.v1.SetProofStateRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  evidenceId?: string | undefined;
  proofState?: EnumInput<typeof pb.ProofState> | undefined;
  proofOrigin?: EnumInput<typeof pb.ProofOrigin> | undefined;
  verifierId?: string | undefined;
  verifier?: string | undefined;
  subjectDigest?: string | undefined;
  rationale?: string | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetQuotaRequestInput = {
  $typeName?: "sessiondb.v1.SetQuotaRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * 0 sets no limit, but still keeps count of size_bytes.
   */
  maxBytes?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SetWorkDirsRequestInput = {
  $typeName?: "sessiondb.v1.SetWorkDirsRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Absolute POSIX or drive-letter paths. Blank ones are dropped.
   */
  dirs?: Array<string> | undefined;
  /**
   * By default, or if it is not among them, the first work dir.
   */
  currentDir?: string | undefined;
  /**
   * Write only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type SpendInput = {
  $typeName?: "sessiondb.v1.Spend";
  $unknown?: UnknownField[] | undefined;
  /**
   * In UTC, as in `2026-05-01`.
   */
  day?: string | undefined;
  model?: string | undefined;
  phase?: EnumInput<typeof pb.Phase> | undefined;
  sessionId?: string | undefined;
  usage?: UsageInput | undefined;
  callId?: string | undefined;
  owner?: string | undefined;
  /**
   * By session, for a subagent: the session above it that no other spawned.
   */
  topSessionId?: string | undefined;
};

export type SplitBudgetRequestInput = {
  $typeName?: "sessiondb.v1.SplitBudgetRequest";
  $unknown?: UnknownField[] | undefined;
  tokens?: number | bigint | undefined;
  /**
   * The session whose tool calls set the proportions. By default the whole namespace.
   */
  sessionId?: string | undefined;
};

export type StepInput = {
  $typeName?: "sessiondb.v1.Step";
  $unknown?: UnknownField[] | undefined;
  id?: string | undefined;
  status?: EnumInput<typeof pb.StepStatus> | undefined;
  /**
   * In the answer of BeginStep: the caller is to run the tool now, and then call FinishStep.
   */
  shouldRun?: boolean | undefined;
  /**
   * With should_run: the lease that the step runs under.
   */
  lease?: LeaseInput | undefined;
  /**
   * The tool.
   */
  name?: string | undefined;
  arguments?: string | undefined;
  /**
   * What the tool gave or, for a denied step, why it was denied.
   */
  result?: string | undefined;
  /**
   * Names the encoding of the result. With `json` it must parse, and the clients' run_once decodes it.
   */
  format?: string | undefined;
  /**
   * The result says that the tool failed.
   */
  isError?: boolean | undefined;
  idempotent?: boolean | undefined;
  /**
   * It was begun with needs_approval, and has been approved.
   */
  approved?: boolean | undefined;
  /**
   * How often should_run has been true.
   */
  attempts?: number | bigint | undefined;
  /**
   * Who began the latest attempt.
   */
  holder?: string | undefined;
  /**
   * Rises with each change. 0 if the step was never recorded.
   */
  revision?: number | bigint | undefined;
  createdAt?: Date | string | TimestampInput | undefined;
  updatedAt?: Date | string | TimestampInput | undefined;
};

export type SubagentUpdateInput = {
  $typeName?: "sessiondb.v1.SubagentUpdate";
  $unknown?: UnknownField[] | undefined;
  /**
   * Required.
   */
  id?: string | undefined;
  parentId?: string | undefined;
  slug?: string | undefined;
  /**
   * When a subagent with a slug turns `terminal`, every other active session with that slug and
   * the same source ends. A session's first update ends none.
   */
  activity?: string | undefined;
  currentTool?: string | undefined;
  model?: string | undefined;
  /**
   * The counts are totals, not deltas.
   */
  contextTokens?: number | bigint | undefined;
  outputTokens?: number | bigint | undefined;
  messageCount?: number | bigint | undefined;
  toolCallCount?: number | bigint | undefined;
  startedAt?: Date | string | TimestampInput | undefined;
  lastActivityAt?: Date | string | TimestampInput | undefined;
  /**
   * By default the moment at which the subagent turns `terminal`.
   */
  completedAt?: Date | string | TimestampInput | undefined;
};

export type SummarizeBlockRequestInput = {
  $typeName?: "sessiondb.v1.SummarizeBlockRequest";
  $unknown?: UnknownField[] | undefined;
  messages?: Array<MessageInput> | undefined;
  signals?: CompactionSignalsInput | undefined;
};

export type SweepLiveStatesRequestInput = {
  $typeName?: "sessiondb.v1.SweepLiveStatesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type TakePendingCriticFeedbackRequestInput = {
  $typeName?: "sessiondb.v1.TakePendingCriticFeedbackRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * How long to wait for an entry if the queue is empty. Waiting holds no lock.
   */
  waitSeconds?: number | undefined;
  /**
   * Offer the entry again unless it is acknowledged within this time. By default it is removed now.
   */
  ttlSeconds?: number | undefined;
  /**
   * Who is taking it, for people to read.
   */
  holder?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type TaskInput = {
  $typeName?: "sessiondb.v1.Task";
  $unknown?: UnknownField[] | undefined;
  /**
   * Unique among the session's tasks. Required in SaveTasks.
   */
  id?: string | undefined;
  title?: string | undefined;
  description?: string | undefined;
  /**
   * By default pending.
   */
  status?: EnumInput<typeof pb.TaskStatus> | undefined;
  evidence?: Array<TaskEvidenceInput> | undefined;
  /**
   * The agent run that worked on the task.
   */
  runId?: string | undefined;
  /**
   * The ids of the tasks that must be completed before this one can be claimed.
   */
  dependsOn?: Array<string> | undefined;
  /**
   * Those of them that are not completed. Ignored on a write.
   */
  blockedBy?: Array<string> | undefined;
  /**
   * Who has claimed it. Only ClaimTask sets this, and it is cleared when the claim ends.
   */
  holder?: string | undefined;
  /**
   * How often it has been claimed.
   */
  attempts?: number | bigint | undefined;
  /**
   * When this many claims have ended with the task unfinished, it fails. 0 means no limit.
   */
  maxAttempts?: number | bigint | undefined;
  /**
   * What came of it.
   */
  result?: string | undefined;
};

export type TaskContractInput = {
  $typeName?: "sessiondb.v1.TaskContract";
  $unknown?: UnknownField[] | undefined;
  goal?: string | undefined;
  scope?: string | undefined;
  /**
   * In this list and the next two, items are trimmed and blank ones dropped.
   */
  doneCriteria?: Array<string> | undefined;
  verificationCommands?: Array<string> | undefined;
  artifacts?: Array<string> | undefined;
  /**
   * By default draft.
   */
  status?: EnumInput<typeof pb.ContractStatus> | undefined;
  /**
   * By default, proof is required if there are commands or artifacts.
   */
  proofPolicy?: TaskProofPolicyInput | undefined;
  createdAt?: string | undefined;
  updatedAt?: string | undefined;
};

export type TaskEvidenceInput = {
  $typeName?: "sessiondb.v1.TaskEvidence";
  $unknown?: UnknownField[] | undefined;
  /**
   * Unique across the session's tasks. Required in SaveTasks; AddEvidence gives `ev_<n>`.
   */
  id?: string | undefined;
  /**
   * By default command_output_summary.
   */
  type?: EnumInput<typeof pb.EvidenceType> | undefined;
  title?: string | undefined;
  summary?: string | undefined;
  url?: string | undefined;
  command?: string | undefined;
  path?: string | undefined;
  /**
   * A claim such as `passed`, lowercased. It proves nothing.
   */
  status?: string | undefined;
  /**
   * By default reported. To be passed or failed, new or changed evidence needs the origin
   * independent_verifier, and a verifier_id that is not its reporter_id.
   */
  proofState?: EnumInput<typeof pb.ProofState> | undefined;
  /**
   * By default legacy.
   */
  proofOrigin?: EnumInput<typeof pb.ProofOrigin> | undefined;
  /**
   * Who claimed the result.
   */
  reporterId?: string | undefined;
  /**
   * Who checked it.
   */
  verifierId?: string | undefined;
  /**
   * By what method.
   */
  verifier?: string | undefined;
  /**
   * The verifier's platform, as JSON.
   */
  environment?: unknown | undefined;
  /**
   * The command with its exit code and output, as JSON.
   */
  input?: unknown | undefined;
  /**
   * The files that were checked, as JSON.
   */
  artifactDigests?: unknown | undefined;
  /**
   * A fingerprint of what was checked.
   */
  subjectDigest?: string | undefined;
  /**
   * The reason for the verdict.
   */
  rationale?: string | undefined;
  observedAt?: string | undefined;
  createdAt?: string | undefined;
  updatedAt?: string | undefined;
  /**
   * The type in words, such as `Test result`. Ignored on a write.
   */
  typeLabel?: string | undefined;
};

export type TaskProofPolicyInput = {
  $typeName?: "sessiondb.v1.TaskProofPolicy";
  $unknown?: UnknownField[] | undefined;
  required?: boolean | undefined;
  /**
   * By default `deterministic`.
   */
  verifier?: string | undefined;
  /**
   * Where unproven work ends up. Anything but blocked means review.
   */
  failureState?: EnumInput<typeof pb.ProofFailureState> | undefined;
  /**
   * Budgets for a model that acts as judge. Less than 0 means 0.
   */
  maxLlmTokens?: number | bigint | undefined;
  maxLlmCostUsd?: number | undefined;
  /**
   * Stays true only if both budgets are above 0.
   */
  allowLlmFallback?: boolean | undefined;
};

export type TaskSummaryInput = {
  $typeName?: "sessiondb.v1.TaskSummary";
  $unknown?: UnknownField[] | undefined;
  total?: number | bigint | undefined;
  pending?: number | bigint | undefined;
  inProgress?: number | bigint | undefined;
  completed?: number | bigint | undefined;
  cancelled?: number | bigint | undefined;
  failed?: number | bigint | undefined;
};

export type TimelineEventInput = {
  $typeName?: "sessiondb.v1.TimelineEvent";
  $unknown?: UnknownField[] | undefined;
  /**
   * Unique in its session: `evt_` and a number, unless it was imported.
   */
  id?: string | undefined;
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * Usually `user_input`, `action`, `decision`, `file_change`, `milestone` or `error`.
   */
  type?: string | undefined;
  content?: string | undefined;
  /**
   * How long it took; 0 if that is not known.
   */
  durationNs?: number | bigint | undefined;
  metadata?: { [key: string]: string } | undefined;
};

export type TimestampInput = {
  $typeName?: "google.protobuf.Timestamp";
  $unknown?: UnknownField[] | undefined;
  seconds?: number | bigint | undefined;
  nanos?: number | bigint | undefined;
};

export type ToolCallInput = {
  $typeName?: "sessiondb.v1.ToolCall";
  $unknown?: UnknownField[] | undefined;
  id?: string | undefined;
  name?: string | undefined;
  /**
   * Usually JSON; stored as given.
   */
  arguments?: unknown | undefined;
};

export type ToolCallRecordInput = {
  $typeName?: "sessiondb.v1.ToolCallRecord";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  phase?: EnumInput<typeof pb.Phase> | undefined;
  toolName?: string | undefined;
  inputTokens?: number | bigint | undefined;
  outputTokens?: number | bigint | undefined;
  durationMs?: number | bigint | undefined;
  /**
   * Empty for a success.
   */
  error?: string | undefined;
  timestamp?: Date | string | TimestampInput | undefined;
  /**
   * Its place among the session's records, from 1.
   */
  seq?: number | bigint | undefined;
  toolCallId?: string | undefined;
};

export type ToolSavingsInput = {
  $typeName?: "sessiondb.v1.ToolSavings";
  $unknown?: UnknownField[] | undefined;
  toolName?: string | undefined;
  calls?: number | bigint | undefined;
  originalTokens?: number | bigint | undefined;
  deliveredTokens?: number | bigint | undefined;
};

export type TrackFileRequestInput = {
  $typeName?: "sessiondb.v1.TrackFileRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  contentHash?: string | undefined;
  /**
   * By default the ledger's total_delivered_tokens, so record the savings first.
   */
  tokenDistanceAtSend?: number | bigint | undefined;
  /**
   * Free text such as `full` or `signature`.
   */
  disclosureLevel?: string | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type TrackedFileInput = {
  $typeName?: "sessiondb.v1.TrackedFile";
  $unknown?: UnknownField[] | undefined;
  /**
   * The file's path, or a key such as `graph://…` for a query's result. Empty only when nothing was
   * tracked.
   */
  path?: string | undefined;
  /**
   * Any text that changes with the content, such as its SHA-256 in hex.
   */
  contentHash?: string | undefined;
  /**
   * The ledger's total_delivered_tokens just after the content was sent.
   */
  tokenDistanceAtSend?: number | bigint | undefined;
  /**
   * The size of the agent's context at that time, or 0 if it was not reported.
   */
  contextUsedAtSend?: number | bigint | undefined;
  /**
   * How it was last sent: free text, or a strategy as in `sha-pointer`.
   */
  disclosureLevel?: string | undefined;
  /**
   * How often it has been sent, in any form.
   */
  accessCount?: number | bigint | undefined;
  /**
   * The hash of each symbol's text, by its key.
   */
  symbolHashes?: { [key: string]: string } | undefined;
};

export type UndoCompactionRequestInput = {
  $typeName?: "sessiondb.v1.UndoCompactionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Write only if the transcript's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type UpdateLiveStateRequestInput = {
  $typeName?: "sessiondb.v1.UpdateLiveStateRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * The agent's toolchain, such as `claude`. The first update fixes it; later ones may omit it.
   */
  source?: string | undefined;
  slug?: string | undefined;
  /**
   * `idle`, `working`, `waiting` or a word of your own. It never ends a session: terminal does.
   * A session begins, and resumes, as `idle` by default.
   */
  activity?: string | undefined;
  contextTokens?: number | bigint | undefined;
  /**
   * A total, not a delta.
   */
  outputTokens?: number | bigint | undefined;
  tokensEstimated?: boolean | undefined;
  /**
   * 0 or less means that it is not known.
   */
  maxContextTokens?: number | bigint | undefined;
  model?: string | undefined;
  workingDir?: string | undefined;
  branch?: string | undefined;
  currentTool?: string | undefined;
  messageCountDelta?: number | bigint | undefined;
  toolCallCountDelta?: number | bigint | undefined;
  compactionCountDelta?: number | bigint | undefined;
  /**
   * The earliest that is reported is kept.
   */
  startedAt?: Date | string | TimestampInput | undefined;
  /**
   * The latest that is reported is kept.
   */
  lastActivityAt?: Date | string | TimestampInput | undefined;
  /**
   * Merged by id. Those that are left out stay as they are.
   */
  subagents?: Array<SubagentUpdateInput> | undefined;
  /**
   * Start again: the three counts are set to the deltas, and the stored subagents are replaced by
   * those of this report.
   */
  reset?: boolean | undefined;
  /**
   * The session has ended. If it already had, the fields are merged and there is no transition.
   */
  terminal?: boolean | undefined;
  /**
   * With terminal, a short label for the lifecycle event, such as `exit`. The feed keeps it.
   */
  endReason?: string | undefined;
  /**
   * With terminal, when it ended. By default now.
   */
  endedAt?: Date | string | TimestampInput | undefined;
  /**
   * The fields to apply; a named field with no value is cleared. By default, those that are set.
   */
  updateMask?: FieldMaskInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type UpdateSessionRequestInput = {
  $typeName?: "sessiondb.v1.UpdateSessionRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  /**
   * Trimmed.
   */
  title?: string | undefined;
  owner?: string | undefined;
  /**
   * Replaces all the labels.
   */
  labels?: { [key: string]: string } | undefined;
  hidden?: boolean | undefined;
  projectId?: string | undefined;
  /**
   * Stored as given.
   */
  promptOverride?: string | undefined;
  lastCompactionMode?: string | undefined;
  upstreamSessionId?: string | undefined;
  /**
   * Pinning stamps the time, again if repeated, and takes the session out of the archive.
   */
  pinned?: boolean | undefined;
  /**
   * Archiving stamps the time, again if repeated, and unpins the session.
   */
  archived?: boolean | undefined;
  /**
   * Stored in place of now, even if it is earlier. Cleared, it means now.
   */
  updatedAt?: Date | string | TimestampInput | undefined;
  /**
   * Replaced whole, as are the next two.
   */
  toolConfig?: SessionToolConfigInput | undefined;
  styleControl?: SessionStyleControlInput | undefined;
  automationConsent?: SessionAutomationConsentInput | undefined;
  /**
   * The fields to change; a named field with no value is cleared. By default, those that are set.
   */
  updateMask?: FieldMaskInput | undefined;
  /**
   * Write only if the session's revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type UpdateSettingsRequestInput = {
  $typeName?: "sessiondb.v1.UpdateSettingsRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * An absolute path. Sessions that exist keep their artifact dirs.
   */
  artifactRoot?: string | undefined;
  /**
   * A live session that is silent for longer than this is stale. 0 means never.
   */
  staleThresholdSeconds?: number | undefined;
  /**
   * How long an ended session stays in the live list. 0 means until the next sweep.
   */
  completionRetentionSeconds?: number | undefined;
  /**
   * How often a server sweeps the live list.
   */
  sweepIntervalSeconds?: number | undefined;
  /**
   * Delete unpinned sessions that have not been written for this long. 0 means never.
   */
  sessionRetentionSeconds?: number | undefined;
  /**
   * Only an admin may name this. While it is true, a request that changes
   * session_retention_seconds must name it too.
   */
  retentionLocked?: boolean | undefined;
  /**
   * The fields to change; a named field with no value is cleared. By default, those that are set.
   */
  updateMask?: FieldMaskInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type UpdateTaskRequestInput = {
  $typeName?: "sessiondb.v1.UpdateTaskRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  taskId?: string | undefined;
  title?: string | undefined;
  description?: string | undefined;
  status?: EnumInput<typeof pb.TaskStatus> | undefined;
  runId?: string | undefined;
  dependsOn?: Array<string> | undefined;
  maxAttempts?: number | bigint | undefined;
  /**
   * What came of the task.
   */
  result?: unknown | undefined;
  /**
   * The fields to change; a named field with no value is cleared. By default, those that are set.
   */
  updateMask?: FieldMaskInput | undefined;
  /**
   * Write only if the tasks' revision is this.
   */
  expectedRevision?: number | bigint | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type UpdateTrackedFileRequestInput = {
  $typeName?: "sessiondb.v1.UpdateTrackedFileRequest";
  $unknown?: UnknownField[] | undefined;
  sessionId?: string | undefined;
  path?: string | undefined;
  /**
   * 0 or less changes nothing.
   */
  contextUsedAtSend?: number | bigint | undefined;
  /**
   * Replaces all of the file's symbol hashes.
   */
  symbolHashes?: { [key: string]: string } | undefined;
  updateMask?: FieldMaskInput | undefined;
  /**
   * The ids of leases. The write commits only if none of them has been lost.
   */
  fence?: Array<string> | undefined;
  /**
   * Repeating it within an hour returns the first response and writes nothing.
   */
  requestId?: string | undefined;
};

export type UsageInput = {
  $typeName?: "sessiondb.v1.Usage";
  $unknown?: UnknownField[] | undefined;
  calls?: number | bigint | undefined;
  /**
   * Input that was neither read from a cache nor written to one.
   */
  inputTokens?: number | bigint | undefined;
  outputTokens?: number | bigint | undefined;
  cacheReadTokens?: number | bigint | undefined;
  cacheWrite5mTokens?: number | bigint | undefined;
  cacheWrite1hTokens?: number | bigint | undefined;
  /**
   * All five kinds.
   */
  totalTokens?: number | bigint | undefined;
  /**
   * What the priced calls cost, in billionths of a US dollar.
   */
  costNanoUsd?: number | bigint | undefined;
  /**
   * The same in dollars. Absent if there are calls and none of them has a price.
   */
  costUsd?: number | undefined;
  /**
   * The calls whose cost is unknown. Their tokens are counted.
   */
  unpricedCalls?: number | bigint | undefined;
};

export type ValueInput = {
  $typeName?: "sessiondb.v1.Value";
  $unknown?: UnknownField[] | undefined;
  key?: Array<string> | undefined;
  /**
   * The store never interprets it.
   */
  data?: Uint8Array | undefined;
  /**
   * Names the encoding of the data.
   */
  format?: string | undefined;
  /**
   * Rises with each write, and is not reused after a delete.
   */
  revision?: number | bigint | undefined;
  createdAt?: Date | string | TimestampInput | undefined;
  /**
   * When the data was last put.
   */
  updatedAt?: Date | string | TimestampInput | undefined;
  /**
   * From this time on the value is absent. Expiry makes no event and runs no hook.
   */
  expiresAt?: Date | string | TimestampInput | undefined;
  /**
   * The time to live that it was given; 0 for none.
   */
  ttlSeconds?: number | undefined;
  /**
   * Whether it was put with deduplicate.
   */
  deduplicated?: boolean | undefined;
};

export type VerifyTokenRequestInput = {
  $typeName?: "sessiondb.v1.VerifyTokenRequest";
  $unknown?: UnknownField[] | undefined;
  secret?: string | undefined;
};

export type WatchLiveStatesRequestInput = {
  $typeName?: "sessiondb.v1.WatchLiveStatesRequest";
  $unknown?: UnknownField[] | undefined;
  /**
   * Continue after the page that had this cursor. By default, begin with a snapshot.
   */
  cursor?: string | undefined;
  /**
   * Fields to blank, in addition to those that the server blanks.
   */
  redact?: RedactionPolicyInput | undefined;
};

export type WatchRequestInput = {
  $typeName?: "sessiondb.v1.WatchRequest";
  $unknown?: UnknownField[] | undefined;
  cursor?: string | undefined;
  consumer?: string | undefined;
  fromOldest?: boolean | undefined;
  /**
   * By default every kind.
   */
  kinds?: Array<EnumInput<typeof pb.EventKind>> | undefined;
  /**
   * By default every session.
   */
  sessionId?: string | undefined;
  start?: { case: "cursor"; value: string } | { case: "consumer"; value: string } | { case: "fromOldest"; value: boolean } | { case: undefined; value?: undefined } | undefined;
};
