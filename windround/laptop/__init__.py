"""What a volunteer's laptop needs and a server does not: its ports, its console, staying awake.

`data_safety` is read by the settings, so it imports no Django.
"""
