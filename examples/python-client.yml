# For openapi-python-client, which hands over pictures and PDFs only under this media type.
content_type_overrides:
  application/pdf: application/octet-stream
  image/png: application/octet-stream
  image/svg+xml: application/octet-stream
  image/webp: application/octet-stream
  text/csv: text/plain
