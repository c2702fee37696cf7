// Small real graphs whose models are plain functions.
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import {
  Annotation,
  type BaseCheckpointSaver,
  interrupt,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";

export const on = (thread_id: string, more = {}) => ({ configurable: { thread_id, ...more } });
export const paidFor = {
  usage_metadata: { input_tokens: 100, output_tokens: 10, total_tokens: 110 },
  response_metadata: { model_name: "echo-1" },
};

export function echo({ messages }: { messages: BaseMessage[] }) {
  return { messages: [new AIMessage({ content: `re ${messages.at(-1)!.text}`, ...paidFor })] };
}

export function chat(checkpointer?: BaseCheckpointSaver, state = MessagesAnnotation) {
  return new StateGraph(state)
    .addNode("echo", echo)
    .addEdge(START, "echo")
    .compile({ checkpointer });
}

export async function say(graph: ReturnType<typeof chat>, config: object, ...texts: string[]) {
  let messages: BaseMessage[] = [];
  for (const text of texts) {
    ({ messages } = await graph.invoke({ messages: [new HumanMessage(text)] }, config));
  }
  return messages.map((message) => message.text);
}

/** Two parallel nodes, then a subgraph that stops to ask, then a last node. */
export function approval(checkpointer: BaseCheckpointSaver) {
  const inner = new StateGraph(Annotation.Root({ verdict: Annotation<string>() }))
    .addNode("ask", () => ({ verdict: interrupt("Ship it?") }))
    .addEdge(START, "ask")
    .compile();
  const steps = Annotation<string[]>({ reducer: (a, b) => [...a, ...b], default: () => [] });
  return new StateGraph(Annotation.Root({ steps }))
    .addNode("left", () => ({ steps: ["left"] }))
    .addNode("right", () => ({ steps: ["right"] }))
    .addNode("review", async () => ({ steps: [(await inner.invoke({ verdict: "" })).verdict] }))
    .addNode("finish", () => ({ steps: ["finish"] }))
    .addEdge(START, "left")
    .addEdge(START, "right")
    .addEdge(["left", "right"], "review")
    .addEdge("review", "finish")
    .compile({ checkpointer });
}
