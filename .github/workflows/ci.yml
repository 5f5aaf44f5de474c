# Tests every change on Linux and Windows, and attaches the packages to a version's tag.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      # .ci/run installs Debian's packages, some of which Ubuntu lacks.
      image: rust:1.95-bookworm
      # Docker's own filter would refuse the fixed addresses that cairn gives programs.
      options: --init --shm-size 2g --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      # For the MinGW that the tests run under Wine.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  windows:
    runs-on: windows-2025
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Use the image's MinGW, and the target that is packaged
        run: |
          g++ --version
          rustup toolchain install 1.95-x86_64-pc-windows-gnu --profile minimal --no-self-update
          rustup override set 1.95-x86_64-pc-windows-gnu
      # Without CI set, a test skips a language that the image lacks.
      - run: env -u CI cargo test --locked
      - name: Test as a user who is no administrator
        shell: pwsh
        run: packaging/test-as-plain-user.ps1
      - name: Grade the sample class with MinGW 8.1, as Code::Blocks 20.03 has it
        run: |
          choco install mingw --version 8.1.0 --allow-downgrade --force --yes --no-progress
          export PATH=/c/ProgramData/chocolatey/lib/mingw/tools/install/mingw64/bin:$PATH
          g++ --version | grep -F 8.1.0
          env -u CI cargo test --locked --test cli -- windows::the_c_and_cpp

  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends g++-mingw-w64-x86-64-posix libnss-systemd zip
      - name: Check that an optimised cairn adds next to nothing to a program's memory
        run: cargo test --locked --release --test cli -- not_charged
      - run: packaging/build dist
      - name: Install the .deb, and grade as a user with no home and no line in /etc/passwd
        run: |
          apt-get install -y --no-install-recommends ./dist/*.deb
          setpriv --reuid 4242 --regid 4242 --clear-groups env -i PATH=/usr/bin \
            cairn grade gramada /usr/share/doc/cairn/samples/class/s01.cpp --check
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, windows, packages]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - name: Check that the tag names the version that was built
        run: ls "dist/cairn-${TAG#v}-linux-x86_64.tar.gz"
      - name: Attach the packages
        run: |
          gh release view "$TAG" || gh release create "$TAG" --verify-tag --title "cairn ${TAG#v}" --notes ""
          gh release upload "$TAG" dist/* --clobber
