import shlex
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

from explain_outliers.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking a failure here takes minutes
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        try:
            code = main(shlex.split(arguments))
        except SystemExit as stop:  # --help
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run
