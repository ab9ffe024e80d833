"""ufs review"""

import click


@click.command()
def review() -> None:
    """Write a self-contained review page."""
