version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  settings:
    # Every public package and exported name is documented.
    revive:
      rules:
        - {name: exported, arguments: [disable-stuttering-check]}
        - {name: package-comments}
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import rules of docs/architecture.md. Tests may import anything.
    depguard:
      rules:
        dictionaries:
          files: ["${base-path}/dictionaries/**", "!$test"]
          list-mode: lax
          allow: [povel/dictionaries, povel/internal]
          deny: [{pkg: povel, desc: dictionaries needs only the language}]
        grammars:
          files: ["${base-path}/grammars/**", "!$test"]
          list-mode: lax
          allow: [povel/grammars, povel/dictionaries, povel/asr/juliusfile, povel/internal]
          deny: [{pkg: povel, desc: grammars needs only dictionaries and the Julius formats}]
        lm:
          files: ["${base-path}/lm/**", "!$test"]
          list-mode: lax
          allow: [povel/lm, povel/internal]
          deny: [{pkg: povel, desc: lm imports no other top-level package}]
        asr:
          files: ["${base-path}/asr/**", "${base-path}/internal/julius/**", "${base-path}/internal/hmmtrain/**", "!$test"]
          list-mode: lax
          allow: [povel/asr, povel/lm, povel/internal]
          deny: [{pkg: povel, desc: asr needs only lm}]
        dialog:
          files: ["${base-path}/dialog/**", "!$test"]
          list-mode: lax
          allow: [povel/dialog, povel/dictionaries, povel/grammars, povel/internal]
          deny: [{pkg: povel, desc: dialog needs only dictionaries and grammars}]
        detect:
          files: ["${base-path}/detect/**", "${base-path}/internal/detect/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: povel/dialog, desc: detect stands apart from dialog}
            - {pkg: povel/asr, desc: detect stands apart from asr}
        language:
          files: ["${base-path}/dictionaries/**", "${base-path}/grammars/**", "${base-path}/asr/**", "${base-path}/dialog/**", "!$test"]
          list-mode: lax
          deny: [{pkg: povel/internal/slovak, desc: use the interface in internal/language}]
        settings:
          files: [$all, "!${base-path}/cmd/**", "!${base-path}/bench/**"]
          list-mode: lax
          deny: [{pkg: github.com/spf13, desc: flags and settings belong to cmd}]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: (^|/)internal/, linters: [revive], text: "^exported:"}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
