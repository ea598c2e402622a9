# No field refers to these enums, because a generated client would then refuse a value that a later release adds.
../api/openapi.yaml:
  no-unused-components:
    - "#/components/schemas/KnownEndReason"
    - "#/components/schemas/KnownReason"
    - "#/components/schemas/KnownRule"
