from tests.support.fights import Fights
from tests.support.newcomers import Newcomers
from tests.support.waits import Waits


class TestOnThePracticeTable(Fights, Newcomers, Waits):
    pass
