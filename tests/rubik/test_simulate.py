import re
from xml.etree import ElementTree

import pytest

from encoders.core.errors import CheckFailed
from encoders.rubik.draw import draw_net, painted
from encoders.rubik.hold import USUAL_HOLD
from encoders.rubik.model import SOLVED, Move
from encoders.rubik.simulate import MAX_SAT_SCRAMBLE, Unscrambling
from tests.paths import PUZZLES
from tests.rubik.plain import DATA, ENGINES, SOLVED_TEXT, after

FLAG = PUZZLES / "flag.txt"


@pytest.mark.parametrize("name", ["judge-03", "judge-14"])
def test_the_judge_s_format_is_exact(cli, name):
    result = cli("rubik", "apply", "--judge", stdin=(DATA / f"{name}.in").read_text())
    assert (result.stdout, result.exit_code) == ((DATA / f"{name}.out").read_text(), 0)


def test_apply_gives_facelets(cli_json):
    state = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB"
    assert cli_json("rubik", "apply", "R")["state"] == state
    assert cli_json("rubik", "apply", "R'", "--state", state)["state"] == SOLVED_TEXT


def test_any_labels_can_be_turned_and_read_back(cli_json):
    labels = [f"no {number}" for number in range(54)]
    turned = cli_json("rubik", "apply", "R U M", "--state", ",".join(labels))["state"]
    assert cli_json("rubik", "apply", "(R U M)'", "--state", turned)["state"].split("|") == labels


@pytest.mark.parametrize("engine", ENGINES)
def test_the_flag_is_unscrambled(cli_json, engine):
    found = cli_json("rubik", "unscramble", FLAG, "--engine", engine)
    assert "".join(found["faces"]["U"]) == "IW{3DRC3}"
    assert (found["up"], found["front"], found["complete"]) == ("white", "green", True)


def test_the_hold_matters_and_is_repeated(cli):
    result = cli("rubik", "unscramble", FLAG, "--front", "red")
    assert "white up and red in front" in result.stdout
    assert "IW{3DRC3}" not in result.stdout
    assert cli("rubik", "unscramble", FLAG, "--front", "yellow").exit_code == 2


@pytest.mark.parametrize("engine", ENGINES)
def test_sides_are_found_by_their_centres_after_a_scramble_that_moves_them(cli_json, engine):
    start = [chr(0x100 + number) for number in range(54)]
    moves = "R x U M F"
    end, centres = after(moves, start), after(moves)[4::9]
    colours = dict(zip("URFDLB", USUAL_HOLD.colours, strict=True))
    sides = "".join(f"{colours[c]}: {end[9 * n : 9 * n + 9]}\n" for n, c in enumerate(centres))
    text = f"Scramble: {moves}\n{sides}"
    faces = cli_json("rubik", "unscramble", "-", "--engine", engine, stdin=text)["faces"]
    assert [label for face in faces.values() for label in face] == start


def test_a_wrong_start_fails_its_replay():
    problem = Unscrambling(SOLVED, (Move("R", 1),), USUAL_HOLD)
    with pytest.raises(CheckFailed):
        problem.replay(tuple(map(sorted(set(SOLVED)).index, SOLVED)))


def test_sat_refuses_a_scramble_past_its_limit(cli):
    text = f"Scramble: (R U){MAX_SAT_SCRAMBLE}\n{SOLVED_TEXT}"
    result = cli("rubik", "unscramble", "-", "--engine", "sat", stdin=text)
    assert result.exit_code == 2
    assert "at most 1,000 moves" in result.stderr


def test_sticker_text_stays_text(cli, tmp_path):
    labels = ["<script>&", "\x9b31m", "\u202eab", "]]>", *"." * 50]
    picture = tmp_path / "cube.svg"
    result = cli("rubik", "apply", "D", "--state", "|".join(labels), "--svg", picture)
    assert all(line.isprintable() for line in result.stdout.split("\n"))
    texts = {node.text for node in ElementTree.parse(picture).iter() if node.tag.endswith("text")}
    assert {"<script>&", "\\x9b31m", "\\u202eab", "]]>"} <= texts


def test_the_terminal_s_net_has_nine_stickers_of_each_colour():
    net = draw_net(painted(tuple(after("R U F")), USUAL_HOLD), colour=True)
    stickers = re.findall(r"48;5;(\d+)m (\w) ", net)
    assert len(stickers) == 54
    assert len(set(stickers)) == len({colour for colour, _ in stickers}) == 6
