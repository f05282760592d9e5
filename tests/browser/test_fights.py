from tests.support.fights import Fights
from tests.support.newcomers import Newcomers


class TestOnThePracticeTable(Fights, Newcomers):
    pass
