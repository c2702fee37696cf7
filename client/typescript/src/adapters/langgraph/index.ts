/**
 * Checkpoints for LangGraph.js.
 *
 *     const graph = builder.compile({ checkpointer: new Saver(db) });
 */
export { Saver, type SaverOptions } from "./saver.js";
