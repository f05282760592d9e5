from tests.support.newcomers import Newcomers


class TestInTheRealHost(Newcomers):
    pass
