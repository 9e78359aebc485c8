"""Reads the recorded vectors in tests/contract/vectors, and compares values as JSON."""

import json
from pathlib import Path

import pytest

VECTORS_FOLDER = Path(__file__).parents[1] / "contract" / "vectors"


def vector_files():
    """Every file of vectors, parsed."""
    files = [json.loads(path.read_bytes()) for path in sorted(VECTORS_FOLDER.rglob("*.json"))]
    assert files, f"no vectors in {VECTORS_FOLDER}"
    return files


def load_vectors(key, *names):
    """The vectors of the files whose `key` ("schema" or "operation") is one of `names`.

    Each vector gains its file's `key`. With no names, every file that has the key is read.
    """
    vectors = [
        {key: file[key], **vector}
        for file in vector_files()
        if key in file and (not names or file[key] in names)
        for vector in file["vectors"]
    ]
    assert vectors, f"no vectors with a {key}"
    assert set(names) <= {vector[key] for vector in vectors}, f"one of {names} has no vectors"
    return vectors


def each_vector(key, *names):
    """Parametrizes a test's `vector` argument with `load_vectors`."""
    return pytest.mark.parametrize(
        "vector", load_vectors(key, *names), ids=lambda vector: vector["description"]
    )


def canonical_json(value):
    """Text that is equal when JavaScript sees equal JSON: 1 is 1.0 but not true."""
    return json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True)
