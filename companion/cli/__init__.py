"""The `ufs` command. Each subcommand imports what it needs only when it runs."""

import os

import click

from companion.cli.camera import calibrate, dice, watch
from companion.cli.coach import hint
from companion.cli.dashboard import demo, play
from companion.cli.doctor import doctor
from companion.cli.importing import import_
from companion.cli.lights import lights
from companion.cli.records import replay
from companion.cli.reports import reports
from companion.cli.restore import restore
from companion.cli.review import review
from companion.rules import Illegal, RecordError
from vision.errors import VisionError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (RecordError, VisionError) as error:
            click.echo(str(error), err=True)
            ctx.exit(1 if isinstance(error, Illegal) else 2)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    commands=[
        play,
        demo,
        import_,
        replay,
        dice,
        calibrate,
        watch,
        lights,
        hint,
        review,
        reports,
        doctor,
        restore,
    ],
)
@click.version_option(package_name="ufs-companion")
@click.pass_context
def main(context: click.Context) -> None:
    """A camera referee for Under Falling Skies. With no command, it opens the app."""
    # NumPy reads this when it loads. Our matrices are small, and its idle threads would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if context.invoked_subcommand is None:
        context.invoke(play)
