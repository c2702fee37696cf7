import pytest


def test_the_packed_client_reaches_the_sidecar(npm):
    npm.check_types("package.test.ts")

    assert npm.prove("package.test.ts") == 1


def test_a_proof_that_does_not_run_fails(npm):
    skipped = "import { test } from 'vitest'; test.skip('it', () => {});"
    (npm.folder / "skipped.test.ts").write_text(skipped)

    with pytest.raises(AssertionError, match="A proof did not run"):
        npm.prove("skipped.test.ts")
