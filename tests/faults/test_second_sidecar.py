"""A second sidecar cannot use the port or the data folder of a running one."""

from tests.support.sidecar import start_and_fail


def test_a_port_in_use_is_explained_before_any_data_is_made(sidecar, pages, tmp_path):
    message = start_and_fail(tmp_path / "second", port=sidecar.port)
    assert f"port {sidecar.port}" in message
    assert "--port" in message
    assert not (tmp_path / "second").exists()


def test_a_second_sidecar_is_refused_the_data_folder_and_the_first_still_works(sidecar, pages):
    gm = pages.gm()
    # The restart checks that the folder is locked even before the first write.
    sidecar.kill()
    sidecar.start()
    assert "Another sidecar" in start_and_fail(sidecar.data)
    gm = pages.another_page(gm)
    gm.do("declare", token="a", target="x")
    assert gm.view()["zones"]
