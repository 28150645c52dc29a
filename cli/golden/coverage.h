#pragma once

#include <map>
#include <set>
#include <string>

#include "cli/lines.h"
#include "io/log/sink.h"
#include "io/scenario/inventory.h"

namespace projsim {

/// Which of a suite's definitions, actions and processors its runs exercise.
class Coverage {
 public:
  /// Follows one run. A library's need only be made.
  class Watcher : public Sink {
   public:
    /// Both must outlast it.
    Watcher(Coverage& coverage, const Inventory& inventory);

    void on_tick(const TickReport& report, const Simulation& simulation) override;
    void on_end(const Simulation& simulation) override;

   private:
    void mark(const Inventory::ByName& exercised, std::string_view name);

    Coverage& coverage_;
    const Inventory& inventory_;
    std::set<const Inventory::Exercised*> marked_;
  };

  /// Takes in what the runs of `other` listed and exercised.
  void add(const Coverage& other);

  /// What is not exercised, in order of place, and then the counts. Built-in presets are left out,
  /// and so are the parts of something that is listed. `is_whole` if all of the suite ran.
  Lines report(bool is_whole) const;

 private:
  struct Entry {
    Inventory::Item::Kind kind{};
    Problem place;
    std::string holder;
  };

  void add_entry(const std::string& key, const Entry& entry);

  std::map<std::string, Entry> entries_;
  std::set<std::string> exercised_;
};

}  // namespace projsim
