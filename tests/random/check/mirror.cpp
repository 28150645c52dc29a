#include "tests/random/check/mirror.h"

#include <projsim/v1/scenario.pb.h>

#include <cmath>

#include "io/message/format.h"
#include "io/message/reflection.h"

namespace projsim::test {
namespace {

template <class Type>
Type* as(Message& message) {
  return message.GetDescriptor() == Type::descriptor() ? static_cast<Type*>(&message) : nullptr;
}

bool has_a_hand(Message& message) {
  if (const auto* spawn = as<v1::Spawn>(message)) {
    return spawn->cone() != 0;
  }
  if (const auto* explosion = as<v1::Explosion>(message)) {
    return explosion->cover() == v1::Explosion::EXPOSURE;  // Minecraft's grid is off centre.
  }
  if (const auto* gun = as<v1::Launcher>(message)) {
    return gun->has_bloom() || gun->recoil().side() != 0 || gun->shooter().aim_error() != 0;
  }
  return as<v1::Motion::Strafe>(message) != nullptr || as<v1::Spread>(message) != nullptr ||
         as<v1::Pattern>(message) != nullptr || as<v1::Zigzag>(message) != nullptr ||
         as<v1::Rotation::RandomSpin>(message) != nullptr;
}

void reflect_vector(v1::Vec3& v, std::string_view field) {
  if (field == "rotation" || field == "rotation_offset" || field == "axis") {
    v.set_y(-v.y());
    v.set_z(-v.z());
  } else if (field != "size" && field != "gain_per_tick") {
    v.set_x(-v.x());
  }
}

/// Its vectors have been reflected.
void reflect_rest(Message& message) {
  if (auto* mesh = as<v1::Shape::Mesh>(message)) {
    for (int i = 0; i + 2 < mesh->indices_size(); i += 3) {
      mesh->mutable_indices()->SwapElements(i + 1, i + 2);
    }
  } else if (auto* fill = as<v1::Shape::Voxels::Fill>(message)) {
    fill->mutable_at()->set_x(fill->at().x() - 1);
    if (fill->has_to()) {
      fill->mutable_to()->set_x(fill->to().x() - 1);
    }
  } else if (auto* part = as<v1::Shape::Voxels::Part>(message)) {
    const double low = 1 + part->to().x();
    part->mutable_to()->set_x(1 + part->from().x());
    part->mutable_from()->set_x(low);
  } else if (auto* follow = as<v1::Rotation::Follow>(message)) {
    follow->set_roll_rate(-follow->roll_rate());
  } else if (auto* facing = as<v1::Facing>(message)) {
    if (facing->has_yaw()) {
      facing->set_yaw(-facing->yaw());
    } else if (facing->side() == v1::Facing::EAST || facing->side() == v1::Facing::WEST) {
      facing->set_side(facing->side() == v1::Facing::EAST ? v1::Facing::WEST : v1::Facing::EAST);
    }
  }
}

/// False if it has no image.
bool reflect(Message& message) {
  const auto& reflection = *message.GetReflection();
  bool has_image = !has_a_hand(message);
  for_each_value(message, [&](const FieldValue& value) {
    const Field& field = value.field;
    if (field.cpp_type() != Field::CPPTYPE_MESSAGE || field.is_map()) {
      return;
    }
    Message& inner = field.is_repeated()
                         ? *reflection.MutableRepeatedMessage(&message, &field, value.index)
                         : *reflection.MutableMessage(&message, &field);
    if (auto* vector = as<v1::Vec3>(inner)) {
      reflect_vector(*vector, field.name());
    } else {
      has_image = has_image && reflect(inner);
    }
  });
  reflect_rest(message);
  return has_image;
}

/// A height field always reaches along +X, so its image is the field with its rows and columns
/// exchanged, and then given a quarter turn. The solid must turn only about the up axis.
void reflect_terrain(v1::Solid& solid, const v1::World& world) {
  v1::Shape::HeightField& field = *solid.mutable_shape()->mutable_height_field();
  const v1::Shape::HeightField old = field;
  const int count = old.heights_size();
  const int columns = old.has_columns() ? static_cast<int>(old.columns())
                                        : static_cast<int>(std::lround(std::sqrt(count)));
  const int rows = count / columns;
  for (int i = 0; i < count; ++i) {
    const int row = old.flip_rows() ? rows - 1 - i / columns : i / columns;
    field.set_heights(i % columns * rows + row, old.heights(i));
  }
  field.clear_flip_rows();
  field.set_columns(static_cast<std::uint32_t>(rows));
  if (world.up().z() != 0) {
    field.mutable_size()->set_x(old.size().y());
    field.mutable_size()->set_y(old.size().x());
    solid.mutable_rotation()->set_z(solid.rotation().z() + 90);
  } else {
    field.mutable_size()->set_x(old.size().z());
    field.mutable_size()->set_z(old.size().x());
    solid.mutable_rotation()->set_y(solid.rotation().y() - 90);
  }
}

/// False if a command poses a height field, which would undo its quarter turn.
bool reflect_terrains(v1::Scenario& scenario) {
  for (v1::Solid& solid : *scenario.mutable_world()->mutable_solids()) {
    if (!solid.shape().has_height_field()) {
      continue;
    }
    reflect_terrain(solid, scenario.world());
    for (const v1::Command& command : scenario.timeline()) {
      if (command.pose().solid() == solid.name()) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::optional<std::string> mirrored_scenario(const std::string& bytes) {
  v1::Scenario scenario;
  parse(bytes, Format::kBinary, scenario);
  return reflect(scenario) && reflect_terrains(scenario)
             ? std::optional(scenario.SerializeAsString())
             : std::nullopt;
}

}  // namespace projsim::test
