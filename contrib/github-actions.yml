# Copy to .github/workflows/paqad.yml. Set the repository variable PAQAD_SOURCE to the git URL of the paqad that your
# team uses, pinned to a commit: git+https://HOST/OWNER/paqad.git#COMMIT
name: paqad

on: pull_request

permissions:
  contents: read

jobs:
  verdict:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # --base needs the history back to where the branch began.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Replace this with whatever installs your project's dependencies.
      - run: npm ci
      - name: Verdict
        env:
          SOURCE: ${{ vars.PAQAD_SOURCE }}
          BASE: origin/${{ github.base_ref }}
        run: npx --yes --package "${SOURCE:?Set the repository variable PAQAD_SOURCE}" paqad verify --ci --base "$BASE"
