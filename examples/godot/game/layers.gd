# The bits of the collision layers that project.godot names.
const WALLS = 1
const PLAYERS = 2
const FENCES = 4
