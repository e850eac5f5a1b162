from tests.kit.desktop import launch as launch
