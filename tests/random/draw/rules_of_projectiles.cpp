#include "tests/random/draw/rules.h"

namespace projsim::test {

std::string_view rules_of_projectiles() {
  return R"rules(
projectiles = projectiles { name: 'p0' $flight $nature_of_shot }
  projectiles { name: 'p1' ($flight|$flight|$flight|extends: 'p0' [$clear] [merge: 'callbacks']|mixins: 'p0') $nature_of_shot }
  [+children projectiles { name: 'bit' $flight $contact [$explosion] }]
projectile = '(p0|p1)'
clear = clear: '(max_distance|damage.amount|impact|radius)'
speed = speed: (<2 10 m/s>|<10 30 m/s>|<10 30 m/s>|<30 110 m/s>|<200 1000 m/s>)
radius = radius: (<0.05 0.25 m>|<0 1 m>)
flight = $speed lifetime: <0.125 0.625 s> ($radius|) (movement { $movement }|movement { $flying }
  |movement { $movement }|) [max_distance: <2 30 m>] [frozen_poses: true]
  [rewind_poses_only: true]
  [actor_margin: (0.3|0.001) ($margin_rules|)] [lifetime_dice: <0 0.25 s>]
margin_rules = margin_rules { [delay: <0 0.25 s>] (growth: <0 4 m/s>|) [only_from_outside: true]
  (needs_sight: true|) }
nature_of_shot = $contact [+filters $filter][-filters filter { $senses }] (damage { $damage }|)
  [keep_values: true] [extra { key: 'label' value: '(a|b)' }] [position_offset { $offset }]
  [rotation_offset { $angles }] [$push] [$knockback] [$ignite] [refused_rebound: <0 1 share>]
  [+owned [tether: <2 10 m>] [+open [$recall]]] [-strikes [size: (0.25|1)]]
  [+interaction interactor: <1 2 n>] [+strikes $when_struck] [+feedback $feedback]
  [+aftermath $aftermath] [+children ($spawn|$spawn $spawn|)]
  [pool { [size: <1 2 n>] [parking { $point }] }]

# Movements.
movement = ($flying|$flying|$rolling|$homing|hitscan { [range: <2 50 m>] }|$gliding
  |[+lopsided $zigzag][-lopsided $flying])
flying = flying { ($forces|$forces|$stages $forces [keep_per_tick: <0.8 1 share>] [$gain]
  [+media [in_water { keep_per_tick: <0.5 1 share> $fate }]]
  |$gravity [+media in_water { $fate }]|step_order: \[MOVE\]) [rotation { $rotation }]
  [look_ahead: <0 1 m>] }
forces = ($gravity|$gravity [gravity_after_distance: <0 6 m>]|) [top_speed: <5 45 m/s>]
  [thrust: <0 60 m/s2> (burn_time: <0 0.5 s>|)] [linear_drag: <0 4 /s>]
  [quadratic_drag: <0 0.2 /m>] [ballistics { table: (G1|G7) coefficient: <0.01 0.41> }]
stages = step_order: \[(MOVE,DRAG,ACCELERATE|ACCELERATE,DRAG,MOVE|DRAG,MOVE,ACCELERATE
  |ACCELERATE,MOVE,DRAG|MOVE,ACCELERATE,DRAG|DRAG,ACCELERATE,MOVE)\]
gain = gain_per_tick { $axis: (<-0.1 0.1>|<-1 0.9>) }
fate = (fate: (FLIES|ENDS|FLOATS)|) (current_push: <0 2 m/s>|) [drag_before_hit: true]
  (bubbles { $bubbles } [surface_bubbles { $bubbles }]|)
bubbles = up: <0 2 m/s> down: <0 2 m/s> [max_up: <0 20 m/s>] [max_down: <0 20 m/s>]
turn_rate = <-720 720 /s>
rotation = (none {}|follow { [roll_rate: $turn_rate] }
  |spin { [axis { $heading }] rate: $turn_rate [follow: true] }
  |[+lopsided random_spin { rate: $turn_rate }][-lopsided follow {}])
rolling = rolling { (direction: (OWNER_FORWARD|LAUNCH_VELOCITY|AIM_DIRECTION)|) [speed: <0 20 m/s>]
  [ground_layers: 'default'] [start_offset: <-1 3 m>] [height_offset: <0 1 m>]
  [max_up_slope: <0 90>] [max_down_slope: <0 90>] [(align_to_ground: true|rotation { $rotation })]
  [wait: true] [side_radius: <0 4 m>] }
homing = homing { turn_rate: <90 1530 /s> ([+owned target_source: OWNER_AIM][-owned $search]|$search)
  [speed: <0 30 m/s>] [delay: <0 0.25 s>] [lose_angle: <0 180>] [face_travel: true] (lead: true|) }
search = target_source: NEAREST_IN_RADIUS search_radius: <2 10 m> [+filters [target_tag: 'hard']]
zigzag = zigzag { [speed: <0 20 m/s>] [shortest_leg: <0.05 0.15 s tame>]
  [longest_leg: <0.2 0.6 s tame>] [clearance: <0 2 m>] [$gravity] }
gliding = gliding { reach: <1 13 m> [rise: <0 8 m>] (seconds: <0.1 0.9 s>|seconds: <0.1 0.9 s>
  |steering { pull: <0 0.1 share> climb: <0 0.5 share> climb_speed: <0 20 m/s>
  [brake_within: <0 2 m> brake_keep: <0 1 share>] }) }
recall = recall { [delay: <0 0.25 s>] pull: <0 4 m/s> [keep: <0.5 1 share>] [rise: <0 0.1 share>] }

# Contacts.
contact = (impact { $impact }|impact { $impact }|) [actor_impact { $impact }] [pierce: true [max_pierced: 1]]
  ($penetration|[$penetration]|[$penetration]) [$ricochet]
impact = (destroy {}|disable {}|stop {} $life_after|$stick $life_after|$bounce $life_after
  |$bounce|$bounce|[+open pulse {}][-open $bounce]|drop { [rebound: <0 1 share>] [vertical_rebound: <0 1 share>] })
life_after = [life_after: <0 0.5 s>]
stick = stick { [depth: <0 0.5 m>] [into_projectiles: true] }
bounce = bounce { (restitution: <0 1 share>|) (friction: <0 1 share>|) [drag: <0 4 /s>]
  [sliding_friction: <0 2>] [rolls: true] [$gravity] [keeps_step_order: true] [ends_step: true] }
penetration = penetration { power: <0 16 pt> [merge_gap: <0 2 m>] [mean_hardness: true]
  [+open (default_hardness: <0 4 /m>|)] }
ricochet = ricochet { max_angle: (90|<0 90>) [speed_loss: <0 4 m/s>] [min_hardness: <0 8 /m>] }

# In a room, each filter lets the walls stop it.
senses = [+triggers (hit_triggers: true|)] [+portals (use_portals: true|use_portals: true|)]
  [+strikes (hit_projectiles: true|)] [+owned [(hit_owner: true|hit_owner_later: true)]]
filter = filter { $senses [$layers] [required_tag: 'hard'] [skip_team: true] [ignore: '(s0|a1)']
  [skip_actors: true] [kinds: '(living|undead)'] [+open (skip_solids: true||)] }
layers = layers: 'default' (layers: 'props'|)

# Hits.
damage = amount: <0 20 pt> [critical_chance: <0 1 share> [critical_needs_full_charge: true]
  (critical_multiplier: <0 4 pt>|critical_roll { share: <0 1 share> plus: <0 2 n> }||)]
  [per_speed_noise: <0 1 pt tame>] [ignore_shields: true]
  [miss_chance: <0 1 share>] [element: 'fire'] [per_speed: <0 1 pt>] [round_up: true] [$against]
  [falloff { (start: <0 2 m tame> end: <2 10 m tame> [(least: <0 1 share>|least_amount: <0 10 pt>)]
    |steps { from: <0 2 m tame> amount: <0 20 pt> } steps { from: <3 10 m tame> share: <0 1 share> }) }]
  [headshot_multiplier: <0 4 pt>] [+automatic [part_multipliers { key: 'head' value: <0 4 pt> }]]
  [armour_penetration: <0 1 share>]
against = against { key: '(a0|[+types grunt][-types a1])' value: <0 40 pt> }
push = push { force { min: <0 4 pt tame> (max: <4 12 pt tame>|) } [multiplier: <0 2 pt>]
  (mode: (IMPULSE|VELOCITY_CHANGE|FORCE|ACCELERATION)|) }
knockback = knockback { speed: <0 10 m/s> [keep: <0 1 share>] (max_lift: <0 10 m/s>|)
  [extra: <0 10 m/s> extra_lift: <0 4 m/s>] }
ignite = ignite { seconds: <0.1 0.5 s> damage: <0 4 pt> (interval: <0 0.25 s>|) }
when_struck = size: (0.5|2) when_struck { (destroy {}|deflect { [speed: <0 30 m/s>] [$against] }) }

# What follows.
aftermath = ($explosion|) [+owned [teleport { [damage: <0 8 pt>] [from_step_start: true] }]] [$cloud] [$pickup]
  [proximity { radius: <0.5 2.5 m> [arm_time: <0 0.25 s>] }]
reached = [kinds: '(living|undead)'] [status: 'slow']
explosion = explosion { radius: <1 9 m> damage: <0 30 pt> [skip_direct_target: true]
  [owner_multiplier: <0 2 pt>] [knockback: <0 20 pt>] [curve: (LINEAR|SQUARE_ROOT|STEEP)]
  [base_damage: <0 4 pt>] [cover: (NEAREST_POINT|NO_COVER|[+lopsided EXPOSURE][-lopsided NO_COVER])]
  [to_position: true] [height: <0 4 m>] [full_on_direct_target: true] [only_on_impact: true]
  [standoff: <0 0.5 m>] [lifts: true] [+lopsided [box_to_box: true]] $reached }
cloud = cloud { radius: <1 9 m> [growth: <-8 8 m/s>] (height: <0 8 m>|) [delay: <0 0.25 s>]
  [interval: <0 0.25 s>] [shrink_per_use: <0 2 m>] (damage: <0 8 pt>|) $reached
  [through_solids: true] [period: <0 0.25 s>] [least_radius: <0 2 m>] [growth_delay: <0 0.25 s>] }
pickup = pickup { reach: <1 9 m> [by: '[+types grunt][-types a0]'] [only_owner: true]
  [through_solids: true] [delay: <0 0.25 s>] [to_reserve: true] [only_middle: true] }
spawn = spawns { projectile: 'bit' (on: (END|IMPACT)|) [count: <1 3 n>]
  (toward: (TRAVEL|NORMAL|REFLECTION|UP)|) [+lopsided (cone: <0 180>|)] [speed: <0 20 m/s>]
  [inherit_velocity: <0 1 share>] [chance: <0 1 share>] }

feedback = [reaction: 'stagger'] [hit_stop { time: <0 0.5 s> speed: <0 1> }] [trail: 'smoke']
  (effects { $effect } [effects { material: $material $effect }]|) ($callback $callback|)
loudness = [volume { min: <0 1> (max: <1 2>|) }] [pitch { min: <0 1> (max: <1 2>|) }]
effect = effect: 'dust' (duration: <0 0.5 s>|) (sound: 'thud' $loudness|)
callback = callbacks { name: 'call' [+filters [tag: 'soft']]
  on: (FIRE|CONTACT|IMPACT|HIT|SIDE_HIT|MISS|CRITICAL|INTERACT|ROLL_END|END) }
)rules";
}

}  // namespace projsim::test
