"""The request rate limit for each client address."""

import time
from dataclasses import dataclass, field

from companion_api.common import limits


@dataclass
class TokenBucket:
    token_count: float = field(default_factory=lambda: limits.REQUEST_BURST_SIZE)
    update_time: float = field(default_factory=time.monotonic)

    def take_token(self) -> bool:
        now = time.monotonic()
        refill = (now - self.update_time) * limits.REQUESTS_PER_SECOND
        self.token_count, self.update_time = min(self.token_count + refill, limits.REQUEST_BURST_SIZE), now
        if self.token_count < 1:
            return False
        self.token_count -= 1
        return True


class RateLimiter:
    def __init__(self) -> None:
        self._buckets: dict[str, TokenBucket] = {}

    def allow_request(self, address: str) -> bool:
        if address not in self._buckets:
            if len(self._buckets) >= limits.MAX_CONNECTIONS:
                del self._buckets[next(iter(self._buckets))]
            self._buckets[address] = TokenBucket()
        return self._buckets[address].take_token()
