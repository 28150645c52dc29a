#include "cli/trace/field_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "cli/option_values.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Returns whether `pattern` matches the field, or a field that it is a part of.
bool covers(std::string_view pattern, std::string_view field) {
  for (std::size_t end = field.size(); end != 0 && end != std::string_view::npos;
       end = field.find_last_of(".[", end - 1)) {
    if (matches_pattern(pattern, field.substr(0, end))) {
      return true;
    }
  }
  return false;
}

bool is_about(std::string_view pattern, const TraceRow& row) {
  return pattern == "*" || matches_pattern(pattern, row.entity) ||
         (row.kind == RowKind::kEvent && matches_pattern(pattern, row.event));
}

}  // namespace

FieldRules::FieldRules(const std::vector<std::string>& ignored,
                       const std::vector<std::string>& tolerances) {
  for (const std::string& pattern : ignored) {
    if (pattern.find_first_not_of("*.") == std::string::npos) {
      throw std::runtime_error(
          fmt::format("--ignore {} would leave nothing to compare", quote(pattern)));
    }
    rules_.push_back({pattern});
  }
  for (const std::string& option : tolerances) {
    const std::size_t equals = option.rfind('=');
    const double amount = amount_option("--tolerance", option.substr(equals + 1));
    if (equals == std::string::npos) {
      general_ = amount;
    } else {
      rules_.push_back({option.substr(0, equals), amount});
    }
  }
}

/// Either name may have dots of its own, so a pattern is tried split at each of its dots.
const std::vector<FieldRules::Candidate>& FieldRules::candidates_for(const std::string& field) {
  const auto [entry, is_new] = candidates_.try_emplace(field);
  for (std::size_t i = 0; is_new && i < rules_.size(); ++i) {
    const std::string& pattern = rules_[i].pattern;
    if (covers(pattern, field)) {
      entry->second.push_back({i, "*"});
    }
    for (std::size_t dot = 0; (dot = pattern.find('.', dot + 1)) != std::string::npos;) {
      if (covers(std::string_view(pattern).substr(dot + 1), field)) {
        entry->second.push_back({i, pattern.substr(0, dot)});
      }
    }
  }
  return entry->second;
}

bool FieldRules::is_row_ignored(const TraceRow& row) {
  bool is_ignored = false;
  for (Rule& rule : rules_) {
    const std::string_view pattern = rule.pattern;
    if (!rule.tolerance && pattern.ends_with(".*") &&
        is_about(pattern.substr(0, pattern.size() - 2), row)) {
      is_ignored = rule.has_matched = true;
    }
  }
  return is_ignored;
}

bool FieldRules::is_field_ignored(const TraceRow& row, const TraceField& field) {
  bool is_ignored = false;
  for (const auto& [index, entity] : candidates_for(field.name)) {
    if (Rule& rule = rules_[index];
        (!rule.tolerance || (!rule.has_matched && number_in(field.value))) &&
        is_about(entity, row)) {
      rule.has_matched = true;
      is_ignored = is_ignored || !rule.tolerance;
    }
  }
  return is_ignored;
}

void FieldRules::remove_ignored(TraceTick& tick) {
  if (std::all_of(rules_.begin(), rules_.end(),
                  [](const Rule& rule) { return rule.tolerance && rule.has_matched; })) {
    return;
  }
  for (TraceRow& row : tick.rows) {
    std::erase_if(row.fields,
                  [&](const TraceField& field) { return is_field_ignored(row, field); });
  }
  std::erase_if(tick.rows, [&](const TraceRow& row) { return is_row_ignored(row); });
  tick.drop_marker();
}

std::optional<double> FieldRules::look_up_tolerance(const TraceRow& row, const std::string& field) {
  std::optional<double> tolerance = general_;
  for (const auto& [index, entity] : candidates_for(field)) {
    if (rules_[index].tolerance && is_about(entity, row)) {
      tolerance = rules_[index].tolerance;
    }
  }
  return tolerance;
}

void FieldRules::require_all_matched() const {
  for (const Rule& rule : rules_) {
    if (rule.has_matched) {
      continue;
    }
    std::vector<std::string> names;
    names.reserve(candidates_.size());
    for (const auto& [field, candidates] : candidates_) {
      names.push_back(field.substr(0, field.find('[')));
    }
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    const std::string hint = suggest(rule.pattern.substr(rule.pattern.rfind('.') + 1), names);
    throw std::runtime_error(fmt::format(
        "{} {} matches no {}\n  {}", rule.tolerance ? "--tolerance" : "--ignore",
        quote(rule.pattern), rule.tolerance ? "number" : "field",
        hint.empty() ? "a pattern is FIELD or ENTITY.FIELD, with * for any text" : hint));
  }
}

}  // namespace projsim
