"""Simulated play on a virtual table, rendered as video or as detections, to evaluate the tracker."""
