"""The dashboard and its JSON API. See docs/api.md."""
