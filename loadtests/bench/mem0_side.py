"""mem0 behind one route. `peer.py` runs this where it is installed, with a task as its input."""

import json
import socket
import time
from typing import Any

import numpy as np
import onnxruntime
import psycopg
import uvicorn
from fastapi import FastAPI
from mem0 import Memory
from tokenizers import Tokenizer


class SameModel:
    """In mem0's embedder interface, on one thread as in the service."""

    def __init__(self, task: dict[str, Any]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(task["weights"], options)
        self._tokenizer = Tokenizer.from_file(task["tokenizer"]).compile()

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        ids = np.array([self._tokenizer.encode(text, padding=None).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return list((vector / np.linalg.norm(vector)).tolist())


def main() -> None:
    task = json.loads(input())
    # mem0 builds these clients even when nothing calls them.
    unused = {"provider": "openai", "config": {"api_key": "-", "openai_base_url": "unused:"}}
    store = {"connection_string": task["database_url"], "embedding_model_dims": 384}
    memory = Memory.from_config(
        {
            "vector_store": {"provider": "pgvector", "config": store},
            "llm": unused,
            "embedder": unused,
        }
    )
    memory.embedding_model = SameModel(task)

    start = time.perf_counter()
    for first in range(0, len(task["turns"]), 500):
        messages = [
            {"role": "user", "content": text} for text in task["turns"][first : first + 500]
        ]
        memory.add(messages, user_id="bench", infer=False)
    rate = len(task["turns"]) / (time.perf_counter() - start)
    with psycopg.connect(task["database_url"], autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")

    app = FastAPI()

    @app.post("/search")
    def search(body: dict[str, str]) -> Any:
        start = time.perf_counter()
        found = memory.search(body["query"], filters={"user_id": "bench"}, top_k=10)
        return found | {"milliseconds": (time.perf_counter() - start) * 1000}

    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(json.dumps({"turns_a_second": rate, "port": listener.getsockname()[1]}), flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


main()
