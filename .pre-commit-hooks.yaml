- id: newsense
  name: newsense
  description: Find typos in Japanese text.
  entry: newsense check --force-exclude
  language: python
  files: (?i)\.(txt|text|md|markdown|mdx|myst|qmd|rmd|ipynb|rst|rest|adoc|asciidoc|re|tex|ltx|latex|po|pot|srt|vtt|html|htm|xhtml|docx)$
  # One process loads the model once, and uses all cores by itself.
  require_serial: true
