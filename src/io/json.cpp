#include "io/json.hpp"

#include <algorithm>
#include <iterator>
#include <new>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "io/encoding.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

using nlohmann::json;

// The parser gives a position only with its own errors. Reading through this gives one for ours too.
struct TrackingIterator {
  using iterator_category = std::input_iterator_tag;  // NOLINT(readability-identifier-naming): the standard's name.
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;    // NOLINT(readability-identifier-naming)
  using reference = const char&;  // NOLINT(readability-identifier-naming)

  const char& operator*() const { return **next; }
  TrackingIterator& operator++() { return ++*next, *this; }
  bool operator==(const TrackingIterator& other) const { return *next == *other.next; }

  const char** next;
};

// Drops the parser's error number and position, and its echo of the input, which may be of any length.
std::string cause_of(const json::exception& error) {
  constexpr int number_overflow = 406;
  if (error.id == number_overflow) return "the number is too large";
  std::string_view message = error.what();
  message = message.substr(0, message.find("; last read:"));
  const std::size_t dash = message.find(" - ");
  return "not valid JSON: " + std::string(dash == std::string_view::npos ? message : message.substr(dash + 3));
}

// A SAX handler that checks the syntax and the limits without building the document.
class JsonValidator {
 public:
  JsonValidator(std::string_view text, const JsonOptions& options)
      : text_(text), options_(options), next_(text.data()) {}

  std::optional<Error> run() {
    const char* end = text_.data() + text_.size();
    json::sax_parse(TrackingIterator{&next_}, TrackingIterator{&end}, this);
    return error_;
  }

  bool null() { return count_value(); }
  bool boolean(bool /*value*/) { return count_value(); }
  bool number_integer(json::number_integer_t /*value*/) { return count_value(); }
  bool number_unsigned(json::number_unsigned_t /*value*/) { return count_value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return count_value(); }
  bool string(const std::string& /*value*/) { return count_value(); }
  bool binary(const json::binary_t& /*value*/) { return count_value(); }
  bool start_object(std::size_t /*size*/) { return enter(); }
  bool start_array(std::size_t /*size*/) { return enter(); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }

  bool key(const std::string& name) {
    if (!options_.refuse_duplicate_keys || open_keys_.back().insert(name).second) return true;
    return fail(bytes_read(), quote(name) + " is given twice");
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const json::exception& error) {
    if (position > text_.size()) return fail(position, "the JSON ends too early; the file may be cut off");
    return fail(position, cause_of(error));
  }

 private:
  [[nodiscard]] std::size_t bytes_read() const { return static_cast<std::size_t>(next_ - text_.data()); }

  bool count_value() {
    if (++values_ <= options_.max_values) return true;
    return fail(bytes_read(), "more values than the limit of " + std::to_string(options_.max_values),
                ErrorCode::over_limit);
  }

  bool enter() {
    open_keys_.emplace_back();
    if (open_keys_.size() <= options_.max_depth) return count_value();
    return fail(bytes_read(), "nested deeper than the limit of " + std::to_string(options_.max_depth),
                ErrorCode::over_limit);
  }

  bool leave() {
    open_keys_.pop_back();
    return true;
  }

  bool fail(std::size_t end, const std::string& cause, ErrorCode code = ErrorCode::bad_format) {
    error_ = Error{line_and_column_after(text_.substr(0, std::max<std::size_t>(end, 1) - 1)) + ": " + cause, code};
    return false;
  }

  std::string_view text_;
  JsonOptions options_;
  const char* next_;
  std::vector<std::set<std::string>> open_keys_;
  std::size_t values_ = 0;
  std::optional<Error> error_;
};

}  // namespace

Result<json> parse_json(std::string_view text, const JsonOptions& options) {
  if (trim(text).empty()) return bad_format("line 1, column 1: the file is empty");
  // The parser would take a zero byte for the end, and pass over whatever follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return bad_format(line_and_column_after(text.substr(0, zero)) + ": not valid JSON: a zero byte");
  }
  try {
    if (std::optional<Error> error = JsonValidator(text, options).run()) return *error;
    return json::parse(text, nullptr, /*allow_exceptions=*/false);
  } catch (const std::bad_alloc&) {
    return over_limit("there is not enough memory to read the JSON");
  }
}

}  // namespace surefoot::io
