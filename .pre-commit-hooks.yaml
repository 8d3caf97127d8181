- id: newsense
  name: newsense
  description: Find conversion typos in Japanese text.
  entry: newsense check --force-exclude
  language: python
  files: (?i)\.(txt|text|md|markdown|mdx|html|htm|xhtml|docx)$
  # One process loads the model once, and uses all cores by itself.
  require_serial: true
