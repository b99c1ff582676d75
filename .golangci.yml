version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      rules:
        # The three rule packages do all input and output through their
        # interfaces. The list is of what they may import, so a new way to
        # reach the system is refused until someone thinks about it.
        pure:
          list-mode: strict
          files:
            - "**/smm/*.go"
            - "**/smm/medianame/*.go"
            - "**/smm/disk/*.go"
            - "**/smm/internal/**"
            - "**/renametask/*.go"
            - "**/mailfolders/*.go"
            - "!$test"
          allow:
            - bytes$
            - cmp$
            - context$
            - crypto/rand$
            - crypto/sha256$
            - encoding/binary$
            - encoding/hex$
            - encoding/json$
            - encoding/xml$
            - errors$
            - fmt$
            - io$
            - io/fs$
            - iter$
            - log/slog$
            - maps$
            - math
            - path$
            - path/filepath$
            - reflect$
            - regexp$
            - runtime/debug$
            - slices$
            - sort$
            - strconv$
            - strings$
            - sync
            - time$
            - unicode
            - github.com/bmatcuk/doublestar/v4$
            - golang.org/x/sync
            - golang.org/x/text
            - github.com/folderkit/folderkit/smm$
            - github.com/folderkit/folderkit/smm/disk$
            - github.com/folderkit/folderkit/smm/internal
            - github.com/folderkit/folderkit/smm/medianame$
        mail-stands-alone:
          files:
            - "**/mailfolders/**"
          deny:
            - pkg: github.com/folderkit/folderkit/smm
              desc: mail code must not link the media packages
            - pkg: github.com/folderkit/folderkit/renametask
              desc: mail code must not link the media packages
            - pkg: github.com/mark3labs
              desc: only mcpadapter and the examples know MCP
        transports-stand-alone:
          files:
            - "**/mcpadapter/mcpserve/**"
            - "!$test"
          deny:
            - pkg: github.com/folderkit/folderkit/smm
              desc: a mail host must not link the media packages
            - pkg: github.com/folderkit/folderkit/renametask
              desc: a mail host must not link the media packages
        adapter-chooses-no-driver:
          files:
            - "**/mcpadapter/**"
            - "!$test"
          deny:
            - pkg: github.com/folderkit/folderkit/smm/osfs
              desc: drivers are chosen in examples
            - pkg: github.com/folderkit/folderkit/renametask/
              desc: drivers are chosen in examples
            - pkg: github.com/folderkit/folderkit/mailfolders/
              desc: drivers are chosen in examples
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
