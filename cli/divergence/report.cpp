#include "cli/divergence/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cli/wording.h"
#include "io/file/problem.h"
#include "io/file/text.h"
#include "io/log/decimal.h"
#include "io/log/state_lines.h"

namespace projsim {
namespace {

std::array<std::string_view, 2> labels_of(const Sides& sides) {
  return {sides.before, sides.after};
}

std::string subject_of(const EntityDifference& entity) {
  if (entity.name.empty()) {
    return "an event";
  }
  std::string_view noun = entity.subsystem;
  noun = noun == kEvents ? "projectiles" : noun;
  noun.remove_suffix(noun.ends_with('s') ? 1 : 0);
  return fmt::format("{} {}", printable(noun), printable(entity.name));
}

std::string as_text(const Scalar& value, std::string_view field) {
  if (const auto* number = std::get_if<Fixed>(&value)) {
    return to_string(*number);
  }
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) {
    return field == "exists" ? "no" : "nothing";
  }
  return printable(*text);
}

Lines tell_values(const FieldDifference& field, const Sides& sides) {
  const std::array texts{as_text(field.values[0], field.field),
                         as_text(field.values[1], field.field)};
  Lines lines;
  for (std::size_t side = 0; side < texts.size(); ++side) {
    std::string text = texts[side];
    if (const auto* number = std::get_if<Fixed>(&field.values[side])) {
      text = fmt::format("{:<{}}  {}", text, std::max(texts[0].size(), texts[1].size()),
                         raw_bits(*number));
    }
    lines.push_back({fmt::format("  {:<{}}  {}", labels_of(sides)[side],
                                 std::max(sides.before.size(), sides.after.size()), text),
                     side == 0 ? Tone::kBad : Tone::kGood});
  }
  return lines;
}

/// What else differs in the tick. Empty if nothing does.
std::string tell_rest(const std::vector<EntityDifference>& entities) {
  constexpr std::size_t kMostNamed = 6;
  const EntityDifference& first = entities.front();
  std::vector<std::string> fields;
  for (std::size_t i = 1; i < first.fields.size(); ++i) {
    fields.push_back(printable(first.fields[i].field));
  }
  std::vector<std::string> others;
  std::set<std::string> seen{subject_of(first)};
  for (const EntityDifference& entity : entities) {
    if (std::string subject = subject_of(entity); seen.insert(subject).second) {
      others.push_back(std::move(subject));
    }
  }
  const std::string own =
      fields.empty() ? ""
                     : fmt::format("{}'s {}", printable(first.name), list_of(fields, kMostNamed));
  return own + (own.empty() || others.empty() ? "" : "; ") + list_of(others, kMostNamed);
}

}  // namespace

std::string tell_place(const EntityDifference& entity) {
  return fmt::format(
      "{}, {}{}", subject_of(entity), printable(entity.fields.front().field),
      entity.event.empty() ? "" : fmt::format(" of its {} event", printable(entity.event)));
}

Lines tell_divergence(const Comparison& comparison, const Sides& sides) {
  if (!comparison.divergence) {
    return {{fmt::format("every tick agrees, but the digests do not: {} {}, {} {}", sides.before,
                         to_hex(comparison.ends[0].value().digest), sides.after,
                         to_hex(comparison.ends[1].value().digest)),
             Tone::kBad}};
  }
  const Divergence& found = *comparison.divergence;
  Lines lines;
  for (std::size_t side = 0; side < comparison.ends.size(); ++side) {
    if (const auto& end = comparison.ends[side]; end && end->last_tick < found.tick) {
      lines.push_back({fmt::format("one run goes on after the other ({}) ends, at tick {}",
                                   labels_of(sides)[side], end->last_tick.count)});
    }
  }
  const std::string title = "first divergence at " + moment(found.tick, found.time);
  if (found.entities.empty()) {
    const bool has_state = found.snapshots[0].state && found.snapshots[1].state;
    lines.push_back(
        {fmt::format("{}: the hash of the {}{}", title,
                     printable(fmt::format("{}", fmt::join(found.subsystems, " and "))),
                     has_state ? ", though each field that the state lists is the same" : ""),
         Tone::kBad});
    return lines;
  }
  if (const std::string rest = tell_rest(found.entities); !rest.empty()) {
    lines.push_back({fmt::format("also differing at tick {}: {}", found.tick.count, rest)});
  }
  lines.push_back({fmt::format("{}: {}", title, tell_place(found.entities.front()))});
  append(lines, tell_values(found.entities.front().fields.front(), sides));
  return lines;
}

bool lacks_state(const Comparison& comparison) {
  const std::optional<Divergence>& found = comparison.divergence;
  const auto has_ended = [&](const std::optional<RunEnd>& end) {
    return end && end->last_tick < found->tick;
  };
  return found && found->entities.empty() &&
         !(found->snapshots[0].state && found->snapshots[1].state) &&
         std::none_of(comparison.ends.begin(), comparison.ends.end(), has_ended);
}

Lines tell_how_to_record(Tick tick, std::string_view where, std::string_view command) {
  return {
      {fmt::format("to find the field, record that tick's state {}, and {} again:", where, command),
       Tone::kNotice},
      {fmt::format("  projsim run SCENARIO [--seed N] --format pb --state-ticks {0}:{0} -o FILE",
                   tick.count)}};
}

std::string tell_agreement(const Comparison& comparison) {
  if (const auto& [a, b] = comparison.ends; a && b) {
    return fmt::format("every tick agrees, to the end at tick {}; digest {}", a->last_tick.count,
                       to_hex(a->digest));
  }
  return comparison.agreed_through
             ? fmt::format("every tick agrees through tick {}", comparison.agreed_through->count)
             : "there is no tick to compare";
}

void require_whole(const Comparison& comparison, const std::array<std::string, 2>& files) {
  if (comparison.cut_off[0] || comparison.cut_off[1]) {
    throw FileError({.file = files[comparison.cut_off[0] ? 0 : 1],
                     .message = "the recording is cut off",
                     .hint = "as far as it goes, " + tell_agreement(comparison)});
  }
}

}  // namespace projsim
