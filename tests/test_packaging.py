import re
from pathlib import Path

import yaml

from app.settings import Settings

ROOT = Path(__file__).parents[1]
VARIABLES = {f"RECOLLECT_{name.upper()}" for name in Settings.model_fields}


def test_the_example_has_every_setting_at_its_default(tmp_path):
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"^# (RECOLLECT_\w+)=", example, re.MULTILINE)) == VARIABLES
    (tmp_path / ".env").write_text(example.replace("\n# RECOLLECT_", "\nRECOLLECT_"))
    assert Settings(_env_file=tmp_path / ".env") == Settings(_env_file=None)


def test_the_container_files_name_what_exists():
    dockerfile = (ROOT / "Dockerfile").read_text()
    compose = (ROOT / "docker-compose.yml").read_text()
    assert set(re.findall(r"RECOLLECT_\w+", dockerfile + compose)) <= VARIABLES
    services = yaml.safe_load(compose)["services"]
    assert {name for one in services.values() for name in one.get("depends_on", ())} <= set(
        services
    )
    for sources in re.findall(r"^COPY (?!--from)(.+) \S+$", dockerfile, re.MULTILINE):
        assert all((ROOT / source).exists() for source in sources.split())
