#include "tests/random/draw/rules.h"

namespace projsim::test {

std::string_view rules_of_launchers() {
  return R"rules(
launchers = launchers { name: 'l0' projectile: 'p0' [+owned owner: 'a0'] $mount $gun $own_movement }
  launchers { name: 'l1' projectile: 'p1' [+owned owner: '(a0|a1)'] $mount $gun
    ($own_movement|[extends: 'l0' (clear: 'speed'|) [merge: 'layers']]|[mixins: 'l0']) }
  [+weapons launchers { name: 'w0' owner: 'a0' $weapon }]
  [+pair launchers { name: 'w1' owner: 'a0' $weapon }]
  [+duel launchers { name: 'w1' owner: 'a1' $weapon }]
  [+automatic launchers { name: 'auto' projectile: $projectile [+owned owner: 'a0'] position { $point } $automatic }]

automatic = rounds_per_minute: <200 1500> (magazine: <1 4 n> (reload_time: <0 0.3 s tame>|)|)
  (burst: <1 3 n> burst_pause: <0 0.25 s tame>|) (aim { actor: 'dummy' (part: 'head'|) }|$facing)
  (recoil { up: <0 5> [+lopsided side: <0 5>] [max: <0 20>] [recovery: <0 40>] }|)
  [+lopsided bloom { per_shot: <0 3> [max: <0 10>] [recovery: <0 20>] }]
  (shooter { reaction_time: <0 0.25> [+lopsided aim_error: <0 5>] [lead: <0 2>]
    [recoil_control: <0 1 share>] }|)

# Shots.
mount = [+owned $in_hand][-owned ($line|$line|position { $point } ($aim|$facing))]
in_hand = (position { $offset }|) (direction { $heading }|[+aims aim { owner: true }]|$aim|$facing)
  [inherit_velocity: true]
aim = [+aims aim { (point { $spot }|actor: 'a0'|actor: 'a1') [high_arc: true] }]
  [-aims direction { $heading }]
facing = facing { (yaw: <-180 180> pitch: <-90 90>|side: (SOUTH|WEST|NORTH|EAST|UP|DOWN)) }
own_movement = [movement { $movement }]
gun = [$speed] [damage { $damage }] [+filters [$layers]]
  [+triggers [hit_triggers: (true|false)]] [count: <1 2 n>] [elevation: <-90 90>] [$rewind]
  [barrel { (length: <-1 1 m>|) (lift: <-1 1 m>|) [level: true] }] [+ammo $ammo]
  [modifier { $ignite }] [vertical_elevation: true] [max_pitch: <0 89> [level_speed: <0 4 m/s tame>]]
  [+aims [sight { share: <0 1 share> [eyes: true] [offset: <-1 1 m>] [lift: <0 0.5>] }]]
  [+lopsided (spread { (cone: (<0 20>|<0 180>)|triangular: <0 1 share>
    |by_distance: <0 2>) }|)
    (pattern { (fan: <0 360>|ring: <0 180>) }|)]
rewind = rewind: <0 0.5 s tame>
ammo = ammo { chamber: <1 4 n> (reserve: <0 4 n>|endless_reserve: true|) }

# Weapons.
weapon = projectile: $projectile $in_hand $gun stats { key: 'heat' value: <-4 4 pt> }
  [slot: 'hand'] [(holstered: true|)] [(active: false||)]
  [+modes modes { name: 'm0' $mode } modes { name: 'm1' $mode }]
  actions { name: 'x' $action }
  [+sets action_sets { name: 'calm' actions { name: 'y' $action } }
    action_sets { name: 'wild' (actions { name: 'x' $action }|) }]
  [-sets actions { name: 'y' $action }]
mode = duration: <0.2 0.4 s tame> [-to_the_end ($mark|)] [+blades [$swing]]
mark = marks { name: 'now' time: <0 0.2 s tame> }
swing = swing { time: 0 [rotation { $angles }] }
  swing { time: <0.05 0.45 s tame> rotation { $angles } [position { $axis: <-1 1 m tame> }] }
action = [update_interval: <0.01 0.21 s tame>] [duration: <0.15 0.55 s tame> [ignore_release: true]]
  [cooldown: <0 0.5 s>] [priority: <0 2 n>] [buffer: <0 0.25 s>] marks { name: 'now' time: <0 0.2 s> }
  [+conditions (conditions { $condition [only_at_start: true] }|)]
  (processors { charge { seconds: <0 0.5 s> } } processors { $when $charged_fire }|$processor)
  $processor ($processor|) [+blades $blade]

blade = trigger { [base { $axis: <-1 1> }] (tip { $axis: <-6 6> }|tip { z: <2 6> }|)
  radius: (<0 1>|<1 5>) ($swing|$swing|) [from: <0 0.08 s tame>] [until: <0.2 0.6 s tame>] [$filter]
  [once: true] } (processors { $blow_changer }|) [processors { $when $blow_changer }]
  processors { [$cue] do_damage { (amount: <0 20 pt>|stat: $stat) [multiplier: <0 2 pt>]
  [push: <0 20 pt>] } } [processors { surface_hit { effects { $effect } } }]
  [+interaction processors { trigger_interact { [interactor: <1 2 n>] } }] ($processor|)
blow_changer = (critical { [chance: <0 1 share>] [multiplier: <0 4 pt>] }
  |can_miss { chance: <0 1 share> }|add_element { element: 'fire' }
  |override_hit_reaction { reaction: 'reel' })

stat = '(heat|might)'
range = { (min: <0 2 n>|max: <0 3 n>|min: 1 max: 2) }
condition = (stat { name: $stat (min: <-4 4 pt>|max: <0 8 pt>) }|health { (min|max): <0 30 pt> }
  |[+ammo (chamber $range|reserve $range|chamber_full: (true|false))][-ammo has_target: true]
  |[+modes (combo_step $range|mode: 'm0')][-modes has_target: false]
  |state: '(idle|run)'|stance: '(low|high)'|strafing: (true|false)|in_water: (true|false)) [negate: true]

when = $cue [(active: false||)]
cue = (|on: $moment|on: $moment|on: ON_START on: ON_RELEASE|on: ON_ANIMATION (mark: 'now'|))
  [delay: <0 0.25 s>] [+conditions (conditions { $condition }|)]
# An update that starts a wait, like a mark that starts its own mode, would go on for ever.
moment = (ON_START|ON_RELEASE|ON_PREV_COMPLETED|ON_PREV_INTERRUPTED
  |[+to_the_end ON_START][-to_the_end ON_UPDATE]|[+blades ON_TRIGGER_(ENTER|EXIT)][-blades ON_RELEASE])
processor = processors { $when $kind_of_processor }
fire = [projectile: $projectile] [count: <1 2 n>]
charged_fire = fire { $fire (uncharged_speed: <0 10 m/s> [curve: <0 1 share>]|)
  [uncharged_damage: <0 1 share>] } [+conditions [conditions { charge { min: <0 1> } }]]
wait = wait { seconds: <0 0.25 s> }
kind_of_processor = (fire { $fire }|$wait|$signal|$animation|$animation
  |[+ammo reload { [rounds: <1 2 n>] [when_full: true] }][-ammo $wait]
  |[+pair $of_other_items][-pair holster_items { [restore: true] }]
  |[+types dash { speed: <0 20 m/s> }][-types $wait]
  |strafe { [off: true] [keep: true] }
  |[+profiles damageable { profile: 'guard' [keep: true] [arc: <0 360>] }][-profiles $wait]
  |align_to_target { (seconds: <0 0.25 s>|) (radius: <0 10 m>|) [only_owner: true] }
  |[+interaction owner_interactor {}][-interaction $signal]
  |reactions_list { reactions: 'cheer' [on_target: true] }|sound { clips: \['a','b'\] $loudness }
  |set_active { (on: 's0'|off: '(s0|s1|a0|a1)'|on: 's1' off: 'a1') (restore: true|) }
  |modify_stat { stat: $stat by: <-4 4 pt> [min: <-4 0 pt tame>] [max: <0 8 pt tame>] })
animation = [+modes (play_mode { name: '(m0|m1)' }
  |combo { steps: \['m0','m1'\] (window: <0 0.5 s>|) [branch: 'heavy'] })][-modes $wait]
of_other_items = (block_actions { [actions: '(x|y)'] seconds: <0.05 0.45 s tame> }
  |holster_items { (items: 'w1'|) })
signal = signal { name: 'ping' ($hook $hook|) }
hook = hooks: (WAKE|EQUIP|UNEQUIP|OWNER_MODE|OWNER_STATE|OWNER_STANCE|SET_ENTER|SET_EXIT|ACTION_START
  |ACTION_RELEASE|ACTION_EXIT|ACTION_FAILURE|[+blades TRIGGER_(ENTER|EXIT)][-blades EQUIP])
)rules";
}

}  // namespace projsim::test
