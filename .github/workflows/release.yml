# Builds the downloads, tries those that Linux can run, and adds them to a published release.
name: Downloads

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The system on which the trial under Wine is known to run.
    container: debian:12
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows, linux, macos, macos-intel]
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - name: Install Python
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build
        run: python3 run.py bundle "$SYSTEM"
      - name: Try it
        if: matrix.system == 'windows' || matrix.system == 'linux'
        run: |
          apt-get install -y --no-install-recommends \
            chromium unzip wine wine64 gcc-mingw-w64-x86-64-win32
          python3 run.py test --version
          .venv/bin/python -m bundling.trial "$SYSTEM" "dist/windround-$SYSTEM.zip"
      - uses: actions/upload-artifact@v4
        with:
          name: windround-${{ matrix.system }}
          path: dist/*.zip
          compression-level: 0

  publish:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Add them to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          sha256sum windround-*.zip > SHA256SUMS
          gh release upload "$TAG" windround-*.zip SHA256SUMS --clobber
