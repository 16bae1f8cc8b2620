version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - godox
    - misspell
    - nolintlint
    - testifylint
    - unconvert
    - usetesting
  settings:
    staticcheck:
      # The quick fixes (QF) are matters of taste.
      checks: [all, -QF*, -ST1000, -ST1003, -ST1020, -ST1021, -ST1022]
    testifylint:
      # Our floating-point results are exact by design.
      disable: [float-compare, require-error]
  exclusions:
    generated: lax
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
