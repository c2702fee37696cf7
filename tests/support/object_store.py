"""A real S3-compatible server, SeaweedFS, on loopback."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .conditions import eventually

SECRET = "dummy-secret-key"
_IDENTITIES = {
    "admin": ["Admin", "Read", "List", "Write"],
    "reader": ["Read", "List"],
}
_PARTS = ("master", "volume", "filer", "s3")
# Each part has a second port this far above its first.
_GRPC_OFFSET = 10_000


def free_ports(count):
    """The port `_GRPC_OFFSET` above each is free too."""
    ports = []
    with ExitStack() as held:
        while len(ports) < count:
            second, first = (held.enter_context(socket.socket()) for _ in range(2))
            second.bind(("127.0.0.1", 0))
            with suppress(OSError):
                first.bind(("127.0.0.1", second.getsockname()[1] - _GRPC_OFFSET))
                ports.append(first.getsockname()[1])
    return ports


def variables(endpoint, user="admin"):
    """With all of these, obstore looks nowhere else for credentials."""
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": user,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_REGION": "us-east-1",
        "AWS_ALLOW_HTTP": "true",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }


@contextmanager
def seaweedfs(folder):
    """Yields a boto3 client of it. It has the bucket `backups`."""
    import boto3
    import botocore.config
    import botocore.exceptions

    identities = [
        {"name": name, "credentials": [{"accessKey": name, "secretKey": SECRET}], "actions": may}
        for name, may in _IDENTITIES.items()
    ]
    (folder / "s3.json").write_text(json.dumps({"identities": identities}))
    ports = dict(zip(_PARTS, free_ports(len(_PARTS)), strict=True))
    command = [
        *("weed", "server", "-s3", f"-dir={folder}", f"-s3.config={folder}/s3.json"),
        *("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0"),
        *("-master.telemetry=false", "-master.peers=none", "-volume.minFreeSpace=0"),
        *(f"-filer.localSocket={folder}/f.sock", f"-s3.localSocket={folder}/s.sock"),
        *("-master.volumeSizeLimitMB=1000", "-volume.max=32"),
        *(f"-{part}.port={port}" for part, port in ports.items()),
    ]
    s3 = boto3.client(
        "s3",
        endpoint_url=f"http://127.0.0.1:{ports['s3']}",
        aws_access_key_id="admin",
        aws_secret_access_key=SECRET,
        region_name="us-east-1",
        config=botocore.config.Config(retries={"total_max_attempts": 1}, proxies={}),
    )

    def is_ready():
        assert server.poll() is None, (folder / "log").read_text()
        try:
            if not s3.list_buckets()["Buckets"]:
                s3.create_bucket(Bucket="backups")
            return s3.put_object(Bucket="backups", Key="ready", Body=b"ready")
        except (botocore.exceptions.BotoCoreError, botocore.exceptions.ClientError):
            return False

    # Or it would make seven, with a long wait before the second.
    environment = os.environ | {"WEED_MASTER_VOLUME_GROWTH_COPY_1": "1"}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            assert eventually(is_ready), (folder / "log").read_text()
            yield s3
        finally:
            server.kill()
            for part, port in ports.items():  # No flag moves these.
                Path(f"/tmp/seaweedfs-{part}-grpc-{port + _GRPC_OFFSET}.sock").unlink(
                    missing_ok=True
                )
