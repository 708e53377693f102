"""Listings as CSV, JSON and workbooks. Of `publishing`, imports only `public`."""
