package sessiondb

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/grpc/codes"

	"sessiondb.invalid/sessiondb/pb"
)

const (
	// So that two renewals in a row may fail.
	renewalsPerLifetime = 3
	pauseAfterFailure   = 100 * time.Millisecond
)

// ErrStopRequested is in the cause of a holder's context when someone has asked it to stop.
var ErrStopRequested = errors.New("sessiondb: the lease's holder was asked to stop")

// Under returns this client with each of its writes committing only while the lease is still held.
// Otherwise a write fails with [ErrConflict] and the reason LEASE_LOST. Reads are not affected.
func (c *Client) Under(lease *pb.Lease) *Client {
	// An empty id stays in, so that the server refuses the write.
	return c.view(c.namespace, append(slices.Clip(c.fence), lease.GetId()))
}

// Hold renews a lease of any kind while work runs, and then releases it. The work is given the
// client under that lease, and a context that is cancelled if the lease is lost or cannot be renewed
// in time, or if someone asks its holder to stop. [context.Cause] then gives an [ErrConflict] or an
// [ErrStopRequested]. After a request to stop the lease is still held, so the work can tidy up with
// [context.WithoutCancel].
//
// Hold returns the work's error, joined to an [ErrConflict] if the lease was lost meanwhile.
func (c *Client) Hold(ctx context.Context, lease *pb.Lease, work func(context.Context, *Client) error) (err error) {
	if lease.GetId() == "" || lease.GetTtlSeconds() <= 0 {
		return newError(codes.InvalidArgument, "INVALID_FIELD",
			"The lease is empty. Check that the call which was to give it took something.")
	}
	plain, lasting := c.unfenced(), context.WithoutCancel(ctx)
	working, interrupt := context.WithCancelCause(ctx)
	renewing, stopRenewing := context.WithCancel(lasting)
	outcome := make(chan error, 1)
	go func() { outcome <- plain.keepAlive(renewing, lease, interrupt) }()
	defer func() {
		stopRenewing()
		interrupt(nil)
		loss := <-outcome
		// With no answer, the lease is left to expire.
		if released, failure := plain.ReleaseLease(lasting, &pb.ReleaseLeaseRequest{Lease: lease}); failure == nil {
			if loss = nil; released.Lost {
				loss = leaseLost(lease, "was lost before its work ended")
			}
		}
		if loss != nil && !isLeaseLost(err) {
			err = errors.Join(loss, err)
		}
	}()
	return work(working, c.Under(lease))
}

func (c *Client) unfenced() *Client { return c.view(c.namespace, nil) }

// keepAlive returns once the context ends, or the lease does. If that was a loss, it returns why.
func (c *Client) keepAlive(ctx context.Context, lease *pb.Lease, interrupt context.CancelCauseFunc) error {
	lifetime := time.Duration(lease.TtlSeconds * float64(time.Second))
	interval := min(lifetime/renewalsPerLifetime, longestWait)
	// The store's clock may not be ours, so it can only bring the first renewal forward.
	age := min(max(0, lifetime-time.Until(lease.ExpiresAt.AsTime())), lifetime)
	renewAt, expiresAt := time.Now().Add(interval-age), time.Now().Add(lifetime)
	for ctx.Err() == nil {
		if lease.StopRequested {
			interrupt(fmt.Errorf("%w: %s", ErrStopRequested, lease.StopReason))
			sleep(ctx, time.Until(renewAt)) // A check would be answered at once.
		}
		began := time.Now()
		isDue := !began.Before(renewAt)
		var latest *pb.Lease
		var err error
		if isDue {
			// After a long pause of this process, the lease may well be ours still.
			attempt, cancel := context.WithTimeout(ctx, max(expiresAt.Sub(began), interval))
			latest, err = c.RenewLease(attempt, &pb.RenewLeaseRequest{Lease: lease})
			cancel()
		} else {
			attempt, cancel := context.WithDeadline(ctx, renewAt)
			wait := renewAt.Sub(began).Seconds()
			latest, err = c.CheckLease(attempt, &pb.CheckLeaseRequest{Lease: lease, SessionId: lease.SessionId, WaitSeconds: wait})
			cancel()
		}
		var failure *Error
		switch {
		case !errors.As(err, &failure):
			if lease = latest; isDue {
				renewAt, expiresAt = began.Add(interval), began.Add(lifetime)
			}
		case ctx.Err() != nil || failure.Facts["finished"] == int64(1):
			return nil
		case isLeaseLost(failure) || failure.Reason == "CLIENT_CLOSED":
			interrupt(failure)
			return failure
		case isDue && !time.Now().Before(expiresAt):
			loss := leaseLost(lease, "could not be renewed in time")
			interrupt(loss)
			return loss
		case isDue:
			sleep(ctx, pauseAfterFailure)
		default:
			sleep(ctx, min(pauseAfterFailure, time.Until(renewAt)))
		}
	}
	return nil
}

func leaseLost(lease *pb.Lease, how string) *Error {
	err := newError(codes.Aborted, "LEASE_LOST", "Lease %.80q %s, so someone else may be doing the "+
		"same work. Writes that were made under it are safe.", lease.Name, how)
	err.Facts["lease_id"], err.Facts["finished"] = lease.Id, int64(0)
	return err
}

func isLeaseLost(err error) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Reason == "LEASE_LOST"
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
