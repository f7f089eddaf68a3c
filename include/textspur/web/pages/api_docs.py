"""The API's reference, rendered on the server from its OpenAPI schema."""

from typing import Any

from fastapi import APIRouter, Request, Response

from textspur.web.rendering import render

router = APIRouter()


@router.get("/api/docs")
def api_docs(request: Request) -> Response:
    schema = request.app.openapi()
    operations = [
        {"method": method.upper(), "path": path, "inputs": _inputs(operation), **operation}
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    shapes = schema["components"]["schemas"]
    return render(request, "api_docs.html", operations=operations, shapes=shapes)


def _inputs(operation: dict[str, Any]) -> dict[str, Any]:
    """The parameters and the fields of the body, as one object's schema."""
    parameters = operation.get("parameters", [])
    body = operation.get("requestBody", {}).get("content", {}).get("multipart/form-data", {})
    fields = body.get("schema", {})
    return {
        "properties": {one["name"]: one["schema"] for one in parameters}
        | fields.get("properties", {}),
        "required": [one["name"] for one in parameters if one["required"]]
        + fields.get("required", []),
    }
