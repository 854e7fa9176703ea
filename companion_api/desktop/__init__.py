"""The laptop host: listeners, certificates, worker threads and the serve command."""
