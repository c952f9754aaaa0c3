"""This module generates a terminal command from the fields of each Request."""

import atexit
import gc
import os
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec import inspect

from bot.config import data_folder
from core import limits
from core.context import Context
from core.dispatch import describe, solve
from core.errors import InputError, quoted
from core.reporting.pictures import pictures
from core.reporting.report import Chart, Report
from core.requests import Request, Source
from core.requests.options import Option, build_request, options_of

OUTPUTS = {"csv": "Write the figures as CSV", "chart": "Write the picture as PNG", "export": "Write the lists as text"}
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # At Python's 700, a short command spends a tenth of its time collecting.


def command(request_type: type[Request]) -> click.Command:
    params = [param for option in options_of(request_type).values() for param in _parameters(option)]
    for name in request_type.outputs:
        params.append(click.Option([f"--{name}"], type=click.Path(dir_okay=False, path_type=Path), help=OUTPUTS[name]))
    params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object"))
    params.append(
        click.Option(
            ["--seconds"],
            type=click.FloatRange(0, 86_400),
            default=limits.SOLVER_SECONDS,
            help=f"When solvers stop and give their best (default: {limits.SOLVER_SECONDS})",
        )
    )
    main = [
        f"{name.upper()}: {option.about.help}."
        for name, option in options_of(request_type).items()
        if option.about.main
    ]
    text = "\n\n".join([request_type.__doc__ or "", *main])
    return click.Command(
        request_type.command,
        params=params,
        callback=partial(_run, request_type),
        help=text,
        short_help=request_type.__doc__,
    )


def _parameters(option: Option) -> Iterator[click.Parameter]:
    takes_path = option.source and not option.source.takes_text
    if option.about.main:
        nargs = -1 if option.takes_many else 1
        yield click.Argument([option.name], required=False, nargs=nargs, metavar="FILE..." if takes_path else None)
    elif isinstance(option.type, inspect.BoolType):
        yield click.Option([_flag(option.name)], is_flag=True, help=option.about.help)
    else:
        default = "" if option.default in (None, ()) else f" (default: {option.default})"
        metavar = "FILE" if takes_path else _metavar(option)
        yield click.Option(
            [_flag(option.name)], metavar=metavar, multiple=option.takes_many, help=option.about.help + default
        )
    if option.source and option.source.takes_text:
        about = f"The {option.name} as a file; - is standard input"
        yield click.Option([_flag(option.source.upload)], metavar="FILE", help=about)


def _flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def _metavar(option: Option) -> str:
    if isinstance(option.type, inspect.EnumType):
        return "|".join(choice.value for choice in option.type.cls)
    return "N" if isinstance(option.type, inspect.IntType | inspect.FloatType) else "TEXT"


def _run(request_type: type[Request], as_json: bool, seconds: float, **typed: Any) -> None:
    from bot.terminal.render import print_report, progress_bars  # Importing rich would slow --help.

    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Spares the interpreter a last search for garbage.
    deadline = time.monotonic() + seconds
    request = build_request(
        request_type, {name: _option_value(option, typed) for name, option in options_of(request_type).items()}
    )
    wanted = {name: typed[name] for name in request_type.outputs if typed[name]}
    with progress_bars() as progress:
        result = solve(request, Context(data_folder(), deadline, progress=progress))
    if wanted or not as_json:
        with pictures(wanted="chart" in wanted):
            report = describe(request, result)
        _write_outputs(report, wanted)
    if as_json:
        click.echo(msgspec.json.encode(result.to_dict()))
    else:
        print_report(report)
        offered = [name for name in _outputs(report) if name in request_type.outputs]
        unasked = [f"--{name} FILE" for name in offered if name not in wanted]
        if unasked:
            click.echo(f"Also on offer: {', '.join(unasked)}", err=True)


def _option_value(option: Option, typed: dict[str, Any]) -> object:
    value, source = typed[option.name], option.source
    if source is None:
        return value.lower() if value and isinstance(option.type, inspect.EnumType) else value
    if option.takes_many:
        return [file for name in value for file in _read_file_or_folder(name)]
    path = typed[source.upload] if source.takes_text else value
    if not source.takes_text or value is None:
        return None if path is None else _read_file(path)
    if path is not None:
        raise InputError(f"Give the {option.name} as text or as a file, not both.")
    if value == "-":
        return _read_file(value)
    if Path(value).suffix and os.path.isfile(value):  # noqa: PTH113 (Path's own test raises for a long text)
        raise InputError(f"{quoted(value)} is a file, so give it with {_flag(source.upload)}.")
    return Source.of(value)


def _read_file_or_folder(name: str) -> list[Source]:
    """Read a file, or the files in a folder in order of name."""
    folder = Path(name)
    if not folder.is_dir():
        return [_read_file(name)]
    paths = [
        path
        for path in sorted(folder.rglob("*"), key=Path.as_posix)
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not paths:
        raise InputError(f"The folder {quoted(name)} holds no files.")
    if len(paths) > limits.ARCHIVE_FILES or sum(path.stat().st_size for path in paths) > limits.UNPACKED_BYTES:
        most = f"{limits.ARCHIVE_FILES:,} files or {limits.UNPACKED_BYTES // limits.MIB} MiB"
        raise InputError(f"The folder {quoted(name)} holds more than the limit of {most}.")
    return [_read_file(str(path)) for path in paths]


def _read_file(name: str) -> Source:
    """Read a file up to one byte past the limit, which is enough for the tool to refuse it."""
    if name == "-":
        return Source("", sys.stdin.buffer.read(limits.FILE_BYTES + 1))
    try:
        with Path(name).open("rb") as file:
            return Source(click.format_filename(name, shorten=True), file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise InputError(
            f"Cannot read {quoted(name, 200)}: {error.strerror}. Give a file's path, or - to pipe text in."
        ) from None


def _outputs(report: Report) -> dict[str, bytes]:
    """Return the first file for each of the terminal's output options."""
    charts = [("chart", block.png) for block in report.body if isinstance(block, Chart)]
    files = [(file.flag, file.data) for file in report.files if file.flag]
    return dict(reversed([*charts, *files]))


def _write_outputs(report: Report, wanted: dict[str, Path]) -> None:
    outputs = _outputs(report)
    for name, path in wanted.items():
        if name not in outputs:
            click.echo(f"This answer has nothing for --{name}, so no file was written.", err=True)
            continue
        try:
            path.write_bytes(outputs[name])
        except OSError as error:
            raise InputError(f"Cannot write {quoted(str(path), 200)}: {error.strerror}.") from None
