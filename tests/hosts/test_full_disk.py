"""Rescuing a fight in Udonarium while the sidecar cannot write."""

import zipfile

from playwright.sync_api import expect

from tests.faults.test_disk import needs_prlimit
from tests.support.sidecar import COMMAND


@needs_prlimit
def test_a_gm_who_reloads_after_a_restart_on_a_full_disk_sees_the_fight_and_saves_it(group, tmp_path):
    gm = group.start_fight()
    player = group.player()
    group.sidecar.kill()
    group.sidecar.start(["prlimit", "--fsize=0:", *COMMAND])
    gm.reload()
    gm.is_seated()
    expect(gm.zone_label(1)).to_contain_text("2/20")
    player.sees_zones(1)
    gm.screenshot("full-disk")
    gm.save(tmp_path / "rescued.zip")
    with zipfile.ZipFile(tmp_path / "rescued.zip") as archive:
        assert any(b"ez1:" in archive.read(name) for name in archive.namelist())
