# Checks the book on GitHub after every push, and marks each mistake on its line.
#
# Before it can run, it needs to know where to get ffc. In this repository's settings, under
# "Secrets and variables", "Actions", "Variables", set TURNTO_REPOSITORY to the owner/name of a
# public GitHub repository that holds Turnto's source. TURNTO_REF may name a tag or a commit in it.
name: Check the book

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Ask where to get ffc
        if: vars.TURNTO_REPOSITORY == ''
        run: |
          echo "::error::Set the variable TURNTO_REPOSITORY, as the top of .github/workflows/check.yml explains."
          exit 1

      - name: Get the book
        uses: actions/checkout@v6

      - name: Get Turnto
        uses: actions/checkout@v6
        with:
          repository: ${{ vars.TURNTO_REPOSITORY }}
          ref: ${{ vars.TURNTO_REF }}
          path: .turnto

      # The demo installs what the build needs, builds, and quits its game when input ends.
      - name: Build ffc
        run: |
          bash .turnto/scripts/demo < /dev/null
          echo "$PWD/.turnto/build/bin" >> "$GITHUB_PATH"

      - name: Check the book
        run: ffc check --strict --format github book.ff
