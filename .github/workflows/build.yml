name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a C library as new as its builder's, and every runner's is newer than Debian 12's.
          - os: ubuntu-latest
            container: debian:12
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - name: Install Git and Python
        if: runner.os == 'Linux'
        run: |
          apt-get -qq update
          apt-get -qq install -y ca-certificates git python3 python3-venv
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
          cache: pip

      - name: Check, test, build and play
        if: runner.os == 'Linux'
        run: bash .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: python resources/packaging/run.py test
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build and pack
        if: runner.os != 'Linux'
        run: |
          python resources/packaging/run.py bundle
          python resources/packaging/run.py pack
      - name: Start the bundle, and wait until it has opened and saved a workbook
        if: runner.os != 'Linux'
        timeout-minutes: 3
        env:
          FAIRGAMES_DATA: ${{ runner.temp }}/data
          PROGRAM: ${{ runner.os == 'macOS' && 'dist/Fair Games.app/Contents/MacOS/fairgames' || 'dist/fairgames/fairgames.exe' }}
        run: |
          "$PROGRAM" tests/marks/scores/samples/percent-cells.xlsx &
          until grep -qsa "Bonus quiz" "$FAIRGAMES_DATA"/fairgames.sqlite*; do kill -0 $!; sleep 1; done
          kill $!

      - uses: actions/upload-artifact@v7
        with:
          name: fairgames-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
          if-no-files-found: error
