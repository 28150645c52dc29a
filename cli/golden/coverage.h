// Finds which of a suite's definitions, actions and processors no run exercises.
#pragma once

#include <map>
#include <set>
#include <string>

#include "cli/lines.h"
#include "io/log/sinks.h"
#include "io/scenario/inventory.h"

namespace projsim {

class Coverage {
 public:
  /// Adds one run to a `Coverage`. For a library, constructing this lists its items as unexercised.
  class Recorder : public Sink {
   public:
    /// Both arguments must outlast the sink.
    Recorder(Coverage& coverage, const Inventory& inventory);

    void on_tick(const TickReport& report, const Simulation& simulation) override;
    void on_end(const Simulation& simulation) override;

   private:
    void mark(const Inventory::ByName& exercised, std::string_view name);

    Coverage& coverage_;
    const Inventory& inventory_;
    std::set<const Inventory::Exercised*> marked_;
  };

  /// Adds the items that the runs of `other` listed and exercised.
  void add(const Coverage& other);

  /// Lists the unexercised items by file and line, and then the counts. It leaves out built-in
  /// presets, and the parts of an item that it lists. `is_whole` says whether the whole suite ran.
  Lines report(bool is_whole) const;

 private:
  struct Entry {
    Inventory::Item::Kind kind{};
    Problem place;
    std::string holder;  ///< The key of the item that this is a part of, if any.
  };

  void add_entry(const std::string& key, const Entry& entry);

  std::map<std::string, Entry> entries_;
  std::set<std::string> exercised_;
};

}  // namespace projsim
