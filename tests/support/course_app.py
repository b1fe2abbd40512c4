"""A lecturer's own course, served."""

import monopoly_panel as mp
from tests.support.lessons import OWN_LESSON

mp.learn([OWN_LESSON, 6, 2]).servable()
