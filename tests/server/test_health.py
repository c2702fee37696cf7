"""The health service's stream, as a load balancer follows it."""

import json
import subprocess
from contextlib import suppress

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from tests.support.processes import sidecar


@pytest.mark.parametrize(
    ("service", "statuses"),
    [
        ("", ["SERVING", "NOT_SERVING"]),
        ("sessiondb.v1.TaskService", ["SERVING", "NOT_SERVING"]),
        ("unknown", ["SERVICE_UNKNOWN"]),
    ],
)
def test_a_health_watch_hears_of_the_stop_and_does_not_hold_it_up(short_path, service, statuses):
    with (
        sidecar(short_path / "store", "--drain-seconds", 3_600, stderr=subprocess.PIPE) as server,
        grpc.insecure_channel(server.target) as channel,
    ):
        watch = HealthStub(channel).Watch(HealthCheckRequest(service=service), timeout=30)
        heard = [next(watch)]
        server.terminate()
        with suppress(grpc.RpcError):
            heard.extend(watch)

        assert watch.code() is grpc.StatusCode.UNAVAILABLE
        assert [HealthCheckResponse.ServingStatus.Name(each.status) for each in heard] == statuses
        log = [json.loads(line)["message"] for line in server.stderr]
        assert (log, server.wait()) == (["Started", "Draining", "Stopped"], 0)
