// With SUREFOOT_BUILD_DECODERS off there is no Draco, meshoptimizer or libpng, so a file that needs one is refused.

#include "model/gltf/draco.hpp"
#include "model/gltf/meshopt.hpp"
#include "model/refusal.hpp"
#include "surefoot/height_map.hpp"

namespace surefoot {
namespace models {

DracoCounts draco_counts(const Field& /*compression*/, std::string_view /*packed*/) {
  throw Refusal("this build of Surefoot cannot read Draco compression");
}

Geometry decode_draco(const Field& /*compression*/, std::string_view /*packed*/, const Encoding& /*encoding*/,
                      const std::function<void(const DracoAttributes&, Geometry&)>& /*dress*/) {
  throw Refusal("this build of Surefoot cannot read Draco compression");
}

std::string decode_meshopt(const Field& /*compression*/, std::string_view /*packed*/, ByteBudget& /*budget*/) {
  throw Refusal("this build of Surefoot cannot read meshopt compression");
}

}  // namespace models

Result<HeightMap> load_height_map(const std::filesystem::path& file, double /*low*/, double /*high*/) {
  return Error{file.string() + ": this build of Surefoot cannot read height maps"};
}

}  // namespace surefoot
