from tests.support.fights import Fights


class TestInTheRealHost(Fights):
    pass
