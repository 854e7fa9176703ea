"""Servers, clients and inputs that the benchmarks and the tests share."""
