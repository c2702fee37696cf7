"""SIGHUP, sent to the real server."""

import signal
import socket
import ssl
import subprocess
import time

from cryptography import x509

import sessiondb
from tests.support.certificates import Authority
from tests.support.helpers import fails
from tests.support.metrics import await_record, scrape
from tests.support.processes import sidecar

DAY = 86_400


def test_without_tls_it_changes_nothing(short_path):
    with sidecar(short_path, stderr=subprocess.PIPE) as server:
        server.send_signal(signal.SIGHUP)

        assert await_record(server, "Ignored SIGHUP")
        with sessiondb.connect(server.target) as db:
            assert db.create_session().id


def test_new_connections_get_renewed_certificates_and_bad_ones_are_passed_over(short_path):
    authority, stranger = Authority(short_path), Authority(short_path, "stranger")
    cert, key = authority.issue("server")
    ours, theirs = authority.issue("client"), stranger.issue("other")
    client_ca = short_path / "clients.pem"
    client_ca.write_bytes(authority.cert.read_bytes())
    flags = ["--tls-cert", cert, "--tls-key", key, "--tls-client-ca", client_ca]
    flags += ["--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0"]

    def connect(pair, **options):
        return sessiondb.connect(
            server.target, ca=authority.cert, client_cert=pair[0], client_key=pair[1], **options
        )

    def days_left():
        """By a handshake of OpenSSL's, and by the metric."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(authority.cert)
        context.load_cert_chain(*ours)
        context.set_alpn_protocols(["h2"])
        plain = socket.create_connection(("127.0.0.1", int(server.target.rpartition(":")[2])))
        with context.wrap_socket(plain, server_hostname="localhost") as secured:
            shown = x509.load_der_x509_certificate(secured.getpeercert(binary_form=True))
        end = shown.not_valid_after_utc.timestamp()
        assert scrape(url)["sessiondb_certificate_expiry_timestamp_seconds",] == end
        return round((end - time.time()) / DAY)

    def hang_up(said):
        server.send_signal(signal.SIGHUP)
        return await_record(server, ("Reloaded", "Kept"))["message"].count(said)

    with sidecar(short_path / "store", *flags, stderr=subprocess.PIPE) as server:
        url = await_record(server, "Serving metrics")["url"]
        with connect(ours) as early:
            watch = iter(early.watch())
            assert days_left() == 1

            authority.issue("server", days=-1)
            assert hang_up("is valid only from")
            key.write_bytes(ours[1].read_bytes())
            assert hang_up("is not the key of")
            cert.unlink()
            assert hang_up("cannot be read")
            assert days_left() == 1

            authority.issue("server", days=90)
            assert hang_up("Reloaded")
            assert (days_left(), days_left()) == (90, 90)
            with fails(sessiondb.Unavailable), connect(theirs, timeout_seconds=0.3) as db:
                db.get_stats()

            client_ca.write_bytes(stranger.cert.read_bytes())
            assert hang_up("Reloaded")
            with connect(theirs) as db:
                db.create_session(session_id="s")
            assert next(watch).session_id == "s"
        server.terminate()
        assert server.wait() == 0
