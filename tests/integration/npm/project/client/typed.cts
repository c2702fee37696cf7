import { connect, type MessageInput } from "sessiondb";
import { TaskStatus } from "sessiondb/types";

const db = connect("unix:a");
const message: MessageInput = { role: "user", tokens: 1 };
db.appendMessages({ sessionId: "a", messages: [message] }, { requestId: "r1", namespace: "a" });
db.addTask({ sessionId: "a", status: TaskStatus.PENDING });
// @ts-expect-error
db.addTask({ sessionId: "a", status: "unheard_of" });
