from tests.kit.desktop import data_folder as data_folder
from tests.kit.desktop import launch as launch
