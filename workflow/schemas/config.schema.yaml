# The outline of config.yaml. An entry's other keys are its command's flags,
# and are checked against that command.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
required: [puzzles]
properties:
  puzzles:
    type: object
    minProperties: 1
    additionalProperties:
      type: object
      required: [kind]
      properties:
        kind:
          type: string
        expect:
          type: object
