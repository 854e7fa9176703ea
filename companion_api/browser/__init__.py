"""The browser host: the companion in Pyodide, in a Web Worker."""
