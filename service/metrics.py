"""What /metrics tells Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "emptyseat_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "emptyseat_request_seconds", "Time to the start of the answer.", ["route"], registry=registry
        )
        self.model_requests = Gauge(
            "emptyseat_model_requests", "Requests that run a model or wait for one.", registry=registry
        )
        self.streams = Gauge("emptyseat_open_streams", "Open event streams.", registry=registry)
