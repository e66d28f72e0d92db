"""Describe the server's routes as plain data.

The site does not ship FastAPI, so its worker uses this table to find the function for a request.
"""

import re
from importlib import import_module
from inspect import signature
from pkgutil import iter_modules

from fastapi import FastAPI

from baccarat.web import limits, service

# The routes that accept a larger body than usual, with their limits in bytes.
LARGEST = {"audit_history": limits.LARGEST_UPLOAD, "import_data": limits.LARGEST_EXPORT}


def _type_of(schema: dict) -> str:
    return schema.get("type") or _type_of(schema["anyOf"][0])


def route_table(api: FastAPI) -> list[dict]:
    """List the routes. Each is served by the function in `service` that has the route's name."""
    modules = [
        import_module(f"{service.__name__}.{found.name}")
        for found in iter_modules(service.__path__)
    ]
    routes = []
    for path, methods in api.openapi()["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            [call] = {getattr(module, name) for module in modules if hasattr(module, name)}
            routes.append(
                {
                    "method": method.upper(),
                    "pattern": re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path.removeprefix("/api/v1")),
                    "module": call.__module__,
                    "name": name,
                    "status": max(int(code) for code in operation["responses"] if code < "300"),
                    "largest": LARGEST.get(name, limits.LARGEST_BODY),
                    "takes": sorted(
                        {"app_state", "token", "file"} & set(signature(call).parameters)
                    ),
                    "values": {
                        value["name"]: _type_of(value["schema"])
                        for value in operation.get("parameters", ())
                        if value["in"] != "header"
                    },
                }
            )
    return routes
