#include "proto/load/inlining.h"

#include "proto/load/shapes.h"
#include "proto/read/file_references.h"
#include "proto/read/numbers.h"

namespace projsim {
namespace {

void write_mesh(const Mesh& mesh, v1::Shape::Mesh& out) {
  out.Clear();
  for (const Vec3& vertex : mesh.vertices) {
    v1::Vec3& written = *out.add_vertices();
    written.set_x(to_double(vertex.x));
    written.set_y(to_double(vertex.y));
    written.set_z(to_double(vertex.z));
  }
  for (const auto& corners : mesh.triangles) {
    out.mutable_indices()->Add(corners.begin(), corners.end());
  }
}

}  // namespace

v1::Scenario inline_everything(const Documents& documents, BuildContext& context) {
  v1::Scenario all = documents.all.front()->scenario();
  all.clear_imports();
  for (std::size_t i = 1; i < documents.all.size(); ++i) {
    const v1::Scenario& imported = documents.all[i]->scenario();
    all.mutable_projectiles()->MergeFrom(imported.projectiles());
    all.mutable_launchers()->MergeFrom(imported.launchers());
    all.mutable_actor_types()->MergeFrom(imported.actor_types());
    all.mutable_world()->MergeFrom(imported.world());
  }
  if (context.catalog.tick_rate_from != nullptr) {
    all.set_tick_rate(context.catalog.tick_rate_from->tick_rate());
  }
  if (context.catalog.up_from != nullptr) {
    *all.mutable_world()->mutable_up() = context.catalog.up_from->up();
  }
  for_each_shape(all, [&](v1::Shape& shape) {
    if (!shape.mesh().file().empty()) {
      write_mesh(*shared_mesh(shape.mesh().file(), context), *shape.mutable_mesh());
    }
  });
  return all;
}

}  // namespace projsim
