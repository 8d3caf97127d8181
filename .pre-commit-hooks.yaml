- id: newsense
  name: newsense
  description: Find typos in Japanese text.
  entry: newsense check --force-exclude
  language: python
  files: (?i)\.(txt|text|md|markdown|mdx|myst|qmd|rmd|ipynb|rst|rest|adoc|asciidoc|re|tex|ltx|latex|po|pot|srt|vtt|html|htm|xhtml|docx|epub)$
  # One process loads the model once, and uses all cores by itself.
  require_serial: true
- id: newsense-office
  name: newsense (PDF, PowerPoint, Excel)
  description: Find typos in Japanese text, in the formats that need the extra `office`.
  entry: newsense check --force-exclude
  language: python
  additional_dependencies: [".[office]"]
  files: (?i)\.(pdf|pptx|pptm|xlsx|xlsm)$
  require_serial: true
