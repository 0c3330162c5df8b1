"""Real TLS servers on loopback, with pmns or without: for tests/servers and for the benchmarks."""
