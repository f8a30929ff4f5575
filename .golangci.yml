version: "2"
linters:
  default: standard
  enable: [depguard]
  settings:
    errcheck:
      # Results go to a writer that keeps its first error; the command checks that once.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      # The layers of docs/architecture.md, from the bottom. Of our own packages, each may import only those listed.
      rules:
        files:
          list-mode: lax
          files: ["!$test", "**/internal/files/**"]
          deny: &ours [{pkg: github.com/retro/retro/, desc: a folder uses only those below it}]
          allow:
            - &files github.com/retro/retro/internal/files
        pc:
          list-mode: lax
          files: ["!$test", "**/internal/pc/**", "**/pit8253/*.go", "**/vga/*.go", "**/bios/*.go"]
          deny: *ours
          allow: [
            *files,
            &pc github.com/retro/retro/internal/pc,
            &pit8253 github.com/retro/retro/pit8253,
            &vga github.com/retro/retro/vga,
            &bios github.com/retro/retro/bios,
          ]
        machine:
          list-mode: lax
          files: ["!$test", "**/internal/machine/**"]
          deny: *ours
          allow: [
            *files, *pc, *pit8253, *vga, *bios,
            &machine github.com/retro/retro/internal/machine,
          ]
        game:
          list-mode: lax
          files: ["!$test", "**/internal/game/**"]
          deny: *ours
          allow: [
            *files, *pc, *pit8253, *vga, *bios, *machine,
            &game github.com/retro/retro/internal/game,
            github.com/retro/retro/runtime/pacing,
          ]
        dos:
          list-mode: lax
          files: ["!$test", "**/internal/dos/**"]
          deny: *ours
          allow: [
            *files, *pc, *pit8253, *vga, *bios, *machine,
            &dos github.com/retro/retro/internal/dos,
          ]
        run:
          list-mode: lax
          files: ["!$test", "**/internal/run/**"]
          deny: *ours
          allow: [
            *files, *pc, *pit8253, *vga, *bios, *machine, *game, *dos,
            &run github.com/retro/retro/internal/run,
          ]
        tools:
          list-mode: lax
          files: ["!$test", "**/internal/check/**", "**/internal/lab/**", "**/internal/inspect/**", "**/internal/profile/**", "**/internal/workbench/**"]
          deny: *ours
          allow: [
            *files, *pc, *pit8253, *vga, *bios, *machine, *game, *dos, *run,
            &lab github.com/retro/retro/internal/lab,
            &inspect github.com/retro/retro/internal/inspect,
            github.com/retro/retro/internal/profile,
            github.com/retro/retro/internal/check,
            &workbench github.com/retro/retro/internal/workbench,
          ]
        gui:
          list-mode: lax
          files: ["!$test", "**/internal/gui/**"]
          deny: *ours
          allow: [
            *files, *pc, *pit8253, *vga, *bios, *machine, *game, *dos, *run, *lab, *inspect, *workbench,
            &gui github.com/retro/retro/internal/gui,
          ]
        below-the-hosts:
          files:
            - "!$test"
            - "!**/cmd/**"
            - "!**/examples/**"
            - "!**/packaging/**"
            - "!**/runtime/desktop/**"
            - "!**/internal/cli/**"
            - "!**/internal/gui/**"
            - "!**/internal/testkit/**"
            - "!**/internal/files/atomicfile/**"
          deny:
            - {pkg: os, desc: take a files.System}
            - {pkg: syscall, desc: only a host knows the system}
            - {pkg: github.com/spf13/cobra, desc: commands belong to cli}
            - {pkg: github.com/retro/retro/internal/files/atomicfile, desc: take a files.System}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
