// The matrix is built without Draco, meshoptimizer and libpng, so a file that needs one of them is refused.

#include "model/gltf/draco.hpp"
#include "model/gltf/meshopt.hpp"
#include "model/refusal.hpp"
#include "surefoot/height_map.hpp"

namespace surefoot {
namespace models {

DracoCounts draco_counts(const Field& /*compression*/, std::string_view /*packed*/) {
  throw Refusal("the matrix is built without Draco");
}

Geometry decode_draco(const Field& /*compression*/, std::string_view /*packed*/, const Encoding& /*encoding*/,
                      const std::function<void(const DracoAttributes&, Geometry&)>& /*dress*/) {
  throw Refusal("the matrix is built without Draco");
}

std::string decode_meshopt(const Field& /*compression*/, std::string_view /*packed*/, ByteBudget& /*budget*/) {
  throw Refusal("the matrix is built without meshoptimizer");
}

}  // namespace models

Result<HeightMap> load_height_map(const std::filesystem::path& file, double /*low*/, double /*high*/) {
  return Error{file.string() + ": the matrix is built without libpng"};
}

}  // namespace surefoot
