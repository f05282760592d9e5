from tests.support.fights import Fights


class TestOnThePracticeTable(Fights):
    pass
