"""TLS, mutual TLS, and what is refused beyond loopback."""

import codecs

import pytest

import sessiondb
from tests.support.certificates import Authority
from tests.support.helpers import fails


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path)


@pytest.fixture
def tls(authority):
    return dict(zip(("tls_cert", "tls_key"), authority.issue("server"), strict=True))


def cannot_connect(site, target, said, **options):
    with fails(sessiondb.Unavailable, "SERVER_UNREACHABLE", match=said):
        site.connect(target, timeout_seconds=1, **options).get_stats()


def test_a_client_needs_tls_and_the_servers_authority(site, authority, tls, tmp_path):
    target = site.serve(require_token=True, **tls)

    db = site.connect(target, token=site.secret("write"), ca=authority.cert)

    assert target.startswith("grpcs://")
    assert db.create_session(session_id="s").id == "s"
    cannot_connect(site, target, "not trusted", ca=Authority(tmp_path, "stranger").cert)
    cannot_connect(site, target.replace("grpcs", "grpc"), "use grpcs://")


def test_a_certificate_for_another_host_is_refused(site, authority):
    cert, key = authority.issue("server", host="elsewhere.invalid")

    cannot_connect(site, site.serve(tls_cert=cert, tls_key=key), "another host", ca=authority.cert)


def test_mutual_tls_takes_only_its_own_authoritys_clients(site, authority, tls, tmp_path):
    target = site.serve(tls_client_ca=authority.cert, **tls)
    cert, key = authority.issue("client")
    strange_cert, strange_key = Authority(tmp_path, "stranger").issue("intruder")
    trusting = {"ca": authority.cert}

    assert site.connect(target, client_cert=cert, client_key=key, **trusting).create_session().id
    cannot_connect(site, target, "client certificate", **trusting)
    options = {"client_cert": strange_cert, "client_key": strange_key, **trusting}
    cannot_connect(site, target, "client certificate", **options)


def test_pem_files_as_people_save_them(site, authority, tls, tmp_path):
    def resaved(*paths):
        text = b"\n".join(path.read_bytes() for path in paths).replace(b"\n", b"\r\n")
        (copy := paths[0].with_suffix(".txt")).write_bytes(codecs.BOM_UTF8 + text.rstrip())
        return copy

    trusted = resaved(authority.cert)
    target = site.serve(tls_cert=resaved(*tls.values()), tls_client_ca=trusted)

    db = site.connect(target, ca=trusted, client_cert=resaved(*authority.issue("client")))

    assert db.get_stats().sessions == 0


def test_an_unusable_file_is_named_at_once(site, authority, tls, tmp_path):
    wide = tmp_path / "wide"
    wide.write_text(tls["tls_key"].read_text(), encoding="utf-16")

    for key, said in [
        (tmp_path / "absent", "cannot be read"),
        (authority.cert, "holds no private key"),
        (authority.issue("other")[1], "is not the key of"),
        (authority.issue("locked", password=b"x")[1], "is encrypted"),
        (wide, "UTF-16"),
        (tls["tls_key"].read_text(), "^Give the path of a PEM file, not what it holds.$"),
    ]:
        with fails(sessiondb.InvalidArgument, "INVALID_PEM", match=said):
            site.serve(**tls | {"tls_key": key})


def test_beyond_loopback_needs_tls_and_credentials_or_an_override(site, authority, tls):
    for options, said in [
        ({}, "needs TLS .* and credentials"),
        (tls, "needs credentials"),
        ({"require_token": True}, "needs TLS"),
    ]:
        with fails(sessiondb.FailedPrecondition, "INSECURE_LISTENER", match=said):
            site.serve("0.0.0.0:0", **options)

    assert site.serve("0.0.0.0:0", tls_client_ca=authority.cert, **tls).startswith("grpcs:")
    assert site.serve("0.0.0.0:0", require_token=True, **tls).startswith("grpcs:")
    in_the_clear = site.serve("0.0.0.0:0", require_token=True, allow_insecure=True)
    loopback = in_the_clear.replace("0.0.0.0", "127.0.0.1")
    assert site.connect(loopback, token=site.secret("read")).get_stats().sessions == 0
    for target in (in_the_clear, f"{loopback},{in_the_clear.removeprefix('grpc://')}"):
        with fails(sessiondb.InvalidArgument, "TOKEN_NEEDS_TLS"):
            sessiondb.connect(target, token="secret")


def test_credentials_that_would_do_nothing_are_refused(site, authority, tls):
    target = site.serve()

    for place, options in [
        (site.path, {"token": "SECRET"}),
        (target, {"ca": authority.cert}),
        (target, {"token": ""}),
        (target, {"token": "SECRET é"}),
        (site.serve(**tls), {"client_key": tls["tls_key"]}),
    ]:
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD") as caught:
            sessiondb.connect(place, **options)
        assert "SECRET" not in str(caught.value)
    with fails(sessiondb.InvalidArgument, match="--tls-cert"):
        site.serve(tls_client_ca=authority.cert)
