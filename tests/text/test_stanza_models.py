import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from parsing_fixtures import arcs

from semlink.errors import ModelError
from semlink.text.parsers import choose_parser

# Stanza reads its addresses when it is imported, so each run is a process.
RUN = """
import sys
from semlink.cli.display import ShownProgress
from semlink.errors import SemlinkError
from semlink.text.parsers import choose_parser
network = ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(lambda event, _: event in network and print("NETWORK", file=sys.stderr))
try:
    print(*choose_parser("stanza", sys.argv[1], ShownProgress()).parse(["Oslo is cold."])[0].lemmas)
except SemlinkError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def published(stanza_folder, tmp_path):
    folder = shutil.copytree(stanza_folder, tmp_path / "published")
    (folder / "resources.json").rename(folder / "resources_test.json")
    return folder


@pytest.fixture
def run(published, tmp_path):
    """Runs `--nlp stanza` with Stanza's downloads pointed at a server of the published folder."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *given: SimpleHTTPRequestHandler(*given, directory=published))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    environment = os.environ | {
        "STANZA_RESOURCES_DIR": str(tmp_path / "cache"),
        "STANZA_RESOURCES_URL": address,
        "STANZA_RESOURCES_VERSION": "test",
        "STANZA_MODEL_URL": address + "/{lang}/{filename}",
        "no_proxy": "127.0.0.1",
    }
    yield lambda language="en": subprocess.run(
        [sys.executable, "-c", RUN, language], env=environment, capture_output=True, text=True, check=False
    )
    server.shutdown()
    server.server_close()


def test_words_of_a_multi_word_token_take_its_span(stanza_parser):
    text = "Anna's boat left Oslo."
    [syntax] = stanza_parser.parse([text])
    assert arcs(text, syntax)[:3] == ["Anna's/nmod:poss/boat", "Anna's/case/Anna's", "boat/nsubj/left"]
    assert syntax.lemmas == ["Anna", "'s", "boat", "leave", "Oslo", "."]
    assert syntax.tags[:2].tolist() == ["PROPN", "PART"]


def test_models_are_downloaded_once(run):
    first, second = run(), run()
    assert first.stdout == second.stdout == "Oslo be cold .\n"
    assert all(sign in first.stderr for sign in ("NETWORK", "Downloading Stanza's models", "100%"))
    assert second.stderr == ""


def test_a_failed_download_is_reported_and_then_completed(run, published):
    model = published / "en/tokenize/tiny.pt"  # the last to be fetched, so that every file then exists
    hidden = model.rename(published / "hidden")
    assert run().stderr.splitlines()[-1].startswith("Stanza's models could not be downloaded")
    hidden.rename(model)
    assert run().stdout == "Oslo be cold .\n"


def test_a_language_without_models_is_refused(run):
    assert run("ltg").stderr.endswith('Stanza publishes no parser for the language "ltg". Use --nlp light.\n')


def test_a_folder_is_never_downloaded_into(stanza_folder, tmp_path):
    with pytest.raises(ModelError, match=r"no readable resources\.json.*stanza\.download\('en'"):
        choose_parser(f"stanza:{tmp_path}", "en")
    assert not list(tmp_path.iterdir())
    with pytest.raises(ModelError, match='lists no parser for "de"'):
        choose_parser(f"stanza:{stanza_folder}", "de")


def test_a_missing_or_damaged_file_is_named(stanza_folder, tmp_path):
    folder = shutil.copytree(stanza_folder, tmp_path / "copy")
    (folder / "en/pos/tiny.pt").write_text("damaged")
    with pytest.raises(ModelError, match=r"^Stanza cannot load its models in .*copy.*again\.$"):
        choose_parser(f"stanza:{folder}", "en").parse(["Oslo"])
    (folder / "en/pretrain/tiny.pt").unlink()
    with pytest.raises(ModelError, match=r"pretrain.tiny\.pt is missing"):
        choose_parser(f"stanza:{folder}", "en")
