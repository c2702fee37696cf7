//go:build readme

package outsiders

// The README's agent is built in this module, so `go mod tidy` must keep its SDK.
import _ "github.com/anthropics/anthropic-sdk-go"
