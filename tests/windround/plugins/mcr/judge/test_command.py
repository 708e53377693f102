import io
import json

import pytest
from django.core.management import CommandError, call_command

STRAIGHT = {"hand": "789m55p44z", "melds": ["123p", "456s"], "win": "5p", "flowers": 1}
SCORED = {"fans": {"mixed-straight": 1, "flower-tiles": 1}, "total": 9}


def run(*arguments):
    out = io.StringIO()
    call_command("hand", *arguments, stdout=out)
    return out.getvalue().splitlines()


def test_a_hand_is_read_out_with_its_reasons():
    assert run("[123m]", "234p345s67s99p", "--win", "8s", "--flowers", "2") == [
        "[123m] 23499p34567s +8s",
        "A good Hu, worth 11 points.",
        "    6  Mixed Shifted Chows               123m 234p 345s",
        "    2  All Chows",
        "    1  Short Straight                    345s 678s",
        "    2  Flower Tiles × 2",
        "Not counted:",
        "  All Chows already holds No Honours.",
    ]


def test_thirteen_tiles_list_their_waits():
    assert run("[234m] [345p] 456s56m22z")[-1] == "  7m  7 (no Hu) on a discard, 8 self-drawn"


def test_the_rulebook_can_be_chosen():
    [line] = run("2277m4499p33s1166z", "--self-drawn", "--rules", "chinese", "--json")
    assert json.loads(line)["total"] == 31


@pytest.mark.parametrize("arguments", [[], ["11111m"], ["--jsonl", "no-such-file"]])
def test_bad_input_is_a_message(arguments):
    with pytest.raises(CommandError):
        run(*arguments)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_gets_its_answer(tmp_path, encoding):
    hands = [
        STRAIGHT,
        STRAIGHT | {"win": "9p"},
        STRAIGHT | {"hand": "789m3333p"},
        {"hand": "1112345678999s", "win": "5s"},
    ]
    file = tmp_path / "hands.jsonl"
    file.write_bytes(("\r\n".join(map(json.dumps, hands)) + "\r\n\r\n").encode(encoding))
    good, no_win, impossible, disputed = map(json.loads, run("--jsonl", file))
    assert (good, no_win) == (SCORED, {"fans": {}, "total": None})
    assert "only four exist" in impossible["error"]
    assert (disputed["total"], disputed["open_points"]["nine_gates_terminal_pung"]["total"]) == (
        90,
        91,
    )


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[]",
        "[" * 50_000,
        "x" * 200_000,
        "9" * 5000,
        '{"hand": "1m", "win": "1m", "kong": "no"}',
    ],
    ids=lambda line: line[:8],
)
def test_an_unreadable_line_fails_the_run_but_not_its_neighbours(tmp_path, line):
    file, out = tmp_path / "hands.jsonl", io.StringIO()
    file.write_text(f"{line}\n{json.dumps(STRAIGHT)}")
    with pytest.raises(CommandError, match="line 1"):
        call_command("hand", "--jsonl", file, stdout=out)
    first, second = map(json.loads, out.getvalue().splitlines())
    assert (list(first), second) == (["error"], SCORED)


def test_the_installed_command_reads_standard_input(windround):
    done = windround("hand", "--jsonl", "-", input=json.dumps(STRAIGHT))
    assert json.loads(done.stdout) == SCORED
