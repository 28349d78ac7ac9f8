cube_sets: {size: 4, shards: 4}

puzzles:
  sets-4: {kind: sets, size: 4, expect: {assemblies: 100265406, cube_and_mat_sets: 1617418}}
