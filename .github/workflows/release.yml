# Tests and builds the app on the three systems. A version tag also puts the packages in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, because a Linux build runs only on a glibc as new as its builder's.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Check that the tag is the app's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import storyteller_screen as s; print(s.__version__, end="")')"

      - name: Install the system's libraries
        if: runner.os == 'Linux'
        working-directory: packaging
        run: sudo "$(command -v python)" -B -c 'import system_packages as s; s.provide(s.FOR_A_BUILD + s.FOR_TESTS)'
      - name: Put Inno Setup on the path
        if: runner.os == 'Windows'
        run: echo 'C:\Program Files (x86)\Inno Setup 6' >> "$GITHUB_PATH"
      - name: Install Poppler, with which the tests read PDFs
        if: runner.os == 'macOS'
        run: brew install poppler

      - run: python packaging/dev.py test
      - run: python packaging/dev.py build

      - name: Try the .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          packaging/check_app.sh /usr/bin/storyteller-screen
      - name: Try the Windows app
        if: runner.os == 'Windows'
        run: |
          ls dist/*-setup.exe
          dist/storyteller-screen/storyteller-screen.exe self-test
      - name: Try the macOS app
        if: runner.os == 'macOS'
        run: |
          "dist/Storyteller Screen.app/Contents/MacOS/storyteller-screen" self-test

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.tar.gz
            dist/*.deb
            dist/*.zip
            dist/*-setup.exe

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum storyteller-screen* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes storyteller-screen* SHA256SUMS
