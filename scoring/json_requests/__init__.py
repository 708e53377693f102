"""Body parsing, error responses and idempotency, for the API and the referee's phone.

It may import the rest of `scoring` except its screens.
"""
