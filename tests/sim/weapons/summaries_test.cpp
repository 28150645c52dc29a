// The words that `describe` prints for an item.
#include "tests/support/catch.h"
#include "tests/support/items.h"

namespace projsim::test {
namespace {

std::string described(const std::string& text) {
  LoadOptions options{reading({{"test.txtpb", text}})};
  options.with_descriptions = true;
  std::string lines;
  for (const Description& description : load_scenario("test.txtpb", options).descriptions) {
    lines += description.lines;
  }
  return lines;
}

TEST_CASE("each kind of processor sums up its settings") {
  std::string processors;
  std::string lines;
  for (const auto& [fields, words] : std::vector<std::pair<std::string, std::string>>{
           {"play_mode { name: 'm' }", "start: play the mode m"},
           {"combo { steps: ['m', 'm'] window: 0.5 }",
            "start: advance the combo use (m, m), within 0.5 s of the last step's end"},
           {"charge { seconds: 2 } delay: 0.25", "start, after 0.25 s: charge over 2 s"},
           {"wait { seconds: 0.1 } on: [ON_UPDATE, ON_RELEASE]", "update or release: wait 0.1 s"},
           {"critical { chance: 0.25 }", "trigger enter: 25% chance of a critical hit, x 2"},
           {"can_miss { chance: 0.1 }", "trigger enter: 10% chance to miss"},
           {"add_element { element: 'ice' }", "trigger enter: add the element ice"},
           {"override_hit_reaction { reaction: 'fall' }",
            "trigger enter: make the target react with fall"},
           {"do_damage { stat: 's' multiplier: 2 amount: 3 }",
            "trigger enter: deal the stat s x 2 + 6"},
           {"do_damage { stat: 's' }", "trigger enter: deal the stat s"},
           {"do_damage { amount: 0 }", "trigger enter: deal 0"},
           {"fire { projectile: 'shot' count: 3 }", "start: fire shot x 3"},
           {"reload { rounds: 1 } conditions { chamber { max: 0 } }",
            "start, if chamber at most 0: reload up to 1"},
           {"block_actions { seconds: 1 }",
            "start: block every action on the owner's other items for 1 s"},
           {"holster_items {}", "start: holster the owner's other items"},
           {"strafe { off: true keep: true }", "start: turn strafing off"},
           {"damageable { profile: 'p' }", "start: take damage as p until the action ends"},
           {"align_to_target { only_owner: true }", "start: turn the owner to its target"},
           {"owner_interactor {}", "start: use the owner's interactor on the nearest thing"},
           {"trigger_interact { interactor: 4 }",
            "trigger enter: interact with what is touched, as 4"},
           {"reactions_list { reactions: ['a', 'b'] }", "start: make the owner react with a, b"},
           {"surface_hit { effects { effect: 'dust' } }",
            "trigger enter: show the surface's effect: dust"},
           {"sound { clips: 'c' pitch { min: 0.9 max: 1.1 } }",
            "start: play c at volume 1, pitch 0.9 to 1.1"},
           {"signal { name: 'n' }", "start: signal n"},
           {"set_active { off: 'me' }", "start: switch off me"},
           {"modify_stat { stat: 's' by: -1.5 }", "start: change s by -1.5"}}) {
    processors += step(fields);
    lines += "  on " + words + "\n";
  }
  CHECK_THAT(described(armed("ammo { chamber: 1 } modes { name: 'm' duration: 1 }" +
                                 action("trigger { radius: 1 }" + processors),
                             "stats { key: 's' } profiles { name: 'p' } interactor { radius: 1 }")),
             has(lines));
}

TEST_CASE("an action sums up its conditions and its timing") {
  for (const auto& [fields, words] : std::vector<std::pair<std::string, std::string>>{
           {"conditions { chamber { min: 1 } }", "if chamber at least 1"},
           {"duration: 2", "for 2 s unless released"},
           {"duration: 2 ignore_release: true", "for 2 s even if released"},
           {"cooldown: 0.5 buffer: 0.25 priority: 3", "cooldown 0.5 s, buffer 0.25 s, priority 3"},
           {"update_interval: 0.125", "updates every 0.125 s"},
           {"marks { name: 'm' time: 1.5 }", "mark m at 1.5 s"}}) {
    CHECK_THAT(described(armed("ammo { chamber: 1 }" + action(fields))),
               has("action use, " + words + "\n"));
  }
}

}  // namespace
}  // namespace projsim::test
