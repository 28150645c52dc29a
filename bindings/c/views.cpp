#include "bindings/c/views.h"

#include <projsim/math/rotation.h>

#include <utility>

namespace projsim {
namespace {

projsim_vec3 doubles_of(const Vec3& v) { return {as_double(v.x), as_double(v.y), as_double(v.z)}; }
projsim_vec3_raw raw_of(const Vec3& v) { return {v.x.raw, v.y.raw, v.z.raw}; }

}  // namespace

projsim_body view_of(const BodyState& body) {
  const Vec3 rotation = degrees_of(body.rotation);
  const Fixed health = body.health.value_or(Fixed{});
  return {doubles_of(body.position), doubles_of(rotation), doubles_of(body.velocity),
          raw_of(body.position),     raw_of(rotation),     raw_of(body.velocity),
          as_double(health),         health.raw,           body.health ? 1 : 0,
          body.is_in_play ? 1 : 0};
}

void Views::start_tick(std::span<const Event> events) {
  source_ = events;
  texts_.clear();
  fields_.clear();
  events_.reset();
  projectiles_.reset();
  entities_.reset();
}

std::span<const projsim_event> Views::events() {
  if (!events_) {
    std::vector<projsim_event> all;
    for (const Event& event : source_) {
      const std::vector<projsim_field>& fields = fields_.emplace_back();
      event.fields([&](std::string_view name, const auto& value) { this->add_field(name, value); });
      all.push_back({keep(event.name()), event.projectile ? keep(to_string(*event.projectile)) : "",
                     event.tick.count, as_double(event.time), event.time.raw, fields.data(),
                     fields.size()});
    }
    events_ = std::move(all);
  }
  return *events_;
}

std::span<const projsim_projectile> Views::projectiles(const Simulation& simulation) {
  if (!projectiles_) {
    std::vector<projsim_projectile> all;
    for (const ProjectileState& one : simulation.projectiles()) {
      all.push_back({keep(to_string(one.id)), keep(one.type), doubles_of(one.position),
                     doubles_of(one.velocity), doubles_of(one.forward), doubles_of(one.up),
                     raw_of(one.position), raw_of(one.velocity)});
    }
    projectiles_ = std::move(all);
  }
  return *projectiles_;
}

std::span<const projsim_entity> Views::entities(const Simulation& simulation) {
  if (!entities_) {
    std::vector<projsim_entity> all;
    for (const EntityState& entity : simulation.entities()) {
      const std::vector<projsim_field>& fields = fields_.emplace_back();
      for (const StateField& field : entity.fields) {
        std::visit([&](const auto& value) { this->add_field(field.name, value); }, field.value);
      }
      all.push_back({keep(entity.subsystem), keep(entity.name), fields.data(), fields.size()});
    }
    entities_ = std::move(all);
  }
  return *entities_;
}

void Views::add_field(std::string_view name, std::string_view text) {
  fields_.back().push_back({keep(name), keep(text), {}, {}, PROJSIM_FIELD_TEXT});
}

void Views::add_field(std::string_view name, Fixed number) {
  add_field(name, Vec3{.x = number});
  fields_.back().back().kind = PROJSIM_FIELD_NUMBER;
}

void Views::add_field(std::string_view name, const Vec3& v) {
  fields_.back().push_back({keep(name), "", doubles_of(v), raw_of(v), PROJSIM_FIELD_VECTOR});
}

void Views::add_field(std::string_view name, Flag /*flag*/) {
  add_field(name, Fixed::whole(1));
  fields_.back().back().kind = PROJSIM_FIELD_FLAG;
}

void Views::add_field(std::string_view name, const Extra& extra) {
  for (const auto& [key, text] : extra) {
    add_field(std::string(name) + '.' + key, std::string_view(text));
  }
}

}  // namespace projsim
