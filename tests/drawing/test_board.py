from xml.etree import ElementTree

from tests.support.games import built, game_at


def test_the_picture_is_valid_and_shows_names_as_typed():
    game = game_at({"name": "<b>x</b> & আশা"}, assets={37: 0, 39: built(0, 5)})
    words = list(ElementTree.fromstring(game.to_svg()).itertext())
    assert {"<b>x</b> & আশা", "Boardwalk", "$1,500"} <= set(words)
