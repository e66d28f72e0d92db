"""What programs can depend on, as lines of text. A line that goes is a broken promise.

`make surface` adds new lines to the snapshot. It never takes one away.
"""

import inspect
import io
import json
import re
from contextlib import closing, redirect_stdout
from enum import Enum
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from baccarat import load_table
from baccarat.cli.main import COMMANDS, main, parser_of
from baccarat.training import Trainer
from baccarat.web.app import create_api
from baccarat.web.app_state import AppState

ROOT = Path(__file__).parents[2]
SNAPSHOT = Path(__file__).with_name("snapshot")
PACKAGES = [
    f"baccarat{part}"
    for part in ("", ".roads", ".odds", ".simulation", ".history", ".scoring", ".training", ".web")
]
# The manual's list of classes that a program may construct. The library makes the rest.
CONSTRUCTED = {
    "BaccaratError",
    "Card",
    "Coup",
    "Game",
    "Hand",
    "Roads",
    "ScoreFile",
    "Shoe",
    "Trainer",
}
PROTOCOLS = {"__init__", "__iter__", "__enter__", "__exit__", "_repr_svg_"}
JSON_RUNS = [
    "deal 2 2 3 4 5 --bet banker=20",
    "deal 2 2 3 --bet banker=20",
    "total 5 8",
    "rules",
    "rules --why",
    "roads BBPPPBPBBTPBBPB",
    "odds --bet dragon-7 --removal",
    "odds --counts 16,4,4,4,4,4,4,4,4,4 --bet player-pair",
    "simulate --shoes 64 --seed 1",
    "system martingale --trips 64 --goal 1100 --seed 1",
    "system flat --replay {root}/examples/history.csv --trips 64 --seed 1",
    "count dragon-7 --shoes 64 --trigger 4 --seed 1",
    "audit {root}/examples/history.csv",
    "audit {root}/tests/promises/version-1/history.csv",
    "vectors",
    "risk --bet banker=10 --coups 10",
    "streaks --coups 2",
    "verify {root}/tests/promises/version-1/shoe.json",
    "train banker --progress --data {data}",
]


def public_names():
    return {
        f"{package}.{name}": getattr(import_module(package), name)
        for package in PACKAGES
        for name in import_module(package).__all__
    }


def _is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("baccarat")


def _members(cls):
    """Each public member, with its function if it is a method, and the type that it gives."""
    for name, hint in get_type_hints(cls).items():
        if not name.startswith("_"):
            yield name, None, hint
    for name, member in inspect.getmembers(cls):
        if name.startswith("_") and name not in PROTOCOLS:
            continue
        if name == "__init__" and cls.__name__ not in CONSTRUCTED:
            continue
        if isinstance(member, property):
            yield name, None, get_type_hints(member.fget)["return"]
        elif inspect.isroutine(member) and _is_ours(member):
            yield name, member, get_type_hints(member).get("return")


def _classes_in(hint):
    kind = get_origin(hint) or hint
    if inspect.isclass(kind) and _is_ours(kind):
        yield kind
    for argument in get_args(hint):
        yield from _classes_in(argument)


def reachable_classes():
    """The public classes, and every class of ours that a public call or attribute gives."""
    waiting, found = [], set()
    for thing in public_names().values():
        waiting.append(get_type_hints(thing)["return"] if inspect.isfunction(thing) else thing)
    while waiting:
        for cls in set(_classes_in(waiting.pop())) - found:
            found.add(cls)
            waiting += [hint for _name, _function, hint in _members(cls)]
    return found


def _alternatives(hint):
    if get_origin(hint) in (Union, UnionType, Literal):
        return [text for argument in get_args(hint) for text in _alternatives(argument)]
    text = hint.__name__ if inspect.isclass(hint) else repr(hint)
    # A result that was a plain tuple may become a named kind of it.
    bases = [base for base in getattr(hint, "__orig_bases__", ()) if get_origin(base) is tuple]
    return [_spelt(name) for name in (text, *map(repr, bases))]


def _spelt(text):
    """One spelling for a type, whichever Python and NumPy printed it."""
    text = re.sub(r"(\w+\.)+(?=\w)", "", text)
    text = re.sub(r"(Literal\[[^]]*\]) \| None", r"Optional[\1]", text)
    array = r"NDArray\[(\w+)\]|ndarray\[(?:Any|tuple\[\w+, \.\.\.\]), dtype\[(\w+)\]\]"
    return re.sub(array, r"ndarray[tuple[Any, ...], dtype[\1\2]]", text)


def _signature(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield f"{name} requires ({', '.join(p.name for p in parameters if p.default is p.empty)})"
    for place, p in enumerate(parameters):
        position = "" if p.kind is p.KEYWORD_ONLY else f" at {place}"
        yield f"{name} takes {p.name}{position}" + f" = {p.default!r}" * (p.default is not p.empty)


def _made_attributes(data):
    """Attributes that are set in a constructor, which a class does not show."""
    from baccarat import BaccaratError, Game

    with Trainer(data=data) as trainer:
        for made in (Game(), Game().shoe, trainer, BaccaratError("")):
            yield from (f"{type(made).__name__}.{name}" for name in vars(made) if name[0] != "_")


def python_lines(data):
    for name, thing in public_names().items():
        yield name
        if inspect.isfunction(thing):
            yield from _signature(name, thing)
            returned = _alternatives(get_type_hints(thing)["return"])
            yield from (f"{name} gives {text}" for text in returned)
    for cls in reachable_classes():
        title = cls.__name__
        if issubclass(cls, Exception):
            yield from (f"{title} is a {base.__name__}" for base in cls.__mro__[1:-3])
        if issubclass(cls, Enum):
            yield from (f"{title}.{member.name} = {member.value!r}" for member in cls)
        for name, function, hint in _members(cls):
            yield from _signature(f"{title}.{name}", function) if function else ()
            yield from (f"{title}.{name} gives {text}" for text in _alternatives(hint))
    yield from _made_attributes(data)


def command_lines(_data):
    for command in COMMANDS:
        actions = parser_of(command)._actions
        needed = [a.dest for a in actions if a.required and a.nargs not in ("*", "?")]
        yield f"{command} requires ({', '.join(needed)})"
        for action in actions:
            values = 1 if action.nargs is None else action.nargs
            repeats = ", repeats" * ("Append" in type(action).__name__)
            for option in action.option_strings or [f"<{action.dest}>"]:
                yield f"{command} {option} takes {values}{repeats} = {action.default or None!r}"
                yield from (f"{command} {option} may be {one}" for one in action.choices or ())


def _keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)
    elif value is not None:
        kind = "number" if type(value) in (int, float) else type(value).__name__
        yield f"{path} is {kind}"


def json_lines(data):
    with Trainer(data=data, seed=1) as trainer:
        trainer.answer(trainer.ask("banker"), "draw", 1)
    for run in JSON_RUNS:
        words = [word.format(root=ROOT, data=data) for word in run.split()]
        with redirect_stdout(io.StringIO()) as printed:
            main([*words, "--json", "--lang", "en"])
        lines = set(_keys(f"{words[0]} ", json.loads(printed.getvalue())))
        typed = {line.rpartition(" is ")[0] for line in lines}
        yield from (line for line in lines if line not in typed)


def _fields(path, schema, schemas, sent):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    if sent and "properties" in schema:
        yield f"{path} requires ({', '.join(schema.get('required', ()))})"
    if schema.get("type") not in (None, "object", "array"):
        default = f" = {schema['default']!r}" if "default" in schema else ""
        values = list(map(repr, schema.get("enum", ()))) or [schema["type"]]
        yield from (f"{path} is {value}{default}" for value in values)
    for name, inner in schema.get("properties", {}).items():
        yield from list(_fields(f"{path}.{name}", inner, schemas, sent)) or [f"{path}.{name}"]
    for inner in schema.get("anyOf", ()):
        yield from _fields(path, inner, schemas, sent)
    for key, mark in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(schema.get(key), dict):
            yield from _fields(path + mark, schema[key], schemas, sent)


def route_lines(data):
    with closing(AppState(data, load_table())) as app_state:
        document = create_api(app_state).openapi()
    schemas = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route, parameters = f"{method.upper()} {path}", operation.get("parameters", ())
            yield f"{route} requires ({', '.join(p['name'] for p in parameters if p['required'])})"
            for p in parameters:
                yield from _fields(f"{route} {p['in']} {p['name']}", p["schema"], schemas, True)
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from _fields(f"{route} body", body["schema"], schemas, True)
            for status, response in operation["responses"].items():
                yield f"{route} {status}"
                for body in response.get("content", {}).values() if status < "400" else ():
                    yield from _fields(f"{route} {status} ", body["schema"], schemas, False)
    yield from _fields("error ", schemas["Problem"], schemas, False)


PARTS = {
    "python": python_lines,
    "commands": command_lines,
    "json": json_lines,
    "routes": route_lines,
}


def offered(part):
    with TemporaryDirectory() as data:
        return set(PARTS[part](data))


def promised(part):
    return set((SNAPSHOT / f"{part}.txt").read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    for part in PARTS:
        lines = sorted(promised(part) | offered(part))
        (SNAPSHOT / f"{part}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
