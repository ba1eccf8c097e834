#include "viewer/scene/images.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>

#include <png.h>
#ifdef SUREFOOT_HAS_STB
#include <stb_image.h>
#endif
#ifdef SUREFOOT_HAS_WEBP
#include <webp/decode.h>
#endif

namespace surefoot::viewer {
namespace {

constexpr int channels = 4;

Result<Image> blank_image(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > max_image_side || height > max_image_side) {
    return Error{"has " + std::to_string(width) + " x " + std::to_string(height) +
                 " pixels, and a side may have 1 to " + std::to_string(max_image_side)};
  }
  return Image{static_cast<int>(width), static_cast<int>(height), std::vector<std::uint8_t>(width * height * channels)};
}

Error damaged(const std::string& kind) { return {"the " + kind + " is damaged or cut off"}; }

Result<Image> decode_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return damaged("PNG");
  Result<Image> image = blank_image(png.width, png.height);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (image && png_image_finish_read(&png, nullptr, image->pixels.data(), 0, nullptr) == 0) image = damaged("PNG");
  png_image_free(&png);
  return image;
}

Result<Image> decode_jpeg([[maybe_unused]] std::string_view bytes) {
#ifdef SUREFOOT_HAS_STB
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
  int width = 0;
  int height = 0;
  int stored = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &stored) == 0) return damaged("JPEG");
  Result<Image> image = blank_image(width, height);
  if (!image) return image;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, &stored, channels), stbi_image_free);
  if (!pixels || width != image->width || height != image->height) return damaged("JPEG");
  std::copy_n(pixels.get(), image->pixels.size(), image->pixels.begin());
  return image;
#else
  return Error{"is a JPEG, and this build was made without stb_image"};
#endif
}

Result<Image> decode_webp([[maybe_unused]] std::string_view bytes) {
#ifdef SUREFOOT_HAS_WEBP
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data, bytes.size(), &width, &height) == 0) return damaged("WebP");
  Result<Image> image = blank_image(width, height);
  if (!image) return image;
  std::vector<std::uint8_t>& pixels = image->pixels;
  if (WebPDecodeRGBAInto(data, bytes.size(), pixels.data(), pixels.size(), width * channels) == nullptr) {
    return damaged("WebP");
  }
  return image;
#else
  return Error{"is a WebP, and this build was made without libwebp"};
#endif
}

Image halved(const Image& image) {
  Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
  half.pixels.reserve(static_cast<std::size_t>(half.width) * half.height * channels);
  const auto at = [&](int x, int y, int channel) {
    return image
        .pixels[(std::min(y, image.height - 1) * image.width + std::min(x, image.width - 1)) * channels + channel];
  };
  for (int y = 0; y < 2 * half.height; y += 2) {
    for (int x = 0; x < 2 * half.width; x += 2) {
      for (int c = 0; c < channels; ++c) {
        const int sum = at(x, y, c) + at(x + 1, y, c) + at(x, y + 1, c) + at(x + 1, y + 1, c);
        half.pixels.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
      }
    }
  }
  return half;
}

}  // namespace

Result<Image> decode_image(std::string_view bytes) {
  Result<Image> image = Error{"is not a PNG, a JPEG or a WebP"};
  if (bytes.starts_with("\x89PNG")) image = decode_png(bytes);
  if (bytes.starts_with("\xff\xd8")) image = decode_jpeg(bytes);
  if (bytes.starts_with("RIFF")) image = decode_webp(bytes);
  while (image && std::max(image->width, image->height) > max_texture_side) image = halved(*image);
  return image;
}

}  // namespace surefoot::viewer
