from windround.front.refetch_delay import RefetchDelay


def test_a_crowd_slows_down_while_the_server_is_behind_and_then_recovers():
    pace = RefetchDelay()
    assert (pace.spread_ms(200), pace.spread_ms(2000)) == (400, 4000)
    for _ in range(20):
        pace.note(lateness=0.2)
    assert pace.spread_ms(2000) == 20000
    for _ in range(100):
        pace.note(lateness=0)
    assert pace.spread_ms(2000) == 4000
