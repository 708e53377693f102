"""The API, but for single results and the public standings. docs/api.md is its manual."""
