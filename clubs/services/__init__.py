"""A club's writes. Hands, totals and penalties go through the services of `scoring`."""
