"""The HTTP API, tables, storage, the web client and the command line."""
