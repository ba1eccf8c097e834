#pragma once

#include <stb_truetype.h>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

// Finds the fonts that are installed. The program has none of its own.

namespace surefoot::viewer {

/// A font file, mapped into memory so that only the tables in use are read.
class SystemFont {
 public:
  /// Null unless it is an outline font that Dear ImGui can read. It would abort on any other.
  [[nodiscard]] static std::unique_ptr<const SystemFont> open(const std::filesystem::path& file);

  explicit SystemFont(std::span<unsigned char> mapping) : bytes_(mapping) {}
  SystemFont(const SystemFont&) = delete;
  SystemFont& operator=(const SystemFont&) = delete;
  ~SystemFont();

  /// They are read-only.
  [[nodiscard]] std::span<unsigned char> bytes() const { return bytes_; }
  [[nodiscard]] bool has_glyph(char32_t character) const;
  /// The height of a line in ems. Fonts look alike in size when their ems are equal, and not their lines.
  [[nodiscard]] float line_height() const;

 private:
  std::span<unsigned char> bytes_;
  stbtt_fontinfo info_{};
};

// The fonts that these two return stay open until the program ends.

/// The font of the interface. Null if none of the usual ones is installed.
[[nodiscard]] const SystemFont* interface_font();
/// The installed font with that character which is most like the interface's. Null if none has it.
[[nodiscard]] const SystemFont* fallback_font(char32_t character);

}  // namespace surefoot::viewer
