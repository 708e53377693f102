"""The time in a browser."""


def stop_time(page):
    """However slow this machine is, the page's time now passes only by `page.clock.run_for`."""
    now = page.evaluate("Date.now() / 1000")
    page.clock.set_fixed_time(now)  # a running clock could pass the moment at which it is to pause
    page.clock.pause_at(now)
    page.clock.set_system_time(now)
    page.clock.run_for(1000)  # the covers of earlier taps go
