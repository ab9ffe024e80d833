"""ufs hint"""

import click


@click.command()
def hint() -> None:
    """Give the best move in each record."""
