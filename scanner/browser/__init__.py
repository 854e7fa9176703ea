"""The vision backend for Pyodide in a Web Worker."""
