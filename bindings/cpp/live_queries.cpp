// The members of `LiveSimulation` that find things and read the world.
#include "bindings/cpp/arguments.h"
#include "bindings/cpp/live_impl.h"
#include "io/core/numbers.h"

namespace projsim {
namespace {

/// `list` has the things of this kind, of which the error suggests one.
[[noreturn]] void refuse_unknown(std::string_view noun, Ref wanted, const auto& list) {
  if (!wanted.name) {
    throw StaleHandle("this handle does not refer to any " + std::string(noun) +
                      ", or is stale after a destroy or a restore");
  }
  std::vector<std::string> names;
  for (const auto& one : list) {
    if (!one.name.empty() && one.name != *wanted.name) {
      names.push_back(one.name);
    }
  }
  const std::string hint = suggest(*wanted.name, names);
  throw std::invalid_argument("unknown " + std::string(noun) + ' ' + quote(*wanted.name) +
                              (hint.empty() ? "" : "\n  ") + hint);
}

Unit fraction_of_step(Number fraction) {
  return to_unit(checked(fraction, allowed::kShare, "fraction"));
}

QueryScope scope_of(const LiveSimulation& game, const LiveQuery& query) {
  QueryScope scope{{.skip_team = query.skip_team,
                    .hit_triggers = query.hit_triggers,
                    .skip_actors = query.skip_actors,
                    .skip_solids = query.skip_solids},
                   query.owner ? std::optional(game.find_body(*query.owner)) : std::nullopt,
                   fixed_of(query.rewind, allowed::kSeconds, "rewind")};
  for (const std::string_view name : query.layers) {
    // A layer that nothing has yet may be given to a body later, so it is not an error.
    constexpr LayerId kNoBodysLayer{INT32_MAX};
    scope.filter.layers.push_back(game.simulation().find_layer(name).value_or(kNoBodysLayer));
  }
  return scope;
}

}  // namespace

BodyId LiveSimulation::find_body(Ref body) const {
  if (const std::optional<BodyId> id = simulation().find_body(body.handle)) {
    return *id;
  }
  refuse_unknown("solid, actor or volume", body, simulation().scenario().bodies);
}

LauncherId LiveSimulation::find_launcher(Ref launcher) const {
  const std::optional<LauncherId> id = simulation().find_launcher(launcher.handle);
  if (!id) {
    refuse_unknown("launcher", launcher, simulation().scenario().launchers);
  }
  if (const Launcher& found = simulation().scenario()[*id]; found.is_template) {
    require(false, "launcher " + quote(found.name) +
                       " is a template: it is a preset's, or is extended\n"
                       "  add live { launchers: " +
                       quote(found.name) + " } to the scenario");
  }
  return *id;
}

ProjectileId LiveSimulation::find_projectile(Ref projectile) const {
  if (projectile.name) {
    const std::optional<ProjectileId> written = parse_projectile_id(*projectile.name);
    require(written.has_value(), "a projectile's id must look like \"bow@212\"");
    projectile.handle = handle_of(*written);
  }
  if (const std::optional<ProjectileId> id = simulation().find_projectile(projectile.handle)) {
    return *id;
  }
  throw StaleHandle("this projectile has ended, or was never fired");
}

Handle LiveSimulation::launcher_of(Ref created, std::string_view original) const {
  const std::string name =
      launcher_copy_name(simulation().scenario()[find_body(created)].name, original);
  find_launcher(name);
  return handle_of(name);
}

BodyState LiveSimulation::body(Ref body, Number fraction) const {
  return simulation().body(find_body(body), fraction_of_step(fraction));
}

std::vector<ProjectileState> LiveSimulation::projectiles(Number fraction) {
  const Unit share = fraction_of_step(fraction);
  std::vector<ProjectileState> all = simulation().projectiles();
  if (share == Unit::one()) {
    return all;
  }
  auto& earlier = impl_->earlier_projectiles ? *impl_->earlier_projectiles
                                             : impl_->earlier_projectiles.emplace();
  for (ProjectileState& now : all) {
    if (const auto before = earlier.find(handle_of(now.id)); before != earlier.end()) {
      now.position = lerp(before->second.position, now.position, share);
      now.velocity = lerp(before->second.velocity, now.velocity, share);
    }
  }
  return all;
}

std::optional<QueryHit> LiveSimulation::cast(const Triple& from, const Triple& to, Number radius,
                                             const LiveQuery& query) const {
  return simulation().cast(vector_of(from, allowed::kPosition, "from"),
                           vector_of(to, allowed::kPosition, "to"),
                           fixed_of(radius, allowed::kLength, "radius"), scope_of(*this, query));
}

std::vector<Overlap> LiveSimulation::overlap(const Triple& centre, Number radius,
                                             const LiveQuery& query) const {
  return simulation().overlap(vector_of(centre, allowed::kPosition, "centre"),
                              fixed_of(radius, allowed::kLength, "radius"), scope_of(*this, query));
}

Trajectory LiveSimulation::predict(Ref launcher, const LiveShot& shot, Number seconds) const {
  return simulation().predict(
      shot_of(*this, launcher, shot),
      to_ticks(checked(seconds, allowed::positive(limits::kSeconds), "seconds"), impl_->clock));
}

}  // namespace projsim
