"""The page to paste text into, with the report's style and charts. It holds all that it needs."""

from pathlib import Path
from string import Template

from semlink.export.report.page import source, source_hash


def page() -> tuple[str, str]:
    """Its markup, and its content security policy."""
    markup, own_style, own_script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".html", ".css", ".js")
    )
    style, script = source("page.css") + own_style, source("elements.js") + source("bars.js") + own_script
    policy = (
        f"default-src 'none'; script-src '{source_hash(script)}'; style-src '{source_hash(style)}'; "
        "connect-src 'self'; img-src data:; frame-ancestors 'none'"
    )
    return Template(markup).substitute(style=style, script=script), policy
