package sessiondb

import (
	"cmp"
	"context"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"sessiondb.invalid/sessiondb/pb"
)

const defaultLeaseSeconds = 30

var adviceOnStep = map[pb.StepStatus]string{
	pb.StepStatus_STEP_STATUS_RUNNING: "is running elsewhere. Set WaitSeconds to wait for its result.",
	pb.StepStatus_STEP_STATUS_UNKNOWN: "began, and its outcome is unknown. Find out whether it took effect, " +
		"and say so with ResolveStep.",
	pb.StepStatus_STEP_STATUS_AWAITING_APPROVAL: "awaits approval. Give it with ResolveStep, and call again.",
	pb.StepStatus_STEP_STATUS_DENIED:            "was denied. GetStep gives the reason.",
}

// RunOnce calls tool as a step and stores its result, or returns the result that is stored. The
// step's lease is renewed while the tool runs. If the tool fails, the step becomes unknown, since it
// may have taken effect. For a step that cannot run and has no result, the error has the reason
// STEP_RUNNING, STEP_UNKNOWN, STEP_AWAITING_APPROVAL, STEP_DENIED or STEP_FAILED.
//
// commit may be nil. It adds the writes that are to commit with the result. If those fail, the
// result is stored alone and their error is returned.
//
// The request's RequestId is not used, since repeating one would run the tool again.
func (c *Client) RunOnce(
	ctx context.Context,
	request *pb.BeginStepRequest,
	tool func(context.Context) (string, error),
	commit func(batch *Batch, result string),
) (result string, err error) {
	request = proto.CloneOf(request)
	request.RequestId = ""
	request.TtlSeconds = cmp.Or(request.TtlSeconds, proto.Float64(defaultLeaseSeconds))
	step, err := c.BeginStep(ctx, request)
	if err != nil {
		return "", err
	}
	if !step.ShouldRun {
		return earlierResult(step)
	}
	err = c.unfenced().Hold(ctx, step.Lease, func(working context.Context, own *Client) error {
		output, err := tool(working)
		if err != nil {
			return err
		}
		// The tool has run, and that must not be forgotten.
		lasting := context.WithoutCancel(ctx)
		result = strings.ToValidUTF8(output, "\uFFFD")
		finish := &pb.FinishStepRequest{SessionId: request.SessionId, StepId: request.StepId, Result: result}
		batch := c.Under(step.Lease).Batch()
		batch.FinishStep(finish)
		if commit != nil {
			commit(batch, result)
		}
		if err = batch.Commit(lasting); err != nil {
			own.FinishStep(lasting, finish)
		}
		return err
	})
	return result, err
}

func earlierResult(step *pb.Step) (string, error) {
	code, reason := codes.FailedPrecondition, strings.Replace(step.Status.String(), "_STATUS", "", 1)
	switch {
	case step.Status == pb.StepStatus_STEP_STATUS_RUNNING:
		code = codes.Aborted
	case step.Status == pb.StepStatus_STEP_STATUS_DONE && step.IsError:
		reason = "STEP_FAILED"
	case step.Status == pb.StepStatus_STEP_STATUS_DONE:
		return step.Result, nil
	}
	advice := cmp.Or(adviceOnStep[step.Status], "ran, and failed. GetStep gives its result.")
	err := newError(code, reason, "Step %.80q %s", step.Id, advice)
	err.Facts["step_id"] = step.Id
	return "", err
}
