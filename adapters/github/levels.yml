name: Levels
on: pull_request
permissions:
  contents: read
env:
  LEVELS: "."
jobs:
  levels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - name: Show what changed
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
          # LDtk may keep a project's levels in a folder of the project's name.
          git diff --name-only -z --diff-filter=M "$BASE" HEAD -- "$LEVELS" "${LEVELS%.ldtk}" |
            sed -zE 's,/[^/]*\.ldtkl$,.ldtk,' | sort -zu |
            { grep -ziE '\.(tmx|tmj|ldtk|tscn|txt|jsonc?)$' || true; } |
            while IFS= read -r -d '' file; do
              npx --no -- foothold diff "$RUNNER_TEMP/base/$file" "./$file" --fail-on never </dev/null || true
            done | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
      # --no keeps npx to the copy that the project has installed.
      - name: Check the levels
        run: npx --no -- foothold check "$LEVELS" --github
