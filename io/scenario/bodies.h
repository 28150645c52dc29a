#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// Adds the materials, solids, actors and volumes to the scenario.
void build_bodies(BuildContext& context);

/// What a keyframe leaves unset is as in `rest`. `place` is that of the list.
std::vector<Keyframe> build_keyframes(
    const google::protobuf::RepeatedPtrField<v1::Motion::Keyframe>& written, const Keyframe& rest,
    const Place& place, BuildContext& context);

Stats build_amounts(const google::protobuf::Map<std::string, double>& written);

}  // namespace projsim
