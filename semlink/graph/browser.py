"""Neo4j Browser's addresses, and its style sheet."""

import json
import re
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

_RULE = re.compile(r"([\w.]+) \{\n(.*?)\n\}", re.DOTALL)
_PROPERTY = re.compile(r'([\w-]+): "?(.*?)"?;')


def browser_address(uri: str, user: str, page: str | None, database: str | None = None) -> str:
    """Browser's page, with its login form filled in. A server has it on port 7474 unless told otherwise."""
    server = urlsplit(uri)
    host = re.sub(r":\d+$", "", server.netloc)
    fields = {"dbms": f"{server.scheme}://{user}@{server.netloc}"} | ({"db": database} if database else {})
    return f"{page or f'http://{host}:7474/browser/'}?{urlencode(fields, safe=':/@', quote_via=quote)}"


def with_query(address: str, cypher: str) -> str:
    """Browser puts it into the editor, and never runs a query from an address."""
    return f"{address}&cmd=edit&arg={quote(cypher, safe='')}"


def style_sheet() -> str:
    return Path(__file__).with_name("browser.grass").read_text(encoding="utf-8")


def style_command() -> str:
    """The sheet as a command for a server's settings. It is in JSON, because semicolons divide commands there."""
    rules = {selector: dict(_PROPERTY.findall(body)) for selector, body in _RULE.findall(style_sheet())}
    return f"style {json.dumps(rules)}"
