from importlib import import_module
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
from django.urls import reverse

from tests import factories as make
from tournament import addresses, arrivals

WIFI, CABLE, VPN = "192.168.1.7", "192.168.9.2", "10.8.0.2"


@pytest.fixture(autouse=True)
def laptop(monkeypatch, settings, tmp_path):
    """`laptop(name, address, …)` adds an adapter or changes it."""
    cards, states = {}, {}

    def plug(name, address, *, description="", prefix=24, up=True, flags=""):
        cards[name] = ifaddr.Adapter(name, description or name, [ifaddr.IP(address, prefix, name)])
        states[name] = SimpleNamespace(isup=up, flags=flags)

    monkeypatch.setattr(ifaddr, "get_adapters", cards.values)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.delenv(addresses.LISTENING, raising=False)
    settings.DATA_DIR = tmp_path
    plug("lo", "127.0.0.1")
    plug("docker0", "172.17.0.1")
    plug("tun0", VPN)
    plug("eth0", "169.254.3.4")
    plug("wlan0", WIFI)
    return plug


@pytest.mark.parametrize(
    "adapter",
    [
        {"name": "Ethernet 2", "description": "Cisco AnyConnect Secure Mobility Client Adapter"},
        {"name": "Ethernet 3", "description": "Fortinet Virtual Ethernet Adapter (NDIS 6.30)"},
        {"name": "OpenVPN Data Channel Offload", "description": "Some driver"},
        {"name": "vEthernet (WSL)", "description": "Hyper-V Virtual Ethernet Adapter"},
        {"name": "Ethernet", "description": "Realtek PCIe GbE", "up": False},
        {"name": "office", "flags": "up,pointopoint,running"},
        {"name": "office", "prefix": 32},
    ],
)
def test_only_a_working_network_is_offered(laptop, adapter):
    laptop(address="10.0.0.3", **adapter)
    assert addresses.hall_addresses() == [WIFI]


def test_a_vpn_or_an_adapter_with_no_router_is_not_even_the_last_resort(laptop):
    laptop("wlan0", WIFI, up=False)
    laptop("docker0", "172.17.0.1", up=False)
    assert addresses.hall_addresses() == []


def test_a_site_kept_to_this_computer_has_no_hall_address(monkeypatch):
    monkeypatch.setenv(addresses.LISTENING, "127.0.0.1")
    assert addresses.hall_addresses() == []


@pytest.mark.parametrize(
    ("asked", "printed"),
    [
        ("localhost:8000", f"{WIFI}:8000"),
        ("[::1]", WIFI),
        (f"{VPN}:8000", f"{WIFI}:8000"),
        ("laptop.local:8000", f"{WIFI}:8000"),
        ("hall.test:81", "hall.test:81"),
    ],
)
def test_qr_codes_point_where_phones_can_follow(rf, asked, printed):
    request = rf.get("/", headers={"host": asked})
    assert addresses.hall_url(request, "/t/x/") == f"http://{printed}/t/x/"


def test_the_address_that_most_devices_came_through_wins(laptop, client, db, monkeypatch):
    laptop("eth1", CABLE)

    def come(through, *devices, host="hall.test"):
        for device in devices:
            client.get("/", SERVER_NAME=through, REMOTE_ADDR=device, headers={"host": host})

    come(WIFI, "192.168.1.20", "192.168.1.20", WIFI)
    come(VPN, "10.8.0.3", "10.8.0.4", "10.8.0.5")
    come("127.0.0.1", "192.168.9.30", "192.168.9.31", host=CABLE)
    assert addresses.hall_addresses() == [WIFI, CABLE]
    come(CABLE, "192.168.9.30", "192.168.9.31", host=WIFI)
    assert addresses.hall_addresses() == [CABLE, WIFI]
    monkeypatch.setattr(arrivals, "COUNTS_SECONDS", 0)
    assert addresses.hall_addresses() == [WIFI, CABLE]


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"a": {"b": "c"}}', b"\xff"])
def test_damaged_files_are_passed_over(tmp_path, damage):
    for name in ("arrivals.json", "hall-address.txt"):
        (tmp_path / name).write_bytes(damage)
    assert addresses.hall_addresses() == [WIFI]


def test_the_screen_and_the_printouts_follow_the_choice_while_it_works(laptop, admin_client):
    make.make_tournament()
    laptop("eth1", CABLE)
    admin_client.defaults["HTTP_HOST"] = f"{WIFI}:8000"

    def shown():
        screen = admin_client.get("/t/open/screen/")
        assert screen["Cache-Control"] == "no-store"
        origin = admin_client.get(reverse("printouts", args=["open"])).context["origin"]
        assert f"http://{screen.context['address']}" == f"{origin}/t/open"
        return origin

    def choose(address):
        return admin_client.post("/address/", {"address": address}, follow=True).text

    assert shown() == f"http://{WIFI}:8000"
    assert f"printed before still lead to http://{WIFI}:8000/" in choose(CABLE)
    assert "does not have that address" in choose("203.0.113.9")
    assert shown() == f"http://{CABLE}:8000"

    laptop("eth1", CABLE, up=False)
    assert shown() == f"http://{WIFI}:8000"
    assert f"no longer has the chosen address, {CABLE}" in admin_client.get("/t/open/manage/").text
    choose(VPN)
    assert shown() == f"http://{VPN}:8000"
    choose("")
    assert shown() == f"http://{WIFI}:8000"


def test_one_container_does_not_draw_the_address_to_its_adapter(client, db):
    for count, first in ((1, WIFI), (2, WIFI), (3, "172.17.0.1")):
        client.get(
            "/",
            SERVER_NAME="172.17.0.1",
            REMOTE_ADDR=f"172.17.0.{count + 1}",
            headers={"host": "hall.test"},
        )
        assert addresses.hall_addresses()[0] == first


def test_a_port_that_cannot_be_is_no_crash(rf):
    assert addresses.hall_url(rf.get("/", headers={"host": "localhost:99999"})).startswith("http")


def test_the_print_command_takes_the_port_that_was_kept(tmp_path):
    (tmp_path / "ports").write_text("8001 8000")
    assert (
        import_module("publishing.management.commands.print")._origin(None) == f"http://{WIFI}:8001"
    )
