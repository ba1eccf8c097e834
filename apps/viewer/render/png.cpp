#include <stb_image_write.h>

#include <string>

#include "io/file.hpp"
#include "viewer/render/renderer.hpp"

namespace surefoot::viewer {

std::optional<Error> save_png(const Image& image, const std::filesystem::path& file) {
  if (image.width <= 0 || image.height <= 0 || image.pixels.size() != std::size_t{4} * image.width * image.height) {
    return Error{file.string() + ": the picture is empty, or its pixels do not match its size"};
  }
  std::string bytes;
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
    return Error{file.string() + ": there is not enough memory to compress the picture"};
  }
  return io::write_file(file, bytes);
}

}  // namespace surefoot::viewer
