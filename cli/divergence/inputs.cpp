#include "cli/divergence/inputs.h"

#include <fmt/format.h>
#include <projsim/v1/scenario.pb.h>

#include <set>

#include "cli/wording.h"
#include "io/file/text.h"
#include "io/log/corrections.h"
#include "io/log/text_values.h"
#include "io/message/format.h"
#include "io/message/message_difference.h"

namespace projsim {
namespace {

constexpr std::size_t kMostListed = 8;

/// The fingerprint that covers a difference.
std::string input_of(const MessageDifference& difference) {
  const std::string_view path = difference.path;
  const std::string_view top = path.substr(0, path.find_first_of(".["));
  if (top == "projectiles" || top == "launchers" || top == "actor_types") {
    return fmt::format("{} {}", top.substr(0, top.size() - 1), to_text(difference.definition));
  }
  if (top == "tick_rate" || top == "seed" || top == "max_ticks") {
    return "settings";
  }
  if (top == "live") {
    return {};  // A saved state is no use as text.
  }
  return std::string(top == "assets" || top == "materials" ? "world" : top);
}

Lines tell_fields(const std::array<std::string, 2>& scenarios, const std::set<std::string>& inputs,
                  const Sides& sides) {
  v1::Scenario a;
  v1::Scenario b;
  if (scenarios[0].empty() || scenarios[1].empty() || parse(scenarios[0], Format::kBinary, a) ||
      parse(scenarios[1], Format::kBinary, b)) {
    return {};
  }
  std::vector<std::string> fields;
  for (const MessageDifference& difference : compare_messages(a, b)) {
    if (inputs.contains(input_of(difference))) {
      fields.push_back(fmt::format("{}: {} ({}), {} ({})", difference.path, difference.values[0],
                                   sides.before, difference.values[1], sides.after));
    }
  }
  Lines lines;
  for (std::string& field : abridged(std::move(fields), kMostListed)) {
    lines.push_back({std::move(field)});
  }
  return lines;
}

}  // namespace

Lines tell_inputs(const LogHeader& a, const LogHeader& b, const Sides& sides,
                  const GetScenarios& get_scenarios) {
  std::set<std::string> inputs;
  for (const InputChange& change :
       compare_inputs(a.inputs, b.inputs).value_or(std::vector<InputChange>())) {
    inputs.insert(change.input);
  }
  Lines lines;
  if (inputs.empty()) {
    lines.push_back({"the inputs are the same"});
  } else {
    lines.push_back(
        {"the inputs differ: " + printable(list_of({inputs.begin(), inputs.end()}, kMostListed)),
         Tone::kNotice});
    if (get_scenarios) {
      append(lines, indented(tell_fields(get_scenarios(), inputs, sides)));
    }
  }
  if (a.revision != b.revision) {
    lines.push_back({tell_revisions(a.revision, b.revision), Tone::kNotice});
  }
  return lines;
}

}  // namespace projsim
