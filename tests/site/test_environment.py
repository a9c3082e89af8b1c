"""The tools that `./site` sets up for itself."""

import os
import subprocess

import environment


def test_an_older_uv_on_the_path_is_passed_over_for_the_pinned_one(tmp_path, monkeypatch):
    (tmp_path / "uv").write_text("#!/bin/sh\necho uv 0.4.0\n")
    (tmp_path / "uv").chmod(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path), os.environ["PATH"]]))
    version = subprocess.check_output([environment.uv(), "--version"], text=True).split()[1]
    assert f"\nuv=={version} " in (environment.ROOT / "requirements/uv.txt").read_text()
