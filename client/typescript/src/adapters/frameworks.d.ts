// Just enough of each framework's types to build the adapters without installing it. This file is
// not in the package, whose declarations name the real modules. The integration tests check those.

declare module "@openai/agents" {
  export type AgentInputItem = Record<string, any>;
}

declare module "@anthropic-ai/claude-agent-sdk" {
  export type SessionKey = { projectKey: string; sessionId: string; subpath?: string };
  export type SessionStoreEntry = { type: string; uuid?: string };
  export type SessionSummaryEntry = {
    sessionId: string;
    mtime: number;
    data: Record<string, unknown>;
  };
  export function foldSessionSummary(
    earlier: SessionSummaryEntry | undefined,
    key: SessionKey,
    entries: SessionStoreEntry[],
  ): SessionSummaryEntry;
}

declare module "ai" {
  export type UIMessage = { id: string; role: string; parts: Record<string, any>[] };
}
