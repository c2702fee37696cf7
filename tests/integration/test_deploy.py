"""The files in deploy/, held to validators and to the real server.

A server gets each file's own arguments and variables. Only its paths, its addresses and its bucket
are moved, to a temporary folder and to loopback.
"""

import os
import re
import shutil
import signal
import subprocess
import tomllib
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import sessiondb
from sessiondb_service.cli.commands.serve import serve
from sessiondb_service.cli.main import main
from tests.support.certificates import Authority
from tests.support.helpers import contents, fails, say
from tests.support.metrics import await_record, fetch, scrape
from tests.support.processes import COMMAND, running, sidecar

yaml = pytest.importorskip("yaml", reason="PyYAML is not installed")

DEPLOY = Path(__file__).parents[2] / "deploy"
MANIFESTS = ["kubernetes.yaml", "kubernetes-postgres.yaml"]
KNOWN_VARIABLES = {option.envvar for option in (*main.params, *serve.params)}


def resources_in(name):
    return {each["kind"]: each for each in yaml.safe_load_all((DEPLOY / name).read_text())}


def workload_in(name):
    resources = resources_in(name)
    return (resources.get("StatefulSet") or resources["Deployment"])["spec"]


def server_in(name):
    pod = workload_in(name)["template"]["spec"]
    containers = [*pod.get("initContainers", ()), *pod["containers"]]
    return next(each for each in containers if each["name"] == "sessiondb")


def variables_of(container, references):
    """As Kubernetes gives them, with `references` for what comes from the pod or a Secret."""
    variables = {}
    for each in container["env"]:
        if "value" in each:
            value = re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], each["value"])
        else:
            (source,) = each["valueFrom"].values()
            value = references[source.get("fieldPath") or source["key"]]
        variables[each["name"]] = value
    return variables


def moved(variables, root):
    assert {name for name in variables if name.startswith("SESSIONDB_")} <= KNOWN_VARIABLES
    rules = [
        (r"^(unix:)?/", rf"\1{root}/"),
        ("^s3://", f"{root}/"),
        (r"^[\d.]+:\d+$", "127.0.0.1:0"),
    ]
    for pattern, replacement in rules:
        variables = {key: re.sub(pattern, replacement, value) for key, value in variables.items()}
    return os.environ | variables


@contextmanager
def deployed(environment, arguments=("serve",), probe=("sessiondb", "health")):
    """A server that passes its probe, survives SIGHUP, and stops cleanly."""
    with running([*COMMAND, *arguments], env=environment, stderr=subprocess.PIPE) as server:
        server.target = server.stdout.readline().removeprefix("Serving on ").strip()
        assert server.target, server.stderr.read()
        listening = {"SESSIONDB_LISTEN": re.sub("^grpcs?://", "", server.target)}
        server.send_signal(signal.SIGHUP)
        assert probe[0] == "sessiondb"
        subprocess.run([*COMMAND, *probe[1:]], env=environment | listening, check=True)
        yield server
        server.terminate()
        assert server.wait() == 0


@pytest.mark.parametrize("name", ["Dockerfile", "sessiondb.service"])
def test_a_server_runs_with_the_files_variables(name, short_path):
    variables = dict(
        re.findall(r"^(?:ENV |Environment=)(\w+)=(\S+)", (DEPLOY / name).read_text(), re.M)
    )

    with deployed(moved(variables, short_path)):
        assert (short_path / "var/lib/sessiondb/store/FORMAT").exists()


def test_the_sidecar_comes_back_from_its_last_backup(short_path):
    container = server_in("kubernetes.yaml")
    pod = {"metadata.namespace": "team", "metadata.name": "agent-0"}
    environment = moved(variables_of(container, pod), short_path)
    command = container["args"], container["startupProbe"]["exec"]["command"]
    (agent,) = workload_in("kubernetes.yaml")["template"]["spec"]["containers"]
    target = moved(variables_of(agent, {}), short_path)["SESSIONDB_DB"]
    (short_path / "your-bucket/team/agent-0").mkdir(parents=True)

    with deployed(environment, *command), sessiondb.connect(target) as db:
        say(db, db.create_session(session_id="s").id, "kept")
    shutil.rmtree(short_path / "var/lib/sessiondb")

    with deployed(environment, *command), sessiondb.connect(target) as db:
        assert contents(db, "s") == ["kept"]


def test_the_postgres_variant_serves_with_tls_tokens_and_metrics(postgres, short_path):
    container = server_in("kubernetes-postgres.yaml")
    password = urlsplit(postgres.url).password
    url = f"{postgres.url.replace(f':{password}@', '@')}?schema={postgres.new_schema()}"
    environment = moved(variables_of(container, {"url": url, "password": password}), short_path)
    (mount,) = [each["mountPath"] for each in container["volumeMounts"] if each["name"] == "tls"]
    (secret := short_path / mount[1:]).mkdir(parents=True)
    authority = Authority(short_path)
    cert, key = authority.issue("server")
    for name, file in {"ca.crt": authority.cert, "tls.crt": cert, "tls.key": key}.items():
        shutil.copy(file, secret / name)

    probe = container["readinessProbe"]["exec"]["command"]
    with deployed(environment, container["args"], probe) as server:
        create = [*COMMAND, "token", "create", "agent", "--role", "write"]
        token = subprocess.check_output(create, env=environment, text=True).strip()
        with sessiondb.connect(server.target, ca=authority.cert, token=token) as db:
            db.create_consumer("reader")
            db.create_session()
        with (
            sessiondb.connect(server.target, ca=authority.cert) as db,
            fails(sessiondb.Unauthenticated),
        ):
            db.get_stats()
        metrics = scrape(await_record(server, "Serving metrics")["url"])

    assert metrics["sessiondb_store_size_bytes",] > 0
    assert metrics["sessiondb_consumer_lag_events", "default"] == 1
    assert ("sessiondb_disk_free_bytes",) not in metrics


@pytest.mark.parametrize("name", MANIFESTS)
def test_a_manifest_is_valid_and_its_parts_fit_together(name):
    validator = pytest.importorskip("kubernetes_validate", reason="it is not installed")
    resources, workload, container = resources_in(name), workload_in(name), server_in(name)

    for resource in resources.values():
        for version in ("1.29", validator.utils.latest_version()):
            validator.validate(resource, version, strict=True)
    with pytest.raises(validator.ValidationError):
        validator.validate(resources["Service"] | {"specs": {}}, "1.29", strict=True)

    service = resources["Service"]
    assert workload.get("serviceName", "sessiondb") == service["metadata"]["name"]
    assert service["spec"]["selector"] == workload["template"]["metadata"]["labels"]
    ports = {each["name"]: each["containerPort"] for each in container["ports"]}
    targets = [each["targetPort"] for each in service["spec"]["ports"]]
    listening = re.findall(r"value: 0\.0\.0\.0:(\d+)", (DEPLOY / name).read_text())
    assert [ports.get(each, each) for each in targets] == list(map(int, listening))
    volumes = [each["name"] for each in workload["template"]["spec"]["volumes"]]
    volumes += [each["metadata"]["name"] for each in workload.get("volumeClaimTemplates", ())]
    assert {each["name"] for each in container["volumeMounts"]} == set(volumes)


def test_the_image_pins_all_that_it_asks_for():
    project = tomllib.loads((DEPLOY.parent / "pyproject.toml").read_text())["project"]
    extras = re.search(r"'\.\[(.+)]'", (DEPLOY / "Dockerfile").read_text())[1].split(",")
    lines = (DEPLOY / "constraints.txt").read_text()
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", lines, re.M))

    wanted = [line for extra in extras for line in project["optional-dependencies"][extra]]
    for requirement in map(Requirement, project["dependencies"] + wanted):
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin, f"{requirement} has no pin. Renew them as deploy/README.md says"
        assert pin in requirement.specifier, requirement
    assert "://" not in lines


@pytest.fixture
def promtool():
    if not shutil.which("promtool"):
        pytest.skip("Prometheus's promtool is not installed")
    return lambda *words, **options: subprocess.run(["promtool", *words], check=True, **options)


def test_each_alert_fires_when_it_should_and_not_before(promtool):
    cases = Path(__file__).with_name("alert_cases.yaml")

    promtool("check", "rules", "--lint-fatal", DEPLOY / "alerts.yaml")
    promtool("test", "rules", cases)

    alerts = set(re.findall(r"alert: (\w+)", (DEPLOY / "alerts.yaml").read_text()))
    assert alerts == set(re.findall(r'alertname="(\w+)"', cases.read_text()))


def test_the_alerts_and_the_manual_name_what_a_server_exposes(promtool, short_path):
    cert, key = Authority(short_path).issue("server")
    with sessiondb.connect(short_path / "store") as db:
        db.create_consumer("reader")
        db.set_quota(10**6)
    flags = ["--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--tls-cert", cert]
    flags += ["--tls-key", key, "--backup-to", short_path / "backups"]
    with sidecar(short_path / "store", *flags, stderr=subprocess.PIPE) as server:
        text = fetch(await_record(server, "Serving metrics")["url"])

    promtool("check", "metrics", input=text, text=True)
    in_alerts = set(re.findall(r"sessiondb_\w+", (DEPLOY / "alerts.yaml").read_text()))
    assert in_alerts <= set(re.findall(r"^sessiondb_\w+", text, re.M))
    in_manual = re.findall(r"`(sessiondb_\w+)`", (DEPLOY.parent / "docs/server.md").read_text())
    assert set(in_manual) == set(re.findall(r"^# TYPE (sessiondb_\w+)", text, re.M))
