// Puts an actor's hitboxes on the bones of its model, and samples the clips that it plays.
#include <fmt/format.h>
#include <projsim/digest.h>
#include <projsim/encoding.h>
#include <projsim/validation.h>

#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

/// Drops a prefix such as Mixamo's "mixamorig:", or Blender's "Armature|".
std::string without_prefix(const std::string& name) {
  return name.substr(name.find_last_of(":|") + 1);
}

/// Finds a name exactly, or else as the only one that differs in just its prefix or its letter
/// case.
std::optional<std::size_t> find_in_model(const std::vector<std::string>& names,
                                         const std::string& name) {
  const auto is_alike = [&](const std::string& one) {
    return lower_case(one) == lower_case(name) ||
           lower_case(without_prefix(one)) == lower_case(name);
  };
  auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end() && std::count_if(names.begin(), names.end(), is_alike) == 1) {
    found = std::find_if(names.begin(), names.end(), is_alike);
  }
  return found != names.end() ? std::optional(static_cast<std::size_t>(found - names.begin()))
                              : std::nullopt;
}

std::string hint_in_model(const std::vector<std::string>& names, const std::string& name) {
  const auto longer = std::find_if(names.begin(), names.end(), [&](const std::string& one) {
    return matches_name('*' + name + '*', one);
  });
  const std::string hint =
      longer != names.end() ? "did you mean " + quote(*longer) + '?' : suggest(name, names);
  return hint.empty() ? "\"projsim describe\" lists a model's bones and clips" : hint;
}

/// Returns the clips that an actor's definition or any command plays on it, or on a copy of it.
std::vector<Source> animations_of(const Source& actor, const std::string& name) {
  std::vector<Source> animations;
  if (actor.as<v1::Actor>().has_animation()) {
    animations.push_back(actor.at("animation"));
  }
  const auto [first, last] = actor.context.catalog.animations.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    animations.push_back({*entry->second, actor.context});
  }
  return animations;
}

class ModelBuilder {
 public:
  ModelBuilder(const Source& actor, Body& body)
      : source_(actor),
        written_(actor.as<v1::Actor>()),
        body_(body),
        character_(actor.context.files.character(
            written_.model().file(), conversion_of(written_.model(), actor.context.catalog))) {}

  void build() {
    if (!attach_hitboxes()) {
      return;
    }
    fit_hitboxes();
    Encoder out;
    std::vector<Attachment> by_rank;
    for (const std::size_t index : in_order_of_name(body_.parts)) {
      Part& part = body_.parts[index];
      if (by_rank.emplace_back(attachments_[index]).bone) {
        const Affine frame = character_.rest_frame(attachments_[index]);
        part.position = frame.apply({});
        part.rotation = frame.angles();
      }
      const auto* box = std::get_if<Box>(&part.shape);
      out.add(std::string_view(part.name), part.position, degrees_of(part.rotation),
              box != nullptr ? box->half_size : Vec3{},
              std::string_view(attachments_[index].bone
                                   ? character_.bone_names()[*attachments_[index].bone]
                                   : ""));
    }
    const Hash layout = hash_bytes(out.bytes());
    source_.context.files.add_hash(written_.model().file(), layout);
    for (const Source& animation : animations_of(source_, body_.name)) {
      add_clip(animation, by_rank, layout);
    }
  }

 private:
  /// Returns false after an error.
  bool attach_hitboxes() {
    const std::vector<std::string>& bones = character_.bone_names();
    if (body_.parts.empty()) {
      for (const std::size_t bone : character_.bones_with_vertices()) {
        const std::string plain = without_prefix(bones[bone]);
        body_.parts.push_back(
            {!plain.empty() && find_in_model(bones, plain) == bone ? plain : bones[bone]});
        attachments_.push_back({bone});
        needs_shape_.push_back(true);
      }
    }
    bool is_valid = true;
    for (std::size_t i = attachments_.size(); i < body_.parts.size(); ++i) {
      const v1::Actor::Hitbox& hitbox = written_.has_shape()
                                            ? v1::Actor::Hitbox::default_instance()
                                            : written_.hitboxes(static_cast<int>(i));
      const Part& part = body_.parts[i];
      attachments_.push_back(
          {hitbox.has_bone() ? find_in_model(bones, hitbox.bone()) : std::nullopt,
           {part.position, Rotation(part.rotation)}});
      needs_shape_.push_back(hitbox.has_bone() && !hitbox.has_shape());
      if (hitbox.has_bone() && !attachments_.back().bone) {
        source_.at("hitboxes", i)
            .error_at("bone", "the model has no bone " + quote(hitbox.bone()),
                      hint_in_model(bones, hitbox.bone()));
        is_valid = false;
      }
    }
    if (body_.parts.empty()) {
      source_.error_at("model", "the model has no vertices to fit hitboxes to",
                       "give it hitboxes with bones and shapes");
    }
    return is_valid && !body_.parts.empty();
  }

  void fit_hitboxes() {
    if (!has(needs_shape_, true)) {
      return;
    }
    const auto boxes = character_.fit(attachments_);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (needs_shape_[i] && !boxes[i]) {
        source_.at("hitboxes", i)
            .error_at("bone", "this bone moves no vertex, so the hitbox needs a shape");
      } else if (needs_shape_[i]) {
        const auto& [low, high] = *boxes[i];
        body_.parts[i].shape = Box{each((high - low) * kHalf, [](Fixed half) {
          return std::max(half, limits::kSmallestSize);
        })};
        // The hitbox's own position moves the box from where it fits.
        Pose& offset = attachments_[i].offset;
        offset.position = offset.to_parent((low + high) * kHalf) + offset.position;
      }
    }
  }

  /// Actors with the same model and hitboxes share each clip.
  void add_clip(const Source& animation, const std::vector<Attachment>& by_rank, Hash layout) {
    const std::string& name = animation.as<v1::Animation>().clip();
    const std::vector<std::string> names = character_.clip_names();
    const std::optional<std::size_t> index = find_in_model(names, name);
    if (!index) {
      animation.error_at(
          "clip", fmt::format("the model of {} has no clip {}", quote(body_.name), quote(name)),
          names.empty() ? "the model has no animations" : hint_in_model(names, name));
    } else if (!can_pose_hitboxes(body_)) {
      animation.error(kCannotPoseHitboxes);
    } else if (body_.actor->find_clip(name) == nullptr) {
      std::shared_ptr<const Clip>& shared = source_.context.clips[{&character_, layout, name}];
      if (!shared) {
        Clip clip = character_.sample(*index, by_rank);
        clip.name = name;
        std::string packed;
        pack(clip.poses, packed);
        source_.context.files.add_hash(
            written_.model().file(),
            hash_bytes(Encoder()
                           .add(std::string_view(name), clip.duration, std::string_view(packed))
                           .bytes()));
        shared = std::make_shared<const Clip>(std::move(clip));
      }
      body_.actor->clips.push_back(shared);
    }
  }

  const Source& source_;
  const v1::Actor& written_;
  Body& body_;
  Character& character_;
  std::vector<Attachment> attachments_;  ///< For each hitbox.
  std::vector<bool> needs_shape_;
};

}  // namespace

void build_model(const Source& actor, Body& body) {
  const auto& written = actor.as<v1::Actor>();
  if (!written.model().file().empty()) {
    warn_of_a_gltf_convention(actor.at("model"));
    try {
      ModelBuilder(actor, body).build();
    } catch (const FileError& error) {
      report_asset_error(error, "model", actor.place_of("model") / "file",
                         actor.context.diagnostics);
    }
    return;
  }
  constexpr std::string_view kHint =
      "give the actor a model, as in model { file: \"soldier.glb\" }";
  if (written.has_model()) {
    actor.error_at("model", "a model needs a file");
  }
  for (int i = 0; i < written.hitboxes_size(); ++i) {
    if (written.hitboxes(i).has_bone()) {
      actor.at("hitboxes", i).error_at("bone", "a bone needs a model", kHint);
    }
  }
  for (const Source& animation : animations_of(actor, body.name)) {
    animation.error("an animation needs a model", kHint);
  }
}

}  // namespace projsim
