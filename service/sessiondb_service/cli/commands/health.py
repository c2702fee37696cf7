"""`sessiondb health`."""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sessiondb_common.addresses import Address, Servers, TcpAddress, parse_address
from sessiondb_common.targets import parse_target

from ...presentation.safe_text import safe_line
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings, option

if TYPE_CHECKING:
    import grpc

_ANY_HOST = {"0.0.0.0", "[::]"}


@click.command()
@option(
    "--listen",
    metavar="ADDRESS",
    help="Where the server listens, if --db names its store. By default the store's own socket.",
)
@click.option(
    "--timeout-seconds",
    type=click.IntRange(min=1, max=3_600),
    metavar="N",
    default=3,
    show_default=True,
    help="How long each server has to answer.",
)
@json_option
@click.pass_obj
def health(settings: Settings, listen: str | None, timeout_seconds: int, as_json: bool) -> None:
    """Ask a server whether it is serving. Exits with 1 unless each that --db names is."""
    from sessiondb_common.channels import channel_opener

    servers = _servers(settings, listen)
    problems = {}
    open_channel = channel_opener(servers, settings.credentials_for(servers))
    for server in dict.fromkeys(servers):
        with open_channel(server) as channel:
            problems[server.target] = _problem(channel, server.target, timeout_seconds)
    if as_json:
        described = [
            {"target": target, "serving": not problem, "problem": problem}
            for target, problem in problems.items()
        ]
        print_json({"servers": described})
    else:
        for target, problem in problems.items():
            say(safe_line(f"{target} {f'is not serving. {problem}' if problem else 'is serving.'}"))
    if any(problems.values()):
        raise click.exceptions.Exit(1)


def _servers(settings: Settings, listen: str | None) -> Servers:
    """A probe often has only the server's own environment, which names a store and an address."""
    from ...grpc.sockets import default_socket

    place = parse_target(settings.target)
    if isinstance(place, tuple):
        return place
    if listen is not None:
        return (_from_this_host(parse_address(listen), settings.credentials.ca is not None),)
    if not isinstance(place, Path):
        raise click.UsageError("Name the server in --db, or give its --listen.")
    return (default_socket(place),)


def _from_this_host(address: Address, has_ca: bool) -> Address:
    if not isinstance(address, TcpAddress):
        return address
    host = "localhost" if address.host in _ANY_HOST else address.host
    return dataclasses.replace(address, host=host, has_tls=address.has_tls or has_ca)


def _problem(channel: "grpc.Channel", target: str, timeout_seconds: int) -> str:
    import grpc
    from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
    from grpc_health.v1.health_pb2_grpc import HealthStub

    from sessiondb_common.channels import advice_on

    stub: Any = HealthStub(channel)
    try:
        answer = stub.Check(HealthCheckRequest(), timeout=timeout_seconds)
    except grpc.RpcError as failure:
        if failure.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
            return f"It did not answer in {timeout_seconds} s."
        return advice_on(failure.details() or "", target)
    if answer.status == HealthCheckResponse.SERVING:
        return ""
    return "It is stopping, or cannot read or write its store. See its log."
