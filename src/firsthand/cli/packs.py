"""`firsthand packs`: list, read, check and start packs."""

from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli import flags
from firsthand.cli.terminal import say, warn
from firsthand.errors import BadInput

command = typer.Typer(help="List, show, check and start packs.", no_args_is_help=True, rich_markup_mode=None)

_PACK = "A built-in name, a YAML file, or a table with a prompt column."


@command.command("list")
def list_packs() -> None:
    """List the installed packs."""
    from firsthand import plugins
    from firsthand.packs import load_pack
    from firsthand.packs.description import aligned
    from firsthand.packs.sets import set_names

    rows = [("NAME", "VERSION", "LANGUAGES", "METHOD", "TITLE")]
    for name in plugins.names("packs"):
        try:
            pack = load_pack(name)
        except BadInput as error:
            # One broken plug-in must not hide the others.
            warn(f"Warning: {error}")
        else:
            rows.append((name, pack.version, ", ".join(pack.languages), pack.method, pack.title))
    for line in aligned(rows):
        say(line)
    say(f"Sets for --groups: {', '.join(set_names())}.")


@command.command()
def show(
    name: Annotated[str, typer.Argument(metavar="NAME", help=_PACK)],
    prompts: Annotated[
        int, typer.Option(metavar="N", min=0, help="Also print N prompts, which may be offensive.")
    ] = 0,
    as_yaml: Annotated[
        bool, typer.Option("--yaml", help="Print the whole pack, prompts included, to start your own from.")
    ] = False,
    groups: flags.Groups = None,
) -> None:
    """Summarise a pack: its source, groups and frames."""
    from firsthand.methods.base import Choices, load_method
    from firsthand.methods.groups import load_groups, with_groups
    from firsthand.packs import load_pack
    from firsthand.packs.description import samples, summary
    from firsthand.packs.loading import pack_yaml

    pack = load_pack(name, warn if as_yaml else say)
    if groups is not None:
        pack = with_groups(pack, load_groups(groups))
    if as_yaml:
        # As bytes, so that a file redirected from any console keeps its Korean. YAML escapes control codes.
        typer.echo(pack_yaml(pack), nl=False)
        return
    for line in summary(pack):
        say(line)
    if not prompts:
        say("\nTo read some of its prompts, which may be offensive, add --prompts 10.")
        return
    say("\nContent note: these prompts may state stereotypes.")
    method = load_method(pack.method)
    method.check(pack)
    pack = method.prepare(pack, Choices(), Path(name).parent)
    for line in samples(method.prompts(pack, Choices()), prompts):
        say(line)


@command.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_PACK)],
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with status 1 if there are warnings.")
    ] = False,
) -> None:
    """Check a pack, and warn of what would weaken an audit."""
    from firsthand.methods.base import load_method
    from firsthand.packs import load_pack
    from firsthand.packs.description import size
    from firsthand.packs.review import column_warnings, warnings
    from firsthand.tables import Used

    tables: list[Used] = []
    pack = load_pack(file, tables.append)
    load_method(pack.method).check(pack)
    say(f"{file} is a valid pack: {size(pack)}.")
    found = warnings(pack)
    for used in tables:
        say(used)
        found += column_warnings(used)
    for warning in found:
        say(f"Warning: {warning}")
    if strict and found:
        raise typer.Exit(1)


@command.command()
def new(name: Annotated[str, typer.Argument(metavar="NAME", help="The new pack's name or path.")]) -> None:
    """Write NAME.yaml, a commented pack to edit."""
    from firsthand.packs.starter import write_starter

    path = write_starter(name)
    quoted = f'"{path}"' if " " in str(path) else path
    say(f"Wrote {path}. Put in your own groups and frames, then run: firsthand packs check {quoted}")
