schema_version: 1
rules:
  - id: RL-deb6
    source: docs/instructions/rules/no-debugger.md
    scripts:
      - path: .paqad/scripts/rules/no-debugger.mjs
        kind: deterministic
        runtime: node
        scope: changed-files
  - id: RL-ca7c
    source: docs/instructions/rules/no-empty-catch.md
    scripts:
      - path: .paqad/scripts/rules/no-empty-catch.mjs
        kind: heuristic
        runtime: node
        scope: changed-files
