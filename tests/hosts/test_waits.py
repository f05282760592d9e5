from tests.support.waits import Waits


class TestInTheRealHost(Waits):
    pass
