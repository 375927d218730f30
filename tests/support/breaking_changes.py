"""What a client written for one OpenAPI document would find broken in another.

A request that was valid must stay valid, and an answer must stay readable: it may only gain fields.
"""

_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


def breaking_changes(old, new):
    requests = _Fit(written_in=old, read_in=new, is_request=True)
    answers = _Fit(written_in=new, read_in=old, is_request=False)
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            where = f"{method.upper()} {path}"
            after = new["paths"].get(path, {}).get(method)
            if after is None:
                yield f"{where} is gone"
                continue
            if after["operationId"] != before["operationId"]:
                yield f"{where} has another operationId"
            if any(way not in after.get("security", [{}]) for way in before.get("security", [{}])):
                yield f"{where} wants other credentials"
            yield from requests.faults(_request_schema(before), _request_schema(after), where)
            for status, response in before["responses"].items():
                now = _resolved(new, after["responses"].get(status, {"gone": True}))
                was, now = _schemas(_resolved(old, response)), None if "gone" in now else _schemas(now)
                if now is None or was.keys() - now.keys():
                    yield f"{where} no longer answers {status} as it did"
                    continue
                for media_type, schema in was.items():
                    yield from answers.faults(now[media_type], schema, f"{where} {status}")


def _schemas(message):
    return {kind: content.get("schema", {}) for kind, content in message.get("content", {}).items()}


def _request_schema(operation):
    """The parameters and the body, as the fields of one object."""
    parts = {f"{part['name']} ({part['in']})": part for part in operation.get("parameters", [])}
    body = operation.get("requestBody", {})
    parts |= {kind: {**body, "schema": schema} for kind, schema in _schemas(body).items()}
    return {
        "type": "object",
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


def _resolved(document, node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return _resolved(document, document["components"][section][name])


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _same_default(before, after):
    """An object may gain fields."""
    if isinstance(before, dict) and isinstance(after, dict):
        return before.items() <= after.items()
    return before in (None, after)


class _Fit:
    """Does all that the writer's schema allows fit the reader's?"""

    def __init__(self, written_in, read_in, is_request):
        self.written_in, self.read_in, self.is_request = written_in, read_in, is_request
        self.comparing = set()

    def faults(self, written, read, where):
        names = (written.get("$ref"), read.get("$ref"))
        if all(names) and names in self.comparing:  # a schema that holds itself
            return []
        self.comparing.add(names)
        found = list(self._union(_resolved(self.written_in, written), _resolved(self.read_in, read), where))
        self.comparing.discard(names)
        return found

    def _union(self, written, read, where):
        if members := written.get("anyOf") or written.get("oneOf"):
            for member in members:
                yield from self.faults(member, read, where)
        elif members := read.get("anyOf") or read.get("oneOf"):
            yield from min((self.faults(written, member, where) for member in members), key=len)
        elif "type" in read and written.get("type") != read["type"] and not self._widened(written, read):
            yield f"{where}: {written.get('type', 'anything')} where {read['type']} is expected"
        else:
            yield from self._limits(written, read, where)
            yield from self._fields(written, read, where)
            yield from self._items(written, read, where)

    def _widened(self, written, read):
        return (written.get("type"), read["type"]) == ("integer", "number")

    def _limits(self, written, read, where):
        allowed, given = _values(read), _values(written)
        if allowed is not None and (given is None or any(value not in allowed for value in given)):
            yield f"{where}: values outside {allowed}"
        if not self.is_request:  # an answer may echo a request's limits, and those may be raised
            return
        if read.get("pattern") not in (None, written.get("pattern")):
            yield f"{where}: another pattern"
        for names, sign in ((_CEILINGS, 1), (_FLOORS, -1)):
            for name in names:
                if name in read and (name not in written or sign * written[name] > sign * read[name]):
                    yield f"{where}: a tighter {name}"

    def _fields(self, written, read, where):
        given, known = written.get("properties", {}), read.get("properties", {})
        for name in sorted(set(read.get("required", [])) - set(written.get("required", []))):
            yield f"{where} > {name}: needed, but may be missing"
        for name in sorted(given.keys() - known.keys() if self.is_request else known.keys() - given.keys()):
            yield f"{where} > {name}: gone"
        for name in sorted(given.keys() & known.keys()):
            yield from self.faults(given[name], known[name], f"{where} > {name}")
            if self.is_request and not _same_default(given[name].get("default"), known[name].get("default")):
                yield f"{where} > {name}: another default"

    def _items(self, written, read, where):
        for key in ("items", "additionalProperties"):
            if isinstance(written.get(key), dict) and isinstance(read.get(key), dict):
                yield from self.faults(written[key], read[key], f"{where}[]")
        for one, other in zip(written.get("prefixItems", []), read.get("prefixItems", []), strict=False):
            yield from self.faults(one, other, f"{where}[]")
