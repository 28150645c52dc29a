#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "proto/load/build_context.h"

namespace projsim {

/// Adds the launchers to the scenario, and works out what each command has them fire.
class Armoury {
 public:
  explicit Armoury(BuildContext& context);

  /// Nothing after an error.
  std::optional<FireCommand> build(const v1::Command::Fire& fire);

  /// Looks for errors in the definitions that no command has used.
  void check_unused();

 private:
  struct Loaded {
    ProjectileTypeId type{};
    Fixed speed;
  };

  struct Entry {
    LauncherId id{};
    const v1::Launcher* written = nullptr;
    /// By the modifier without its speed, so that shots which differ only in that share a type.
    std::map<std::string, Loaded> loads{};
  };

  std::optional<Loaded> load(Entry& launcher, const v1::Command::Fire& fire);

  BuildContext& context_;
  std::map<std::string_view, Entry> launchers_;
  std::set<const v1::Projectile*> fired_;
};

}  // namespace projsim
