"""Caches that all processes share. A cache that fails costs time, never an answer."""

import logging
import time
from contextlib import suppress
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.filebased import FileBasedCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
PATIENCE_SECONDS = 0.5
REST_SECONDS = 10


class SharedCache(BaseCache):
    """Redis while it answers; otherwise files in the folder that LOCATION names."""

    # On the class, since Django makes a cache object for each thread.
    redis_rests_until = 0.0

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._files = FileBasedCache(folder, params)
        options = {
            "socket_timeout": PATIENCE_SECONDS,
            "socket_connect_timeout": PATIENCE_SECONDS,
            "retry": Retry(NoBackoff(), 1),
        }
        url = params["REDIS_URL"]
        self._redis = RedisCache(url, {**params, "OPTIONS": options}) if url else None

    def _ask(self, method: str, *arguments: Any, otherwise: Any = None) -> Any:
        if self._redis and time.monotonic() >= SharedCache.redis_rests_until:
            try:
                return getattr(self._redis, method)(*arguments)
            except RedisError as error:
                SharedCache.redis_rests_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis does not answer, so files serve as the cache: %s", error)
        with suppress(OSError):
            return getattr(self._files, method)(*arguments)
        return otherwise

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self._ask("get", key, default, version, otherwise=default)

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._ask("set", key, value, timeout, version)

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return bool(self._ask("add", key, value, timeout, version))

    def delete(self, key: Any, version: int | None = None) -> bool:
        return bool(self._ask("delete", key, version))

    def clear(self) -> None:
        """Redis is left to expire its keys: Django would empty the job queue with them."""
        self._files.clear()
