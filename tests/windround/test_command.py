import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from windround import server
from windround.folders import SetupError


def test_two_first_starts_at_once_both_serve_and_stop_on_ctrl_c(windround):
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(windround.serve, [0, 0]))
    assert [one.get("/sign-in/").status for one in servers] == [200, 200]
    assert [one.stop() for one in servers] == [0, 0] or os.name == "nt"
    assert "Traceback" not in servers[0].output + servers[1].output


def test_help_lists_our_commands_alone(windround):
    said = windround("--help").stdout
    assert "Run the site" in said
    assert "makemigrations" not in said
    assert not (windround.data / "windround.sqlite3").exists()


def test_a_data_folder_that_cannot_be_made_is_named(windround):
    windround.data.write_text("a file is in the way")
    done = windround("serve", "--host", "127.0.0.1", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot use the data folder {windround.data}")


def test_a_port_in_use_says_what_to_do():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SetupError, match=f"Port {port} is in use"):
            server.listen("127.0.0.1", port)
