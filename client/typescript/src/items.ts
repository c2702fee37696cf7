import { InvalidArgument } from "./errors.js";
import type { Context, ItemFormat } from "./gen/types.js";
import { parseMarked } from "./json.js";

type WithSystem =
  | ("anthropic" | "ANTHROPIC" | ItemFormat.ANTHROPIC)
  | ("bedrock" | "BEDROCK" | ItemFormat.BEDROCK)
  | ("ai_sdk" | "AI_SDK" | ItemFormat.AI_SDK);

// The store does not know the providers' types, and `any` lets each SDK take these as its own.
type Keys<Format> = Format extends "openai_responses" | "OPENAI_RESPONSES" | ItemFormat.OPENAI_RESPONSES
  ? { input: any[] }
  : Format extends "gemini" | "GEMINI" | ItemFormat.GEMINI
    ? { systemInstruction?: any; contents: any[] }
    : Format extends WithSystem
      ? { system?: any; messages: any[] }
      : { messages: any[] };

// The compiler knows that a spread leaves out an accessor of a class.
declare class HasContext {
  /** How the request was made: its `tokens`, whether it was `truncated`, and what was `leftOut`. */
  get context(): Context;
}

/** The system prompt and the conversation, under the keys that the format's API has for them. */
export type ModelRequest<Format> = Keys<Format> & HasContext;

export function toModelRequest<Format>(context: Context): ModelRequest<Format> {
  if (!context.request) {
    const problem = "No request was written. Give a format, and use a server that has items.";
    throw new InvalidArgument("INVALID_FIELD", problem, { field: "format" });
  }
  return Object.defineProperty(parseMarked(context.request), "context", { value: context });
}
