package sessiondb_test

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sessiondb.invalid/sessiondb/pb"
)

// Each caller appends one message of 900 bytes at a time to a session of its own, over a Unix
// socket, and waits for the durable commit. The store is in TMPDIR, which must be on a real disk.
func BenchmarkDurableAppend(b *testing.B) {
	server := ownSidecar(b, "unix:"+filepath.Join(folder, "benchmark"))
	for _, callers := range []int{1, 32} {
		b.Run(fmt.Sprint("callers=", callers), func(b *testing.B) {
			db := connect(b, server.target)
			requests := make([]*pb.AppendMessagesRequest, callers)
			for caller := range requests {
				requests[caller] = say(randomText(900))
				requests[caller].SessionId = must(db.CreateSession(b.Context(), nil)).Id
			}
			latencies := make([]time.Duration, b.N)
			var started atomic.Int64
			var group sync.WaitGroup

			b.ResetTimer()
			for _, request := range requests {
				group.Go(func() {
					for turn := started.Add(1); turn <= int64(b.N); turn = started.Add(1) {
						start := time.Now()
						must(db.AppendMessages(b.Context(), request))
						latencies[turn-1] = time.Since(start)
					}
				})
			}
			group.Wait()
			b.StopTimer()

			slices.Sort(latencies)
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "appends/s")
			b.ReportMetric(1000*latencies[b.N/2].Seconds(), "p50-ms")
			b.ReportMetric(1000*latencies[b.N*99/100].Seconds(), "p99-ms")
		})
	}
}

// The store compresses, so repeated text would flatter it.
func randomText(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(rand.Text())
	}
	return text.String()[:size]
}
