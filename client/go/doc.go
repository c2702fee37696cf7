// Package sessiondb is the Go client of a sessiondb server.
//
// [Connect] returns a [Client] with one method for each RPC. The messages are in package pb.
// Every write gets a request id, so the client repeats a call whose connection was lost and
// the write is still applied once. Every error is an [*Error].
package sessiondb
