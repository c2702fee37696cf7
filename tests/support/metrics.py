"""Reads a real server's log and metrics."""

import json
import urllib.request

from prometheus_client.parser import text_string_to_metric_families


def await_record(server, beginning):
    """The next record in the server's log whose message begins so."""
    records = map(json.loads, server.stderr)
    return next(record for record in records if record["message"].startswith(beginning))


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return response.read().decode()


def scrape(url):
    """Each value, by its name and the values of its labels."""
    families = text_string_to_metric_families(fetch(url))
    samples = (sample for family in families for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}
