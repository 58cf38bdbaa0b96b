# Checks the book on GitHub after every push, and marks each mistake on its line.
#
# It takes ffc from Turnto's package, the file turnto-VERSION.tgz beside book.ff. To check with
# another version, put that version's file in its place.
name: Check the book

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - name: Get the book
        uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Install ffc
        run: |
          package=$(find . -maxdepth 1 -name 'turnto-*.tgz' | sort --version-sort | tail -n 1)
          if [ -z "$package" ]; then
            echo "::error::Put Turnto's package, the file turnto-VERSION.tgz, beside book.ff and commit it."
            exit 1
          fi
          npm install --global --prefix "$RUNNER_TEMP/turnto" --offline --ignore-scripts "$package"
          echo "$RUNNER_TEMP/turnto/bin" >> "$GITHUB_PATH"

      - name: Check the book
        run: ffc check --strict --format github book.ff
