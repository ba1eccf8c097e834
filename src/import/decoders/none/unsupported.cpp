// With SUREFOOT_BUILD_DECODERS off there is no Draco, meshoptimizer or libpng. The glTF reader then asks for neither of
// the first two, and reads a plain copy or names the remedy.

#include "import/gltf/draco.hpp"
#include "import/gltf/meshopt.hpp"
#include "import/height_png.hpp"
#include "io/errors.hpp"

namespace surefoot::import {

bool is_built_with_decoders() { return false; }

DracoCounts draco_counts(const JsonField& compression, std::string_view /*packed*/) {
  compression.fail(io::unsupported("there is no Draco decoder"));
}

DracoMesh decode_draco(const JsonField& compression, std::string_view /*packed*/, const ComponentEncoding& /*encoding*/,
                       ByteBudget& /*budget*/) {
  compression.fail(io::unsupported("there is no Draco decoder"));
}

std::optional<std::string> decode_meshopt(const JsonField& /*compression*/, std::string_view /*packed*/,
                                          ByteBudget& /*budget*/) {
  return std::nullopt;
}

Result<HeightSamples> read_height_png(std::string_view /*bytes*/) {
  return io::unsupported("this build of Surefoot cannot read PNG heights; save them as 16-bit RAW, in a .raw file");
}

}  // namespace surefoot::import
