#include "io/scenario/fingerprints.h"

#include <projsim/digest.h>
#include <projsim/encoding.h>
#include <projsim/schedule.h>

#include "io/log/text_values.h"
#include "io/scenario/message_hasher.h"

namespace projsim {
namespace {

/// Adds `first` and its bases, each as it is once resolved.
template <class Definition>
void add_lineage(Fingerprints& prints, const std::string& kind, const Definition* first,
                 const Inheritance<Definition>& inheritance, const MessageHasher& hash) {
  for (const Definition* link = first; link != nullptr; link = inheritance.base_of(*link)) {
    const auto [entry, is_new] = prints.try_emplace(kind + " " + to_text(link->name()));
    if (!is_new) {
      return;
    }
    entry->second = hash(inheritance[*link]);
  }
}

void add_world(Fingerprints& prints, const BuildContext& context, const MessageHasher& hash) {
  const Catalog& catalog = context.catalog;
  Encoder out;
  out.add(each(context.scenario.up, [](Unit part) { return Fixed{part.raw}; }),
          catalog.solids.size());
  for (const auto& [name, solid] : catalog.solids) {
    out.add(hash(*solid));
  }
  // As they are written, so that a change to a type is not also a change to the world.
  for (const auto& [name, actor] : catalog.actors) {
    out.add(hash(*actor));
    if (catalog.actor_types.contains(actor->extends())) {
      add_lineage(prints, "actor_type", context.actors.base_of(*actor), context.actors, hash);
    }
  }
  for (const auto& [name, volume] : catalog.volumes) {
    out.add(hash(*volume));
  }
  for (const auto& [name, material] : catalog.materials) {
    out.add(hash(*material));
  }
  if (catalog.air_from != nullptr) {
    out.add(hash(catalog.air_from->air()));
  }
  if (catalog.history_from != nullptr) {
    out.add(bits_of(catalog.history_from->history()));
  }
  prints["world"] = hash_bytes(out.bytes());
}

/// Of the commands as they run, so that neither their order in the file nor repeats matter.
void add_timeline(Fingerprints& prints, const v1::Scenario& written, const BuildContext& context,
                  const MessageHasher& hash) {
  const Scenario& scenario = context.scenario;
  std::vector<std::optional<Hash>> commands(scenario.timeline.size());
  Schedule schedule(scenario.timeline, Tick{});
  Hash chain = 0;
  Encoder out;
  for (auto tick = schedule.next_tick(); tick && tick <= scenario.last_tick.value_or(*tick);
       tick = schedule.next_tick()) {
    out.clear();
    out.add(chain, *tick);
    for (const std::uint32_t index : schedule.take(*tick)) {
      std::optional<Hash>& command = commands[index];
      if (!command) {
        const v1::Command& given = written.timeline(static_cast<int>(index));
        const Field& kind = *v1::Command::descriptor()->FindFieldByNumber(given.kind_case());
        // Several kinds share a message.
        command = hash(FieldValue{given, kind}.message()) +
                  static_cast<Hash>(kind.number() - v1::Command::kFire);
      }
      out.add(*command);
    }
    chain = hash_bytes(out.bytes());
  }
  prints["timeline"] = chain;

  for (const std::string_view name : context.launchers_in_use) {
    add_lineage(prints, "launcher", context.catalog.launchers.at(name), context.launchers, hash);
  }
  for (const ProjectileType& type : scenario.projectile_types) {
    add_lineage(prints, "projectile", context.catalog.projectiles.at(type.name),
                context.projectiles, hash);
  }
}

}  // namespace

Fingerprints take_fingerprints(const v1::Scenario& written, BuildContext& context) {
  const Scenario& scenario = context.scenario;
  const MessageHasher hash(context);
  Fingerprints prints;
  prints["settings"] =
      hash_bytes(Encoder()
                     .add(scenario.tick_rate, scenario.seed, scenario.last_tick.value_or(Tick{-1}))
                     .bytes());
  add_world(prints, context, hash);
  add_timeline(prints, written, context, hash);
  if (!scenario.start.empty()) {
    prints["start"] = hash_bytes(scenario.start);
  }
  return prints;
}

Hash combined(const Fingerprints& prints) {
  Encoder out;
  for (const auto& [input, hash] : prints) {
    out.add(std::string_view(input), hash);
  }
  return hash_bytes(out.bytes());
}

}  // namespace projsim
