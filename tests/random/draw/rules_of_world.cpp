#include "tests/random/draw/rules.h"

namespace projsim::test {

std::string_view rules_of_world() {
  return R"rules(
scenario = [seed: <0 1000000 n>] $pace $materials [+types $actor_type] $assets $world $projectiles
  $launchers $timeline
pace = ([+scaled $tick_rate]|$tick_rate) [-to_the_end max_ticks: <40 60 n>]
tick_rate = tick_rate: (<20 100 /s tame>|<20 60 /s tame>)
materials = materials { name: 'wood' hardness: <0 4 /m> }
  materials { name: 'steel' [hardness: <5 50 /m>] }
material = '(wood|wood|steel)'
world = world { [+z_up up { z: 1 }] [history: <0.5 2 s tame>] [$air] $room
  [default_filter { skip_team: true }]
  solids { name: 's0' position { $third } $solid }
  solids { name: 's1' position { ($fourth|$fourth|$third) } [+blocks $build][-blocks ($solid|$solid|$solid|$terrain)] }
  actors { name: 'a0' position { $first } $actor $health [+owned (aim_target: 'a1'|$aim_point)] }
  [+automatic actors { name: 'dummy' position { $spot } hitboxes { name: 'head' $hitbox } $health
    [+moving $motion] }]
  actors { name: 'a1' position { $second } $actor ($health|)
    [+owned (aim_target: 'a0'|$aim_point)] }
  [+media volumes { name: 'v0' $volume $medium } (volumes { name: 'v1' $volume $medium }|)]
  [+portals volumes { name: 'v2' $volume $portal } [volumes { name: 'v3' $volume $portal }]]
  [+triggers volumes { name: 'v4' $volume trigger {} }] }

# Vectors.
up = [+z_up z][-z_up y]
axis = (x|y|z)
heading = ($axis: (1|-1)|x: <-1 1> y: <-1 1> z: (1|-1|0.25)|x: (1|-1) y: <-1 1> z: <-1 1>)
offset = ($axis: <-1 1 m tame>|x: <-1 1 m tame> y: <-1 1 m tame> z: <-1 1 m tame>)
velocity = ($axis: <-6 6 v>|x: <-4 4 v> y: <-4 4 v> z: <-4 4 v>)
angles = ($axis: <-180 180>|x: <-180 180> y: <-180 180> z: <-180 180>)
gravity = gravity { ($up: <-30 -10 m/s2>|$up: <-30 -10 m/s2>|x: <-20 20 m/s2> z: <-20 20 m/s2>) }

# Shapes.
box = box { size { x: <0.5 2.5 m> y: <0.5 2.5 m> z: <0.5 2.5 m> } }
primitive = ($box|$box|sphere { radius: <0.5 1.5 m> }
  |capsule { radius: <0.25 0.75 m tame> height: <1.5 3.5 m tame> }
  |cylinder { radius: <0.25 1.5 m> height: <0.5 3 m> }|convex_hull { ($tetrahedron|$ramp) })
shape = shape { ($primitive|$primitive|$primitive|$primitive|mesh { ($sheet|$wedge|file: 'rock') }
  |($primitive|convex_hull { file: 'boulder' })) }
far = <0.5 1.5 m>
sheet = vertices { x: -$far y: -$far } vertices { x: $far y: -$far } vertices { x: $far y: $far }
  vertices { x: -$far y: $far z: <-1 1 m> } indices: \[0,1,2,0,2,3\]
# A hull must not be flat, so its first four vertices are never extreme.
span = <0.5 1.5 m tame>
tetrahedron = vertices { x: -$span y: -$span z: -$span } vertices { x: $span y: -$span z: -$span }
  vertices { y: $span } vertices { y: -$span z: $span }
ramp = $tetrahedron vertices { x: $far z: $far } (vertices { x: -$far z: $far }|) [vertices {}]
wedge = vertices { x: -$far y: -$far z: -$far } vertices { x: $far y: -$far z: -$far }
  vertices { y: $far } vertices { y: -$far z: $far } indices: \[0,2,1,0,1,3,1,2,3,2,0,3\]
assets = assets { file: 'rock' mesh { $wedge } }
  assets { file: 'boulder' mesh { $tetrahedron indices: \[0,2,1,0,1,3\] } }
cube_indices = indices: (\[0,2,1,1,2,3,4,5,6,5,7,6,0,1,4,1,5,4,2,6,3,3,6,7,0,4,2,2,4,6,1,3,5,3,7,5\]
  |\[0,1,2,1,3,2,4,6,5,5,6,7,0,4,1,1,4,5,2,3,6,3,7,6,0,2,4,2,6,4,1,5,3,3,5,7\])

# Height fields. The mirror can reflect one that is turned only about the up axis.
terrain = shape { height_field { size { x: <2 5 m tame> [+z_up y][-z_up z]: <2 5 m tame> }
  ($heights $heights $heights|$heights $heights columns: (2|3)) (flip_rows: true|)
  (flip_diagonals: true|) } } (material: $material|) (rotation { $up: <-180 180> }|)
  [+moving (motion { velocity { $velocity } }|)] [+filters $labels]
heights = heights: \[<-1 1 m tame>,<-1 1 m tame>,<-1 1 m tame>\]

# Blocks.
build = shape { voxels { $fill $fill ($fill|) [types { blocks: '*_planks' material: 'wood' }]
  [blocks { block: 'mod:step' at { $cell } } types { blocks: 'mod:*' (like: 'oak_slab'|$part ($part|)) }]
  [+portals blocks { block: 'glass' at { $cell } } types { blocks: 'glass' like: 'air' $portal }] } }
  (material: $material|) $body
cell = x: <-1 0 n> y: <-1 0 n> z: <-1 0 n>
fill = blocks { block: '$block' at { $cell } (to { x: <0 1 n> y: <0 1 n> z: <0 1 n> }|) }
block = ($full_block|$full_block|$partial_block|$partial_block|$wet_block|end_portal)
full_block = (stone|oak_planks)
partial_block = (oak_slab\[type=top\]|oak_fence|scaffolding|oak_stairs\[facing=south\]|hopper)
wet_block = (water|water\[level=3\]|oak_slab\[waterlogged=true\]|$moving_block)
moving_block = (water\[level=8\]|bubble_column\[drag=(true|false)\])
part = boxes { from { x: <-0.5 0.25> y: <-0.5 0.25> z: <-0.5 0.25> }
  to { x: <0.5 1.5> y: <0.5 1.5> z: <0.5 1.5> } }

# Bodies.
body = (rotation { $angles }|) [+moving ($motion|)] [+filters $labels] [+interaction $interactable]
  [+commands [(active: false||)]]
labels = (layer: 'props'|) (tags: 'hard'|) [tags: 'soft']
interactable = (interactable { [interactor: <1 2 n>] }|)
motion = motion { (velocity { $velocity }|loop: false keyframes { time: <-0.25 0.25 s tame> }
  keyframes { time: <0.5 1 s tame> $keyframe } [keyframes { time: <1.25 2 s tame> $keyframe }]
  |loop: true keyframes { time: 0 } keyframes { time: <0.25 0.5 s tame> $keyframe }
    keyframes { time: <0.75 1 s tame> }
  |[+lopsided strafe { speed: <1 8 m/s tame> distance: <0.5 3> min_time: <0.05 0.2> max_time: <0.2 1>
    (direction { $heading }|) }]) }
keyframe = (position { $point }|rotation { $angles }|position { $spot } rotation { $angles })
solid = $shape (material: $material|material: 'wood'|) $body

actor_type = actor_types { name: 'grunt' health: 30 mass: 2 [kind: 'undead'] $shape }
  actor_types { name: 'heavy' mass: 4 [merge: 'tags'] }
actor = [+types (extends: 'grunt' [clear: 'health']|) mixins: 'heavy'] $figure $body $nature
figure = ($shape|$shape|hitboxes { name: 'head' $hitbox } hitboxes { name: 'legs' $hitbox })
hitbox = $shape (position { $offset }|) [rotation { $angles }] [damage_multiplier: <0 4 pt>]
aim_point = aim_point { $spot }
health = health: <5 45 pt>
nature = (mass: <1 9 pt> (friction: <0 20 m/s2>|$drag|||) [gravity: <0 30 m/s2>]|) [on_ground: true]
  [armour: <0 20 pt> [armour_share: <0 1 share>]] [immunity: <0 0.5 s>] [knockback_resistance: <0 1 share>] [ignore_harmless_hits: true]
  [team: '(red|blue)'] [kind: '(living|undead)'] [eye_height: <0 1 m>]
  [+feedback [reaction: 'flinch'] [material: $material]]
  [+profiles profiles { name: 'open' $profile } profiles { name: 'guard' $profile }]
  [+interaction interactor { id: <1 2 n> radius: <1 9 m> }]
  [+weapons stats { key: 'might' value: <0 8 pt> } [state: 'idle'] [stance: 'low']]
profile = [multiplier: <0 2 pt>] [elements { key: 'fire' value: <0 2 pt> }] [reaction: 'shrug']
  [hit_multiplier: <0 2 pt>]
drag = drag { ground: <0 1 share> air: <0.5 1 share> vertical: <0.5 1 share> [min_speed: <0 1 m/s>] }

air = air { [density: <0.5 4.5>] [speed_of_sound: <10 400 m/s>] [wind { $velocity }] }
volume = position { ($spot|$point) } shape { ($primitive|sphere { radius: <1 5 m> }
  |box { size { x: <2 6 m> y: <2 6 m> z: <2 6 m> } }|plane { [normal { $heading }] }) } $body
medium = (wind { velocity { $velocity } }
  |water { [density: <2 1002>] (drag: <0 8 /s>|) [current { $velocity }] })
portal = portal { (entry: (ON_TOUCH|AFTER_STEP|IF_INSIDE)|) (exit { $point }|exit { $spot }|)
  [sends_owner: true] }
)rules";
}

}  // namespace projsim::test
