#include "cli/golden/coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "io/file/text.h"
#include "io/message/document.h"

namespace projsim {

Coverage::Recorder::Recorder(Coverage& coverage, const Inventory& inventory)
    : coverage_(coverage), inventory_(inventory) {
  for (const auto& [kind, key, place, holder] : inventory.items) {
    if (!place.file.starts_with(kBuiltinPrefix)) {
      coverage.add_entry(key, {kind, place, holder ? inventory.items[*holder].key : ""});
    }
  }
}

void Coverage::Recorder::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  for (const Event& event : report.events) {
    if (const auto* fire = std::get_if<events::Fire>(&event.details)) {
      mark(inventory_.by_projectile, fire->type);
      mark(inventory_.by_launcher, event.projectile->launcher);
    }
    event.fields([&]<class Value>(std::string_view name, const Value& value) {
      if constexpr (std::is_same_v<Value, std::string_view>) {
        if (name == "target") {
          mark(inventory_.by_target, value);
        }
      }
    });
  }
}

void Coverage::Recorder::on_end(const Simulation& simulation) {
  for (const ActionPart& part : simulation.parts_run()) {
    marked_.insert(&inventory_.by_part.at(part));
  }
  for (const Inventory::Exercised* items : marked_) {
    for (const std::size_t item : *items) {
      coverage_.exercised_.insert(inventory_.items[item].key);
    }
  }
}

void Coverage::Recorder::mark(const Inventory::ByName& exercised, std::string_view name) {
  if (const auto found = exercised.find(name); found != exercised.end()) {
    marked_.insert(&found->second);
  }
}

void Coverage::add_entry(const std::string& key, const Entry& entry) {
  // If a file has several copies, the report names the one whose path sorts first.
  Entry& known = entries_.try_emplace(key, entry).first->second;
  known.place = entry.place.file < known.place.file ? entry.place : known.place;
}

void Coverage::add(const Coverage& other) {
  for (const auto& [key, entry] : other.entries_) {
    add_entry(key, entry);
  }
  exercised_.insert(other.exercised_.begin(), other.exercised_.end());
}

Lines Coverage::report(bool is_whole) const {
  std::array<std::size_t, 3> all{};
  std::array<std::size_t, 3> exercised{};
  std::vector<const Problem*> unexercised;
  for (const auto& [key, entry] : entries_) {
    const auto kind = static_cast<std::size_t>(entry.kind);
    ++all.at(kind);
    if (exercised_.contains(key)) {
      ++exercised.at(kind);
    } else if (entry.holder.empty() || exercised_.contains(entry.holder)) {
      unexercised.push_back(&entry.place);
    }
  }
  std::sort(unexercised.begin(), unexercised.end(), [](const Problem* a, const Problem* b) {
    return std::tie(a->file, a->line, a->column, a->field) <
           std::tie(b->file, b->line, b->column, b->field);
  });

  Lines lines;
  if (!unexercised.empty()) {
    lines.push_back({"not exercised:", Tone::kNotice});
  }
  for (const Problem* place : unexercised) {
    lines.push_back({fmt::format("  {}: {}", place->place(), place->message)});
  }
  lines.push_back({fmt::format(
      "exercised: {} of {}, {} of {}, {} of {}", exercised[0], counted(all[0], "definition"),
      exercised[1], counted(all[1], "action"), exercised[2], counted(all[2], "processor"))});
  if (!is_whole) {
    lines.push_back({"only part of the suite ran, so the rest may exercise more", Tone::kNotice});
  }
  return lines;
}

}  // namespace projsim
