// What must hold however the package was loaded. It returns what it saw.
module.exports = async function tour({ connect, NotFound, SessionDbError, Conflict, step }, { TaskStatus }) {
  const db = connect(process.env.SESSIONDB_DB, { namespace: process.env.SESSIONDB_NAMESPACE });
  const { id: sessionId } = await db.createSession({ labels: { team: "a" } });
  for (let turn = 0; turn < 10; turn++) {
    await db.appendMessages({ sessionId, messages: [{ role: "user", tokens: 1, timestamp: new Date() }] });
  }
  const [task, value] = await db.batch([
    step.addTask({ sessionId, title: "Work", status: "in_progress" }),
    step.putValue({ key: ["a"], data: Buffer.from("hi") }),
  ]);
  const error = await db.getSession({ sessionId: "none" }).catch((error) => error);
  return {
    messages: JSON.parse(JSON.stringify(await db.getSession({ sessionId }))).messageCount,
    status: TaskStatus[task.status],
    data: Buffer.from((await db.getValue({ key: value.key })).data).toString(),
    names: [error.name, error.constructor.name, error.stack.split(":")[0]],
    kinds: [NotFound, SessionDbError, Conflict].map((kind) => error instanceof kind),
    reason: error.reason,
  };
};
