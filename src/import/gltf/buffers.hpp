#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "import/gltf/document.hpp"
#include "import/read.hpp"

namespace surefoot::import {

struct BufferView {
  std::string_view bytes;
  /// 0 where the elements are packed tightly.
  std::size_t stride = 0;
};

/// A document's binary data. Each piece is read or decompressed when it is first asked for, so one that holds only
/// textures or animations may be missing.
class Buffers {
 public:
  Buffers(const GltfDocument& document, const ImportOptions& options, ByteBudget& budget)
      : root_(document.root()), binary_(document.binary), options_(options), budget_(budget) {}

  /// The buffer view whose index `reference` holds. Its bytes last as long as this object.
  [[nodiscard]] BufferView view(const JsonField& reference);

 private:
  [[nodiscard]] std::string_view buffer(const JsonField& reference);
  [[nodiscard]] std::string_view slice(const JsonField& range);
  [[nodiscard]] std::string_view fallback_data(const JsonField& view, const JsonField& compression);

  JsonField root_;
  std::optional<std::string_view> binary_;
  const ImportOptions& options_;
  ByteBudget& budget_;
  std::map<std::size_t, std::string> buffers_;
  /// Nothing for a view that could not be decoded, whose uncompressed fallback is used.
  std::map<std::size_t, std::optional<std::string>> decompressed_views_;
};

}  // namespace surefoot::import
