version: "2"
linters:
  default: standard
  settings:
    errcheck:
      # Results go to a writer that keeps its first error; the command checks that once.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
