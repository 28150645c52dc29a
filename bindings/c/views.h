// What the simulator gives, as the C API's structs.
#pragma once

#include <projsim/live.h>
#include <projsim/projsim.h>

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace projsim {

projsim_body view_of(const BodyState& body);

/// Of one tick. Each list is made when it is first asked for.
class Views {
 public:
  /// `events` must last until the next call.
  void start_tick(std::span<const Event> events);

  std::span<const projsim_event> events();
  std::span<const projsim_projectile> projectiles(const Simulation& simulation);
  std::span<const projsim_entity> entities(const Simulation& simulation);

 private:
  const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }
  /// Adds to the last list of fields.
  void add_field(std::string_view name, std::string_view text);
  void add_field(std::string_view name, Fixed number);
  void add_field(std::string_view name, const Vec3& v);
  void add_field(std::string_view name, Flag flag);
  void add_field(std::string_view name, const Extra& extra);

  std::span<const Event> source_;
  std::deque<std::string> texts_;
  std::deque<std::vector<projsim_field>> fields_;  ///< A list for each event or entity.
  std::optional<std::vector<projsim_event>> events_;
  std::optional<std::vector<projsim_projectile>> projectiles_;
  std::optional<std::vector<projsim_entity>> entities_;
};

}  // namespace projsim
