"""The models that this process uses."""

import logging
import threading

from app.domain.errors import SetupError
from app.inference.embedder import Embedder
from app.inference.model_files import find_model
from app.settings import Settings

log = logging.getLogger(__name__)


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._loading = threading.Lock()
        self._earlier: dict[str, Embedder | None] = {}
        self.embedder = self._configured()
        """None when the service runs on keywords alone."""

    def embedder_for(self, active_model: str | None) -> Embedder | None:
        """The embedder that searches a scope.

        A scope keeps its earlier model until it has been embedded again. If that model is no
        longer at hand, the configured one searches the part that is done.
        """
        if self.embedder is None or active_model is None or active_model == self.embedder.name:
            return self.embedder
        with self._loading:
            if active_model not in self._earlier:
                self._earlier[active_model] = self._load_earlier(active_model)
        return self._earlier[active_model] or self.embedder

    def _configured(self) -> Embedder | None:
        settings = self._settings
        if settings.embedding_model.lower() == "none":
            return None
        if settings.embedding_url:
            from app.inference.endpoint_embedder import EndpointEmbedder

            key = settings.embedding_api_key and settings.embedding_api_key.get_secret_value()
            return EndpointEmbedder(settings.embedding_url, settings.embedding_model, key or None)
        return self._local(settings.embedding_model, settings.model_precision, download=True)

    def _load_earlier(self, name: str) -> Embedder | None:
        for precision in ("int8", "fp32"):
            try:
                embedder = self._local(name.rpartition("@")[0], precision, download=False)
            except SetupError:
                continue
            if embedder.name == name:
                return embedder
        log.warning("The earlier model %s is gone; recall leans on keywords for a while.", name)
        return None

    def _local(self, source: str, precision: str, *, download: bool) -> Embedder:
        # Imported late: keyword-only and endpoint deployments never load ONNX Runtime.
        from app.inference.onnx_embedder import OnnxEmbedder

        files = find_model(source, precision, self._settings.cache_dir, download=download)
        return OnnxEmbedder(source, files)
