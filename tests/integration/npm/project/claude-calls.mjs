// Makes the calls to a store that its input lists, and prints their results.
import { json } from "node:stream/consumers";
import { connect } from "sessiondb";
import { SessionStore } from "sessiondb/claude";

const db = connect(process.env.SESSIONDB_DB, { namespace: process.env.SESSIONDB_NAMESPACE });
const store = new SessionStore(db);
const results = [];
for (const [method, ...given] of await json(process.stdin))
  results.push(await store[method](...given));
console.log(JSON.stringify(results));
db.close();
