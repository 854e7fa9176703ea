"""Output files and the stored printer calibration."""
