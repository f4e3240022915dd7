site_name: knockout-whist
site_description: The rules of Knockout Whist, as a Python library.
theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }
  features: [content.code.copy, navigation.sections, navigation.footer]
extra_css: [manual.css]
extra_javascript: [manual.js]
# A saved game or a server's database contains a seed, so this is an allowlist: it excludes
# everything, then re-includes each `!` pattern. /assets/ belongs to the theme.
exclude_docs: |
  *
  !*/
  !*.md
  !/manual.css
  !/manual.js
  !/assets/**/*.css
  !/assets/**/*.js
  !/assets/**/*.map
  !/assets/**/*.png
  !/images/*.png
  !/images/*.svg
  !/examples/**/*.css
  !/examples/**/*.html
  !/examples/**/*.js
  !/examples/**/*.py
  !/examples/**/*.ts
  !/examples/*/package.json
  !/examples/*/tsconfig.json
  !/examples/table/runtime/*.mjs
  !/examples/table/runtime/*.wasm
  !/examples/table/runtime/*.whl
  !/examples/table/runtime/pyodide-lock.json
  !/examples/table/runtime/python_stdlib.zip
  !/examples/table/runtime/wheels.json
  **/.*/**
  **/node_modules/**
validation:
  anchors: warn
  omitted_files: warn
markdown_extensions:
  - attr_list
  - pymdownx.highlight: { line_spans: line, pygments_lang_class: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }
plugins:
  - search
nav:
  - Overview: index.md
  - Play: examples/table/solo.html
  - Tutorial: tutorial.md
  - The rules: rules.md
  - How to:
      - Build a front end: how-to/front-end.md
      - Use another language: how-to/languages.md
      - Use another language: how-to/languages.md
      - Run a server: how-to/server.md
      - Use the browser table: how-to/browser.md
      - Write a bot: how-to/bots.md
      - Train a bot: how-to/training.md
      - Choose a difficulty level: how-to/levels.md
      - Coach a player: how-to/coach.md
      - Analyse a game: how-to/analysis.md
      - Set up a puzzle: how-to/puzzles.md
      - Follow a real table: how-to/real-table.md
      - Play your own rules: how-to/own-rules.md
      - Reuse the cards: how-to/other-games.md
      - Test your code: how-to/testing.md
  - Reference:
      - Core API: reference/core.md
      - Optional modules:
          - Overview: reference/modules.md
          - bots: reference/modules/bots.md
          - pettingzoo: reference/modules/pettingzoo.md
          - serialization: reference/modules/serialization.md
          - strategies: reference/modules/strategies.md
          - svg: reference/modules/svg.md
          - text: reference/modules/text.md
      - Notation: reference/notation.md
      - JSON: reference/json.md
      - The shuffle: reference/shuffle.md
      - Errors: reference/errors.md
      - Codes: reference/codes.md
      - Codes: reference/codes.md
      - Command line: reference/cli.md
  - Project:
      - Architecture: architecture.md
      - Performance: performance.md
      - Compatibility: compatibility.md
      - Releasing: releasing.md
