import pytest

from tests.kit.desktop import launch as launch


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Every test here has a user's data folder of its own."""
    for name in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    from platformdirs import user_data_path

    folder = user_data_path("minegl", appauthor=False)
    assert folder.is_relative_to(tmp_path)
    return folder
