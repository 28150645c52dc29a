// Reports what a comparison in lockstep found.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <projsim/v1/scenario.pb.h>

#include <set>

#include "cli/lockstep/lockstep.h"
#include "io/file/text.h"
#include "io/log/header.h"
#include "io/log/values.h"
#include "io/message/format.h"
#include "io/message/reflection.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxInputsListed = 8;

/// Returns the name of the fingerprint that covers a field of the scenario.
std::string fingerprint_of(const MessageDifference& difference) {
  const std::string top = difference.path.substr(0, difference.path.find_first_of(".["));
  if (top == "projectiles" || top == "launchers" || top == "actor_types") {
    return fmt::format("{} {}", top.substr(0, top.size() - 1), to_text(difference.definition));
  }
  if (top == "tick_rate" || top == "seed" || top == "max_ticks") {
    return "settings";
  }
  if (top == "live") {
    return {};  // A saved state is of no use as text, so it is never listed.
  }
  return top == "assets" || top == "materials" ? "world" : top;
}

std::string event_note(const EntityDifference& entity) {
  return entity.event.empty() ? "" : fmt::format(" of its {} event", printable(entity.event));
}

/// Lists the first entity's other fields that differ, and then the other entities that do.
std::string describe_other_differences(const std::vector<EntityDifference>& entities) {
  constexpr std::size_t kMaxNamed = 6;
  const EntityDifference& first = entities.front();
  std::vector<std::string> fields;
  for (const RowDifference& row : std::span(first.fields).subspan(1)) {
    fields.push_back(printable(row.field));
  }
  std::vector<std::string> others;
  std::set<std::string_view> seen{first.fields[0].entity};
  for (const EntityDifference& entity : entities) {
    if (seen.insert(entity.fields[0].entity).second) {
      others.push_back(entity.fields[0].entity);
    }
  }
  const std::string own =
      fields.empty() ? "" : printable(first.name) + "'s " + list_of(fields, kMaxNamed);
  return own + (own.empty() || others.empty() ? "" : "; ") + list_of(others, kMaxNamed);
}

}  // namespace

std::vector<std::string> changed_fields(const std::array<std::string, 2>& scenarios,
                                        const std::set<std::string>& inputs, const Sides& sides) {
  v1::Scenario a;
  v1::Scenario b;
  if (parse(scenarios[0], Format::kBinary, a) || parse(scenarios[1], Format::kBinary, b)) {
    return {};
  }
  std::vector<std::string> fields;
  for (const MessageDifference& field : compare_messages(a, b)) {
    if (inputs.contains(fingerprint_of(field))) {
      fields.push_back(fmt::format("{}: {} ({}), {} ({})", field.path, field.values[0], sides[0],
                                   field.values[1], sides[1]));
    }
  }
  return abridged(std::move(fields), kMaxInputsListed);
}

Lines describe_inputs(const Playback& a, const Playback& b, const Sides& sides) {
  std::set<std::string> inputs;
  for (const RowDifference& input : compare_hashes(a.header().inputs, b.header().inputs)) {
    inputs.insert(input.entity);
  }
  Lines lines{{"the inputs are the same"}};
  if (!inputs.empty() && !a.header().inputs.empty() && !b.header().inputs.empty()) {
    const std::string names = list_of({inputs.begin(), inputs.end()}, kMaxInputsListed);
    lines = {{"the inputs differ: " + printable(names), Tone::kNotice}};
    if (const std::array scenarios{a.scenario(), b.scenario()};
        !scenarios[0].empty() && !scenarios[1].empty()) {
      for (const std::string& field : changed_fields(scenarios, inputs, sides)) {
        lines.push_back({"  " + field});
      }
    }
  }
  if (a.header().revision != b.header().revision) {
    lines.push_back({describe_revisions(a.header().revision, b.header().revision), Tone::kNotice});
  }
  return lines;
}

std::string describe_place(const EntityDifference& entity) {
  return entity.fields[0].entity + ", " + printable(entity.fields[0].field) + event_note(entity);
}

Lines describe_divergence(const RunComparison& comparison, const Sides& sides) {
  const auto& ends = comparison.ends;
  if (!comparison.divergence) {
    return {{fmt::format("every tick agrees, but the digests do not: {} {}, {} {}", sides[0],
                         to_hex(ends[0]->digest), sides[1], to_hex(ends[1]->digest)),
             Tone::kBad}};
  }
  const Divergence& found = *comparison.divergence;
  Lines lines;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (comparison.has_ended_before(side, found.tick)) {
      lines.push_back({fmt::format("one run goes on after the other ({}) ends, at tick {}",
                                   sides[side], ends[side]->last_tick.count)});
    }
  }
  const std::string when = moment(found.tick, found.time);
  if (found.entities.empty()) {
    lines.push_back(
        {fmt::format(
             "first divergence at {}: the hash of the {}{}", when,
             printable(fmt::to_string(fmt::join(found.subsystems, " and "))),
             found.has_state() ? ", though each field that the state lists is the same" : ""),
         Tone::kBad});
    return lines;
  }
  if (const std::string rest = describe_other_differences(found.entities); !rest.empty()) {
    lines.push_back({fmt::format("also differing at tick {}: {}", found.tick.count, rest)});
  }
  const EntityDifference& first = found.entities.front();
  append(lines, describe_difference(first.fields[0], sides,
                                    {"first divergence", when, event_note(first)}));
  return lines;
}

std::string describe_agreement(const RunComparison& comparison) {
  if (const auto& [a, b] = comparison.ends; a && b) {
    return fmt::format("every tick agrees, to the end at tick {}; digest {}", a->last_tick.count,
                       to_hex(a->digest));
  }
  return comparison.agreed_through
             ? fmt::format("every tick agrees through tick {}", comparison.agreed_through->count)
             : "there is no tick to compare";
}

bool lacks_state(const RunComparison& comparison) {
  const std::optional<Divergence>& found = comparison.divergence;
  return found && found->entities.empty() && !found->has_state() &&
         !comparison.has_ended_before(0, found->tick) &&
         !comparison.has_ended_before(1, found->tick);
}

Lines describe_how_to_record(Tick tick, std::string_view where, std::string_view command) {
  return {
      {fmt::format("to find the field, record that tick's state {}, and {} again:", where, command),
       Tone::kNotice},
      {fmt::format("  projsim run SCENARIO [--seed N] --format pb --state-ticks {0}:{0} -o FILE",
                   tick.count)}};
}

void require_not_cut_off(const RunComparison& comparison, const Sides& files) {
  if (comparison.cut_off[0] || comparison.cut_off[1]) {
    throw FileError({.file = std::string(files[comparison.cut_off[0] ? 0 : 1]),
                     .message = "the recording is cut off",
                     .hint = "up to the cut, " + describe_agreement(comparison)});
  }
}

}  // namespace projsim
