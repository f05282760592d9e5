from tests.support.fights import Fights
from tests.support.moves import Moves
from tests.support.newcomers import Newcomers
from tests.support.panels import Panels
from tests.support.small_print import SmallPrint
from tests.support.waits import Waits


class TestInTheRealHost(Fights, Moves, Panels, Newcomers, Waits, SmallPrint):
    pass
