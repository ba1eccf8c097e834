#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

#include "game/recording/format.hpp"
#include "io/errors.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace recording {
namespace {

/// The lines of a text that are not blank, without the space around them.
class LineReader {
 public:
  explicit LineReader(std::string_view text) : rest_(text) {}

  /// Empty at the end of the text.
  std::string_view next() {
    while (!rest_.empty()) {
      const std::string_view line = io::take_line(rest_);
      ++number_;
      if (const std::string_view words = io::trim(line); !words.empty()) return words;
    }
    return {};
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] Error error(const std::string& cause, ErrorCode code = ErrorCode::bad_format) const {
    return {"line " + std::to_string(number_) + ": " + cause, code};
  }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

/// Exactly `Count` values with commas between them.
template <std::size_t Count>
std::optional<std::array<std::string_view, Count>> values_in(std::string_view text) {
  if (std::count(text.begin(), text.end(), ',') != Count - 1) return std::nullopt;
  std::array<std::string_view, Count> values;
  for (std::string_view& value : values) {
    const std::size_t end = std::min(text.find(','), text.size());
    value = io::trim(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return values;
}

template <class Integer>
bool read_hash(std::string_view text, Integer& hash) {
  const char* end = text.data() + text.size();
  return text.size() == 2 * sizeof(Integer) && std::from_chars(text.data(), end, hash, 16).ptr == end;
}

template <class Integer>
bool read_count(std::string_view text, std::uint64_t least, std::uint64_t most, Integer& count) {
  const std::int64_t number = io::parse_integer(text).value_or(-1);
  count = static_cast<Integer>(number);
  return number >= static_cast<std::int64_t>(least) && number <= static_cast<std::int64_t>(most);
}

struct ParsedRecording {
  Recording recording;
  std::uint64_t ticks = 0;
};

bool read_level_path(std::string_view text, ParsedRecording& parsed) {
  parsed.recording.level = text;
  return !text.empty() && std::none_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; });
}

bool read_spawn(std::string_view text, ParsedRecording& parsed) {
  const auto values = values_in<3>(text);
  if (!values) return false;
  const auto x = io::parse_number((*values)[0]);
  const auto y = io::parse_number((*values)[1]);
  const auto z = io::parse_number((*values)[2]);
  if (x && y && z) parsed.recording.spawn = Vec3{*x, *y, *z};
  return parsed.recording.spawn.has_value();
}

bool read_height(std::string_view text, ParsedRecording& parsed) {
  parsed.recording.height = io::parse_number(text);
  return parsed.recording.height.value_or(0) > 0;
}

bool read_level_hash(std::string_view text, ParsedRecording& parsed) {
  return read_hash(text, parsed.recording.level_hash);
}

bool read_simulation(std::string_view text, ParsedRecording& parsed) {
  return read_count(text, 1, std::numeric_limits<std::uint32_t>::max(), parsed.recording.simulation);
}

bool read_ticks(std::string_view text, ParsedRecording& parsed) {
  return read_count(text, 0, max_recorded_ticks, parsed.ticks);
}

struct HeaderField {
  std::string_view key;
  bool is_required = false;
  bool (*read)(std::string_view, ParsedRecording&) = nullptr;
  std::string_view expected;
};

constexpr std::array<HeaderField, 6> header_fields{{{"level", true, read_level_path, "the path of a level"},
                                                    {"spawn", false, read_spawn, "three numbers such as 0,1.5,-4"},
                                                    {"height", false, read_height, "a number above 0"},
                                                    {"level_hash", true, read_level_hash, "16 hexadecimal digits"},
                                                    {"simulation", true, read_simulation, "a whole number from 1"},
                                                    {"ticks", true, read_ticks, "a whole number from 0 to 16777216"}}};

std::optional<Error> read_signature(LineReader& lines) {
  const std::string_view line = lines.next();
  if (line.empty()) return io::bad_format("the file is empty");
  if (io::is_lfs_pointer(line)) {
    return io::bad_format("is a Git LFS pointer, not the recording itself; run \"git lfs pull\"");
  }
  const auto format = line.starts_with(signature) ? io::parse_integer(io::trim(line.substr(signature.size()))) : 0;
  if (format.value_or(0) < 1) {
    return io::bad_format(
        "is not a recording, whose first line is \"surefoot recording 1\"; surefoot record makes one");
  }
  if (*format <= recording_format) return std::nullopt;
  return lines.error("format " + std::to_string(*format) + " needs a newer Surefoot; this one reads up to format " +
                         std::to_string(recording_format),
                     ErrorCode::unsupported);
}

std::optional<Error> read_header(LineReader& lines, ParsedRecording& parsed) {
  std::array<std::string_view, header_fields.size()> keys;
  std::ranges::transform(header_fields, keys.begin(), &HeaderField::key);
  std::array<bool, header_fields.size()> is_given{};
  for (std::string_view line = lines.next(); line != inputs_heading; line = lines.next()) {
    if (line.starts_with('[')) return lines.error("expected [inputs], but found " + io::quote(line));
    const std::string key(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = io::trim(line.substr(key.size()));
    const std::size_t index = std::ranges::find(keys, key) - keys.begin();
    if (index == keys.size())
      return lines.error("there is no field " + io::quote(key) + "; " + io::suggestion(key, keys));
    if (std::exchange(is_given[index], true)) return lines.error(key + " is given twice");
    if (const HeaderField& field = header_fields[index]; !field.read(value, parsed)) {
      return lines.error(key + ": must be " + std::string(field.expected) + ", but is " + io::quote(value));
    }
  }
  for (std::size_t i = 0; i < header_fields.size(); ++i) {
    if (is_given[i] || !header_fields[i].is_required) continue;
    return lines.error(std::string(header_fields[i].key) + " must be given above [inputs]");
  }
  return std::nullopt;
}

std::optional<Error> read_input_rows(LineReader& lines, ParsedRecording& parsed) {
  const char* start = lines.rest().data();
  // The header is replaced by blank lines, so that errors have the line numbers of the whole file.
  std::string table(lines.number(), '\n');
  std::string_view line = lines.next();
  while (!line.empty() && !line.starts_with('[')) line = lines.next();
  if (line != hashes_heading) return lines.error("expected [hashes], but found " + io::quote(line));
  auto rows = parse_inputs(table.append(start, line.data()));
  if (!rows) return rows.error();
  if (!rows->empty() && rows->back().tick > parsed.ticks) {
    return io::bad_format("there is an input for tick " + std::to_string(rows->back().tick) +
                          ", but the last tick is " + std::to_string(parsed.ticks));
  }
  parsed.recording.inputs = std::move(*rows);
  return std::nullopt;
}

std::optional<Error> read_hash_rows(LineReader& lines, ParsedRecording& parsed) {
  if (const std::string_view line = lines.next(); line != hash_columns) {
    return lines.error("expected " + io::quote(hash_columns) + ", but found " + io::quote(line));
  }
  for (std::uint64_t tick = 0; tick <= parsed.ticks; ++tick) {
    const std::string_view line = lines.next();
    const auto values = values_in<4>(line);
    StateHash& hash = parsed.recording.hashes.emplace_back();
    if (!values || (*values)[0] != std::to_string(tick) || !read_hash((*values)[1], hash.player) ||
        !read_hash((*values)[2], hash.progress) || !read_hash((*values)[3], hash.movers)) {
      return lines.error("expected tick " + std::to_string(tick) + " of " + std::to_string(parsed.ticks) +
                         " with three hashes of 8 digits, but found " + io::quote(line));
    }
  }
  if (const std::string_view line = lines.next(); line != end_heading) {
    return lines.error("expected [end] after tick " + std::to_string(parsed.ticks) + ", but found " + io::quote(line));
  }
  if (const std::string_view line = lines.next(); !line.empty()) return lines.error(io::quote(line) + " follows [end]");
  return std::nullopt;
}

Result<Recording> read_recording(std::string_view contents) {
  const auto text = io::to_utf8(std::string(contents));
  if (!text) return text.error();
  LineReader lines(*text);
  if (auto error = read_signature(lines)) return *error;
  // Report a truncated file as such, and not as a syntax error in its last line.
  if (text->rfind(end_heading) == std::string::npos) return io::bad_format("is cut short: its last line must be [end]");
  ParsedRecording parsed;
  for (const auto read : {read_header, read_input_rows, read_hash_rows}) {
    if (auto error = read(lines, parsed)) return *error;
  }
  return std::move(parsed.recording);
}

}  // namespace
}  // namespace recording

Result<Recording> parse_recording(std::string_view contents, const std::filesystem::path& file) {
  auto recording = recording::read_recording(contents);
  if (!recording) return io::in_file(file, recording.error());
  recording->file = file;
  return recording;
}

}  // namespace surefoot
