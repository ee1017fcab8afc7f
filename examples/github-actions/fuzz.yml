name: fuzz

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"

env:
  BUILD: ./configure && make
  PROGRAM: ./program @@
  # Valid inputs are in its seeds/, and those of mended bugs in its crashes/.
  INPUTS: tests

permissions:
  contents: read
  security-events: write

jobs:
  fuzz:
    # Later images restrict the user namespaces that the sandbox needs.
    runs-on: ubuntu-22.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4

      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25

      - name: Install faultline
        env:
          URL: ${{ vars.FAULTLINE_URL }}
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          git clone --depth 1 "$URL" "$RUNNER_TEMP/faultline"
          # It takes clang from conda-forge if apt has none that is new enough.
          "$RUNNER_TEMP/faultline/faultline" doctor
          echo "$RUNNER_TEMP/faultline" >> "$GITHUB_PATH"

      - name: Build
        run: faultline build -- sh -c "$BUILD"

      - name: Check that mended bugs stay mended
        run: |
          read -ra program <<< "$PROGRAM"
          [ ! -d "$INPUTS/crashes" ] || faultline regress "$INPUTS/crashes" -- "${program[@]}"

      - uses: actions/cache/restore@v4
        with:
          path: out
          key: faultline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: faultline-

      - name: Search
        id: search
        run: |
          read -ra program <<< "$PROGRAM"
          faultline fuzz -V 300 -j "$(nproc)" -i "$INPUTS/seeds" -o out -- "${program[@]}"

      # A crash fails the search, and is when the following steps matter most.
      - name: Report
        id: report
        if: ${{ !cancelled() && steps.search.outcome != 'skipped' }}
        run: |
          mkdir -p faultline-results
          faultline report out -o faultline-results/report.html --sarif faultline-results/findings.sarif
          cp -r out/default/findings faultline-results/

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        with:
          path: out
          key: faultline-${{ github.run_id }}-${{ github.run_attempt }}

      # In a public repository, anyone who is signed in can download this, crashing inputs and all.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        with:
          name: faultline-results
          path: faultline-results

      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        with:
          sarif_file: faultline-results/findings.sarif
          category: faultline
