#include "viewer/window/system_fonts.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <system_error>
#include <tuple>
#include <vector>

#include "io/text.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t header_bytes = 12;
constexpr std::size_t table_entry_bytes = 16;
/// Enough for the header of a collection, up to the offset of its first font.
constexpr std::size_t min_file_bytes = 16;

std::size_t big_endian(std::span<const unsigned char> bytes) {
  std::size_t number = 0;
  for (const unsigned char byte : bytes) number = number << 8 | byte;
  return number;
}

/// stb_truetype trusts the file's table directory, and would read past the end of a file that is cut short.
bool has_whole_tables(std::span<const unsigned char> bytes, std::size_t start) {
  if (start + header_bytes > bytes.size()) return false;
  const std::size_t count = big_endian(bytes.subspan(start + 4, 2));
  if (start + header_bytes + count * table_entry_bytes > bytes.size()) return false;
  for (std::size_t i = 0; i < count; ++i) {
    const auto entry = bytes.subspan(start + header_bytes + i * table_entry_bytes, table_entry_bytes);
    if (big_endian(entry.subspan(8, 4)) + big_endian(entry.subspan(12, 4)) > bytes.size()) return false;
  }
  return true;
}

std::vector<fs::path> font_folders() {
  std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts"};
  if (const char* home = std::getenv("HOME")) {
    folders.push_back(fs::path(home) / ".local/share/fonts");
    folders.push_back(fs::path(home) / ".fonts");
  }
  return folders;
}

/// Lower for a file whose name suggests an upright, bold font without serifs, as the interface's is.
auto rank_of(const fs::path& file) {
  const std::string name = io::lower_case(file.stem().string());
  const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
  return std::tuple(has("italic") || has("oblique"), has("serif") || has("mono") || has("math"), !has("sans"),
                    !name.ends_with("-bold"), name.size(), file);
}

/// The best first.
std::vector<fs::path> font_files() {
  std::vector<fs::path> files;
  for (const fs::path& folder : font_folders()) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
      const std::string extension = io::lower_case(entry->path().extension().string());
      if (extension == ".ttf" || extension == ".otf" || extension == ".ttc") files.push_back(entry->path());
    }
  }
  std::vector<decltype(rank_of({}))> ranked(files.size());
  std::ranges::transform(files, ranked.begin(), rank_of);
  std::ranges::sort(ranked);
  std::ranges::transform(ranked, files.begin(), [](const auto& rank) { return std::get<fs::path>(rank); });
  return files;
}

}  // namespace

std::unique_ptr<const SystemFont> SystemFont::open(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  const int descriptor = error || size < min_file_bytes ? -1 : ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  void* const mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (mapping == MAP_FAILED) return nullptr;
  auto font = std::make_unique<SystemFont>(std::span(static_cast<unsigned char*>(mapping), size));
  const int start = stbtt_GetFontOffsetForIndex(font->bytes_.data(), 0);
  if (start < 0 || !has_whole_tables(font->bytes_, static_cast<std::size_t>(start))) return nullptr;
  if (stbtt_InitFont(&font->info_, font->bytes_.data(), start) == 0) return nullptr;
  return font;
}

SystemFont::~SystemFont() { munmap(bytes_.data(), bytes_.size()); }

bool SystemFont::has_glyph(char32_t character) const {
  return stbtt_FindGlyphIndex(&info_, static_cast<int>(character)) != 0;
}

float SystemFont::line_height() const {
  return stbtt_ScaleForMappingEmToPixels(&info_, 1) / stbtt_ScaleForPixelHeight(&info_, 1);
}

const SystemFont* interface_font() {
  static const std::unique_ptr<const SystemFont> found = []() -> std::unique_ptr<const SystemFont> {
    for (const char* file : {"/usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf",
                             "/usr/share/fonts/truetype/dejavu/DejaVuSansCondensed-Bold.ttf",
                             "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"}) {
      if (auto font = SystemFont::open(file)) return font;
    }
    return nullptr;
  }();
  return found.get();
}

const SystemFont* fallback_font(char32_t character) {
  static const std::vector<fs::path> files = font_files();
  // Those of the first files, which are opened only as far down the list as has been needed.
  static std::vector<std::unique_ptr<const SystemFont>> fonts;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (i == fonts.size()) fonts.push_back(SystemFont::open(files[i]));
    if (fonts[i] && fonts[i]->has_glyph(character)) return fonts[i].get();
  }
  return nullptr;
}

}  // namespace surefoot::viewer
