import os

import pytest

from semlink import workers


def process_of(batch):
    return batch, os.getpid()


def test_workers_are_replaced_and_no_batch_is_lost(monkeypatch):
    monkeypatch.setattr(workers, "BATCHES_A_WORKER", 3)
    with workers.Workers(2) as pool:
        batches, processes = zip(*pool.map(process_of, range(12)), strict=True)
    assert batches == tuple(range(12))
    assert set(processes[:6]).isdisjoint(processes[6:])


@pytest.mark.parametrize(("ahead", "read"), [(0, 7), (20, 21)])
def test_only_so_many_batches_are_read_ahead(ahead, read):
    batches = iter(range(100))
    with workers.Workers(2) as pool:
        next(pool.map(process_of, batches, ahead))
    assert next(batches) == read
