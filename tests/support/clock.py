"""The time in the site, and in a browser."""

from datetime import timedelta

from django.utils import timezone


def stop_clock_after(monkeypatch, seconds):
    """Moves the site's clock on, and leaves it standing there."""
    now = timezone.now() + timedelta(seconds=seconds)
    monkeypatch.setattr(timezone, "now", lambda: now)


def stop_time(page):
    """However slow this machine is, the page's time now passes only by `page.clock.run_for`."""
    now = page.evaluate("Date.now() / 1000")
    page.clock.set_fixed_time(now)  # a running clock could pass the moment at which it is to pause
    page.clock.pause_at(now)
    page.clock.set_system_time(now)
    page.clock.run_for(1000)  # the covers of earlier taps go
