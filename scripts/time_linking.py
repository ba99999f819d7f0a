"""Time a warm `link` of 300-word texts, in Python and over HTTP: time_linking.py DOCUMENTS.jsonl [TEXTS]

The home is that of SEMLINK_HOME. The documents' words are cut into texts, and each way links each text once.
"""

import json
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np

from semlink import Linker
from semlink.server import MAX_BODY_BYTES
from semlink.server.running import address_of, listen, make_server
from semlink.text.documents import Document, read_documents

WORDS, WARMING, CLIENTS = 300, 10, 8


def timed(name: str, link: Callable[[str], object], texts: list[str]) -> list[object]:
    answers, seconds = [], []
    for text in texts:
        before = time.perf_counter(), time.process_time()
        answers.append(link(text))
        seconds.append(np.subtract((time.perf_counter(), time.process_time()), before))
    (wall, cpu), (slow_wall, slow_cpu) = 1000 * np.percentile(seconds, [50, 99], axis=0)
    print(f"{name}: p50 {wall:.0f} ms, p99 {slow_wall:.0f} ms; processor time p50 {cpu:.0f} ms, p99 {slow_cpu:.0f} ms")
    return answers


if __name__ == "__main__":
    count = WARMING + int(sys.argv[2] if sys.argv[2:] else 200)
    words = (word for document in read_documents([Path(sys.argv[1])], Document) for word in document.text.split())
    texts = [" ".join(islice(words, WORDS)) for _ in range(count)]
    linker, opener = Linker(), build_opener(ProxyHandler({}))
    list(linker.stream(texts[:WARMING]))
    timed("Python", linker.link, texts := texts[WARMING:])
    with listen("127.0.0.1", 0) as socket:
        server = make_server(linker, [], MAX_BODY_BYTES)
        (serving := threading.Thread(target=server.run, args=[[socket]], daemon=True)).start()

        def post(text: str) -> object:
            body, headers = json.dumps({"text": text}).encode(), {"Content-Type": "application/json"}
            with opener.open(Request(f"{address_of(socket)}/api/link", body, headers)) as response:
                return json.load(response)

        post(texts[0])
        alone = timed("HTTP", post, texts)[: 5 * CLIENTS]
        with ThreadPoolExecutor(CLIENTS) as clients:
            same = list(clients.map(post, texts[: len(alone)])) == alone
        print(f"{CLIENTS} clients at once got {'the same' if same else 'OTHER'} answers for {len(alone)} texts")
        server.should_exit = True
        serving.join()
