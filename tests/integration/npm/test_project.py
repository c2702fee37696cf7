import pytest

from tests.integration.npm.conftest import INSTALL, run


def test_the_packed_client_reaches_the_sidecar(npm):
    npm.check_types("package.test.ts")

    assert npm.prove("package.test.ts") == 1


def test_a_proof_that_does_not_run_fails(npm):
    skipped = "import { test } from 'vitest'; test.skip('it', () => {});"
    (npm.folder / "skipped.test.ts").write_text(skipped)

    with pytest.raises(AssertionError, match="A proof did not run"):
        npm.prove("skipped.test.ts")


def test_it_installs_beside_an_old_framework(npm, npm_folder, tmp_path):
    """npm resolves even an optional peer's own peers, and refuses if they want another zod. So the
    frameworks are only in `peerDependenciesMeta`, which is enough for pnpm to link them."""
    (tarball,) = npm_folder.parent.glob("package/*.tgz")
    (tmp_path / "package.json").write_text("{}")

    for package in ("ai@4", tarball):
        run(tmp_path, *INSTALL, "--package-lock-only", package)

    assert "node_modules/sessiondb" in (tmp_path / "package-lock.json").read_text()
