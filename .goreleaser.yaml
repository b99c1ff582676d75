# One archive a system, with the three programs in it. To try it: goreleaser release --snapshot --clean
version: 2
project_name: folderkit

builds:
  - &program
    id: smmctl
    binary: smmctl
    main: ./examples/smmctl
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true] # -version prints what the go command stamps
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
  - <<: *program
    id: smm-mcp
    binary: smm-mcp
    main: ./examples/smm-mcp
  - <<: *program
    id: mail-mcp
    binary: mail-mcp
    main: ./examples/mail-mcp

archives:
  - files: [README.md, CHANGELOG.md, docs/*]
    format_overrides:
      - goos: windows
        formats: [zip]

changelog:
  disable: true # CHANGELOG.md has what users need

release:
  draft: true
