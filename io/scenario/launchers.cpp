#include "io/scenario/launchers.h"

#include "io/message/numbers.h"
#include "io/scenario/bodies.h"
#include "io/scenario/facing.h"

namespace projsim {

Launcher build_launcher(const v1::Launcher& written, BuildContext& context) {
  const v1::Launcher& source = context.launchers[written];
  const auto place_of = [&](const char* field) {
    return Place{context.launchers.source_of(written, field), field};
  };
  const auto [direction, top] = build_bearing(source);
  Launcher launcher{
      .name = source.name(),
      .owner = context.body(source.owner()),
      .position = to_vec3(source.position()),
      .direction = direction.value_or(Launcher{}.direction),
      .count = std::max(source.count(), 1U),
      .spread = {{to_fixed(source.spread().cone())}, to_unit(source.spread().triangular())},
      .elevation = {to_fixed(source.elevation())},
      .inherits_velocity = source.inherit_velocity(),
      .rewind = context.rewind(source.rewind()),
      .stats = build_amounts(source.stats()),
      .slot = source.slot(),
      .holstered = source.holstered(),
      .disabled = source.has_active() && !source.active(),
      .top = top,
      .barrel_length = to_fixed(source.barrel().length()),
      .barrel_lift = to_fixed(source.barrel().lift())};
  if (const v1::Pattern& pattern = source.pattern(); pattern.has_fan() || pattern.has_ring()) {
    launcher.formation = {pattern.has_fan() ? Formation::Kind::kFan : Formation::Kind::kRing,
                          {to_fixed(pattern.has_fan() ? pattern.fan() : pattern.ring())}};
  }
  if (const v1::Ammo& ammo = source.ammo(); source.has_ammo()) {
    if (!ammo.has_chamber() && !context.launchers.is_base(written)) {
      context.findings.warn(place_of("ammo"), "its ammo has no chamber, so it can never fire");
    }
    launcher.ammo = {ammo.chamber(),
                     ammo.endless_reserve() ? std::nullopt : std::optional(ammo.reserve())};
  }
  return launcher;
}

}  // namespace projsim
