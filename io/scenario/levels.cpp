// Reads a scenario's levels, and builds a solid from each of their nodes.
#include <fmt/format.h>

#include "io/log/values.h"
#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

using NodeRule = v1::Level::NodeRule;

LevelOptions options_of(const v1::Level& written, const Catalog& catalog) {
  LevelOptions options{conversion_of(written, catalog),
                       {written.include().begin(), written.include().end()},
                       {written.exclude().begin(), written.exclude().end()}};
  for (const NodeRule& rule : written.nodes()) {
    if (rule.joined() || rule.has_motion()) {
      options.joined.push_back(rule.name());
    }
  }
  return options;
}

/// Builds the solids of one level.
class SolidBuilder {
 public:
  SolidBuilder(const v1::Level& written, const Level& level, BuildContext& context)
      : written_(written),
        level_(level),
        source_{written, context},
        pose_{to_vec3(written.position()), Rotation(to_euler(written.rotation()))} {
    for (const NodeRule& rule : written.nodes()) {
      matches_.push_back(level.tree.matching(std::array{rule.name()}));
    }
    is_rule_used_.resize(matches_.size());
    for (const v1::Command& command : context.written.timeline()) {
      if (command.pose().has_solid()) {
        posed_.emplace(command.pose().solid(), &command);
      }
    }
  }

  Body build(const LevelSolid& solid) {
    Body body{.name = solid_name(written_, solid),
              .parts = {{.shape = solid.shape}},
              .position = pose_.to_parent(solid.position),
              .rotation = written_.has_rotation()
                              ? Affine(pose_.place({{}, Rotation(solid.rotation)})).angles()
                              : solid.rotation,
              .layer = LayerId{source_.context.layers.number_of("default")},
              .presence = solid.is_hidden ? Presence::kOff : Presence::kOn};
    if (max_abs_component(body.position) > limits::kCoordinate) {
      source_.error_at("position",
                       fmt::format("this position puts {} past the coordinate limit of 1000000",
                                   quote(solid.name)));
    }
    for (const std::string& name : solid.materials) {
      body.surface_materials.push_back(material_for(name));
    }
    if (body.surface_materials.size() == 1) {
      body.material = std::exchange(body.surface_materials, {}).front();
    }
    std::optional<Source> motion;
    std::optional<Vec3> pivot;
    for (std::size_t i = 0; i < matches_.size(); ++i) {
      const Source rule = source_.at("nodes", i);
      if (matches_[i][solid.node] ||
          lower_case(rule.as<NodeRule>().name()) == lower_case(solid.name)) {
        is_rule_used_[i] = true;
        apply(rule, body);
        pivot = rule.as<NodeRule>().has_pivot() ? to_vec3(rule.as<NodeRule>().pivot()) : pivot;
        if (rule.as<NodeRule>().has_motion()) {
          motion.emplace(rule.at("motion"));
        }
      }
    }
    if (pivot) {
      body.parts.front().position = Pose{*pivot, Rotation(body.rotation)}.to_local(body.position);
      body.position = *pivot;
      if (max_abs_component(body.parts.front().position) > limits::kCoordinate) {
        source_.error(fmt::format("the pivot of {} is too far from the solid", quote(body.name)));
      }
    }
    if (motion) {
      add_motion(*motion, body);
    }
    if (!pivot) {
      warn_of_a_far_origin(body, motion);
    }
    return body;
  }

  /// Reports the rules and patterns that have had no effect, since each is probably mistyped.
  void check_patterns() const {
    for (std::size_t i = 0; i < is_rule_used_.size(); ++i) {
      const Source rule = source_.at("nodes", i);
      const std::string& name = rule.as<NodeRule>().name();
      if (name.empty()) {
        rule.error("a rule for nodes needs a name, or a pattern such as \"Door*\"");
      } else if (!is_rule_used_[i] && name.find('*') == std::string::npos) {
        rule.error_at("name", "the level has no solid " + quote(name), hint_for(name));
      } else if (!is_rule_used_[i]) {
        rule.warn_at("name", "no solid of the level matches " + quote(name));
      }
    }
    check_scene_options(source_, level_);
    for (int i = 0; i < written_.materials_size(); ++i) {
      const v1::Level::MaterialRule& rule = written_.materials(i);
      if (rule.from().empty() || rule.material().empty()) {
        source_.at("materials", i).error("a rule for materials needs from and material");
      } else if (std::none_of(materials_.begin(), materials_.end(), [&](const auto& known) {
                   return matches_material(rule.from(), known.first);
                 })) {
        source_.at("materials", i)
            .warn_at("from", "no material of the level matches " + quote(rule.from()),
                     suggest(rule.from(), keys_of(materials_)));
      }
    }
  }

 private:
  static bool matches_material(const std::string& pattern, const std::string& name) {
    return matches_name(pattern, name) || matches_name(pattern, without_copy_number(name));
  }

  std::optional<MaterialId> material_for(const std::string& name) {
    const auto [entry, is_new] = materials_.try_emplace(name);
    if (!is_new) {
      return entry->second;
    }
    // Each of these three replaces the one before.
    const auto& ids = source_.context.material_ids;
    const auto apply_rules = [&](bool wants_catch_all) {
      for (const v1::Level::MaterialRule& rule : written_.materials()) {
        if ((rule.from() == "*") == wants_catch_all && matches_material(rule.from(), name)) {
          entry->second = look_up(ids, rule.material());
        }
      }
    };
    apply_rules(true);
    for (const std::string_view spelling : {without_copy_number(name), std::string_view(name)}) {
      for (const auto& [own, id] : ids) {
        entry->second = lower_case(own) == lower_case(spelling) ? id : entry->second;
      }
      entry->second = ids.contains(spelling) ? ids.at(spelling) : entry->second;
    }
    apply_rules(false);
    return entry->second;
  }

  static void apply(const Source& source, Body& body) {
    const auto& rule = source.as<NodeRule>();
    const RowReader read_row(source);
    if (rule.has_material()) {
      body.material = look_up(source.context.material_ids, rule.material());
      std::fill(body.surface_materials.begin(), body.surface_materials.end(), std::nullopt);
    }
    if (rule.has_layer()) {
      body.more_layers.clear();
      read_row("layer", body.layer, allowed::with_default("default"));
    } else if (rule.has_layer_mask()) {
      set_layers(body, rule.layer_mask(), source.context);
    }
    read_row("tags", body.tags);
    read_row("interactable", body.interactable);
    if (rule.has_active()) {
      body.presence = rule.active() ? Presence::kOn : Presence::kOff;
    }
  }

  /// An OBJ's nodes all have the file's origin, and quantising a glTF moves a node's. A solid that
  /// is posed or turned about such a point goes astray.
  void warn_of_a_far_origin(const Body& body, const std::optional<Source>& motion) const {
    const auto posed = posed_.find(body.name);
    const bool turns = std::any_of(body.keyframes.begin(), body.keyframes.end(),
                                   [](const Keyframe& key) { return key.rotation != Euler{}; });
    if (!turns && posed == posed_.end()) {
      return;
    }
    const DisplayShape shown = display_shape(body.parts.front().shape);
    const std::vector<Vec3>& vertices =
        std::get<std::shared_ptr<const Mesh>>(shown.geometry)->vertices;
    Fixed gap;
    Fixed size;
    for (const Axis axis : kAxes) {
      const auto [low, high] =
          std::minmax_element(vertices.begin(), vertices.end(),
                              [&](const Vec3& a, const Vec3& b) { return a[axis] < b[axis]; });
      gap = std::max({gap, (*low)[axis], -(*high)[axis]});
      size = std::max(size, (*high)[axis] - (*low)[axis]);
    }
    if (gap + gap > size) {
      source_.context.diagnostics.warn(
          motion && turns ? motion->place : Place{*posed->second},
          fmt::format("{} is moved by its origin at {}, which is far outside it", quote(body.name),
                      to_text(body.position)),
          "to choose the point, add a pivot to the solid's rule in nodes");
    }
  }

  /// Says why a name that a rule gives is not that of a solid.
  std::string hint_for(const std::string& name) const {
    const std::vector<bool> is_within = level_.tree.matching(std::array{name});
    return has(is_within, true)
               ? "that node is left out, or has become part of another node's solid"
               : suggest(name, names_of(level_.solids));
  }

  /// The node's own rotation goes into the part, so that the keyframes turn it from where it is.
  static void add_motion(const Source& motion, Body& body) {
    const RowReader read_row(motion);
    Part& part = body.parts.front();
    part.rotation = std::exchange(body.rotation, {});
    part.position = Rotation(part.rotation).apply(part.position);
    read_row("velocity", body.velocity);
    read_row("keyframes", body.keyframes);
    for (Keyframe& key : body.keyframes) {
      key.position = key.position + body.position;
      if (max_abs_component(key.position) > limits::kCoordinate) {
        motion.error(fmt::format("this motion moves {} past the coordinate limit of 1000000",
                                 quote(body.name)));
        return;
      }
    }
    finish_keyframes(body.keyframes, motion, "keyframes");
    read_row("loop", body.loops);
    read_row("strafe", body.strafe);
    check_repeating_motion(body, motion);
  }

  const v1::Level& written_;
  const Level& level_;
  Source source_;
  Pose pose_;
  std::vector<std::vector<bool>> matches_;  ///< For each rule for nodes, the nodes that it matches.
  std::vector<bool> is_rule_used_;
  std::map<std::string_view, const v1::Command*> posed_;        ///< The first pose of each solid.
  std::map<std::string, std::optional<MaterialId>> materials_;  ///< By the file's names for them.
};

/// Warns if a command switches or moves a solid, and would leave one behind that is below it.
void warn_of_loose_parts(const v1::Level& written, const Level& level, BuildContext& context) {
  std::map<std::string_view, const v1::Command*> commanded;
  for (const v1::Command& command : context.written.timeline()) {
    for (const std::string* name :
         {&command.set_active().name(), &command.pose().solid(), &command.destroy().name()}) {
      if (!name->empty()) {
        commanded.emplace(*name, &command);
      }
    }
  }
  std::vector<const LevelSolid*> commanded_at(level.tree.names().size());
  for (const LevelSolid& solid : level.solids) {
    commanded_at[solid.node] = commanded.contains(solid_name(written, solid)) ? &solid : nullptr;
  }
  std::vector<const LevelSolid*> commanded_above(commanded_at.size());
  for (std::size_t node = 0; node < commanded_at.size(); ++node) {
    if (const std::optional<std::size_t> parent = level.tree.parent(node)) {
      commanded_above[node] =
          commanded_at[*parent] != nullptr ? commanded_at[*parent] : commanded_above[*parent];
    }
  }
  std::set<const LevelSolid*> reported;
  for (const LevelSolid& solid : level.solids) {
    const LevelSolid* above = commanded_above[solid.node];
    if (above != nullptr && commanded_at[solid.node] == nullptr && reported.insert(above).second) {
      context.diagnostics.warn(
          {*commanded.at(solid_name(written, *above))},
          fmt::format(
              "{} is below {} in the level's node tree, but this command does not affect the child",
              quote(solid.name), quote(above->name)),
          fmt::format("to make them one solid, give the level nodes {{ name: {} joined: true }}",
                      quote(level.tree.name(above->node))));
    }
  }
}

}  // namespace

void read_level(const v1::Level& written, AssetFiles& files, Catalog& catalog,
                Diagnostics& diagnostics) {
  std::shared_ptr<const Level> level;
  try {
    if (written.file().empty()) {
      diagnostics.error({written}, "a level needs a file", "such as file: \"arena.glb\"");
    } else {
      level = files.level(written.file(), options_of(written, catalog));
    }
  } catch (const FileError& error) {
    report_asset_error(error, "level", {written, "file"}, diagnostics);
  }
  if (!level) {
    catalog.all_imports_read = false;  // A name that seems undefined may be one of its nodes.
    return;
  }
  catalog.levels.emplace_back(&written, level);
  for (const LevelSolid& solid : level->solids) {
    const std::string name = solid_name(written, solid);
    if (catalog.has(NameKind::kBody, name)) {
      diagnostics.error(
          {written, "file"},
          fmt::format("the level's node {} has the name of another body", quote(name)),
          "give the level a name, which becomes a prefix of its solids' names");
    } else {
      catalog.level_solids.emplace(name, &written);
    }
  }
}

void build_level_solids(BuildContext& context) {
  for (const auto& [written, level] : context.catalog.levels) {
    SolidBuilder builder(*written, *level, context);
    for (const LevelSolid& solid : level->solids) {
      Body body = builder.build(solid);
      if (look_up(context.catalog.level_solids, body.name) == written) {
        const auto index = static_cast<std::size_t>(context.body_ids.at(body.name));
        context.scenario.bodies[index] = std::move(body);
      }
    }
    builder.check_patterns();
    warn_of_loose_parts(*written, *level, context);
  }
}

void warn_of_a_gltf_convention(const Source& source) {
  const std::string file = FieldValue::named(source.message, "file").text();
  if (FieldValue::named(source.message, "convention").enum_number() > v1::GODOT &&
      extension_of(path_from_text(file)) != ".obj") {
    source.warn_at("convention",
                   "a glTF has the same axes and unit whichever editor wrote it, so this "
                   "convention turns it wrongly",
                   "to use your editor's coordinates, give only the world a convention");
  }
}

void check_scene_options(const Source& source, const Level& level) {
  warn_of_a_gltf_convention(source);
  for (const char* field : {"include", "exclude"}) {
    for_each_value(
        source.message, FieldValue::named(source.message, field).field,
        [&](const FieldValue& value) {
          const std::vector<std::string>& names = level.tree.names();
          const std::string pattern = value.text();
          if (std::none_of(names.begin(), names.end(),
                           [&](const std::string& name) { return matches_name(pattern, name); })) {
            source.context.diagnostics.warn(source.place_of(field)[value.index],
                                            "no node of the file matches " + quote(pattern),
                                            suggest(pattern, names));
          }
        });
  }
}

void report_asset_error(const FileError& error, std::string_view noun, const Place& place,
                        Diagnostics& diagnostics) {
  const Problem& problem = error.problems().front();
  diagnostics.error(place, fmt::format("{} {}: {}", noun, problem.place(), problem.message),
                    problem.hint);
}

}  // namespace projsim
