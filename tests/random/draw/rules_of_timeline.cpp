#include "tests/random/draw/rules.h"

namespace projsim::test {

std::string_view rules_of_timeline() {
  return R"rules(
timeline = $shot ($shot|) [-weapons $shot]
  [timeline { tick: 0 fire { launcher: 'l0' number: <5 9 n> } }]
  [+weapons $press $press $input $input ($input $input|)]
  [+automatic timeline { $soon press { launcher: 'auto' } }
    timeline { tick: <17 30 n> release { launcher: 'auto' } }]
  [+commands $command $command ($command $command|)]
  [+strikes timeline { $soon times: 4 every: <1 6 n> $strike }]
  [+newcomer timeline { $soon $spawn_actor } timeline { $later fire { launcher: 'l2' } }]
  [+game $creations $skeleton $skeleton $skeleton $game_command $game_command $game_command]
soon = tick: (0|<0 8 n>|<0 16 n>)
later = tick: <0 30 n>
repeats = [times: <2 3 n> (every: <1 12 n>|)]

shot = timeline { $soon $repeats fire { launcher: '(l0|l1)' ($line|$line||$aim|position { $point } $facing)
  [$rewind] [modifier { ($speed|$radius|damage { $damage }|$contact|$clear) }] } }
strike = strike { actor: $someone (reach: <2 10 m>|) (direction { $heading }|$facing|) }
spawn_actor = spawn { actor { name: 'a2' position { $point } $figure $nature ($health|)
  [+moving ($motion|)]
  [+owned $aim_point] [extends: 'a1' clear: 'active'] }
  launchers { name: 'l2' projectile: $projectile $in_hand $gun } }

item = launcher: '[+pair (w0|w1)][+duel (w0|w1)][-pair [-duel w0]]'
press = timeline { $soon $repeats press { $item action: '(x|y)' } }
input = timeline { $later (press { $item action: '(x|y)' }|release { $item action: '(x|y)' }
  |release { $item action: '(x|y)' }|interrupt { $item (action: '(x|y)'|) }|(equip|holster) { $item }
  |[+sets swap_set { $item set: '(calm|wild)' }][-sets equip { $item }]
  |set_active { $item active: (true|false) }
  |set_state { actor: 'a0' (state: '(idle|run)'|stance: '(low|high)') }
  |set_stat { ($item stat: 'heat'|actor: 'a0' stat: 'might') value: <-8 8 pt> }) }

someone = '(a0|a1|[+newcomer a2][-newcomer a1])'
whereabouts = (position { ($point|$spot) }|rotation { $angles }|position { $point } rotation { $angles })
command = timeline { ($soon|$later) $repeats (
  move { actor: $someone $whereabouts (seconds: <0.125 0.625 s tame>|) [velocity { $velocity }] }
  |move { actor: $someone velocity { $velocity } }
  |pose { actor: $someone $whereabouts [velocity { $velocity }] }
  |pose { actor: $someone $whereabouts }|respawn { actor: $someone ($whereabouts|) }
  |aim { actor: 'a0' (target: 'a1'|point { $spot }) (turn: true|) }
  |heal { actor: 'a0' (amount: <0 20 pt>|) }|remove { actor: $someone }
  |set_active { name: '(s0|s1|a0|a1|[+media v0][-media s0])' active: (true|false) }
  |[+profiles set_profile { actor: $someone profile: '(open|guard)' }][-profiles $strike]) }

creations = timeline { $soon create { name: 'puppet' position { $point } ($health|) [team: 'red']
  hitboxes { name: 'head' $limb position { y: 0.5 } } hitboxes { name: 'arm' $limb } } }
  timeline { $soon create { name: 'twin' like: '(a0|s0)' position { $point } [rotation { $angles }] } }
  timeline { $later create { name: 'prop' position { $point } $limb (actor: true|material: $material|)
  [layer: 'props'] } }
limb = shape { (sphere { radius: <0.25 1 m> }|capsule { radius: 0.25 height: 2 }|box { size { x: 0.5 y: 2 z: 1 } }
  |cylinder { radius: 0.5 height: 1 }|convex_hull { $tetrahedron }) }
limb_pose = (position { $axis: (0.5|-1|2) }|) (rotation { $angles }|)
skeleton = timeline { ($soon|$later) pose { actor: 'puppet' ($whereabouts|)
  hitboxes { name: 'arm' $limb_pose } (hitboxes { name: 'head' $limb_pose }|) } }
game_command = timeline { ($soon|$later) (pose { solid: 's1' $whereabouts }
  |destroy { name: '(puppet|twin|prop|s1|a1)' }|respawn { actor: 'puppet' }
  |set_team { actor: $someone (team: '(red|green)'|) }|set_layer { name: '(s0|a1|twin)' layer: 'props' }
  |damage { actor: '(a1|puppet)' amount: <0 30 pt> (element: 'fire'|) }
  |(detonate|remove_projectile) { projectile: '(l0|l1)@0' }
  |fire { launcher: '(l0|l1)' position { $point } velocity { $velocity } (seed: <0 9 n>|)
  (damage_scale: (0.5|3)|) (lifetime: <0.125 0.625 s tame>|) }) }
)rules";
}

}  // namespace projsim::test
