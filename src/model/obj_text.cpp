#include "model/obj_text.hpp"

#include "io/text.hpp"
#include "model/refusal.hpp"

namespace surefoot::models {
namespace {

// Text that went through a word processor or a web page has no-break spaces, and joined files have byte-order marks.
std::size_t space_length(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte <= ' ') return 1;
  if (byte < 0x80) return 0;
  if (text.starts_with("\xc2\xa0")) return 2;
  return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
}

// A comment may well end in a Windows folder name.
bool is_continued(std::string_view line) { return line.ends_with('\\') && line.find('#') == std::string_view::npos; }

}  // namespace

bool ObjText::next_statement() {
  while (!unread_.empty()) {
    statement_ = next_line();
    statement_line_ = lines_read_;
    if (is_continued(statement_)) join_continued_lines();
    keyword_ = io::lower_case(next_word());
    if (!keyword_.empty()) return true;
  }
  return false;
}

std::string_view ObjText::next_word() {
  while (!statement_.empty() && space_length(statement_) != 0) statement_.remove_prefix(space_length(statement_));
  if (statement_.starts_with('#')) statement_ = {};
  std::size_t length = 0;
  while (length < statement_.size() && space_length(statement_.substr(length)) == 0) ++length;
  const std::string_view word = statement_.substr(0, length);
  statement_.remove_prefix(length);
  return word;
}

std::string_view ObjText::rest() {
  std::string_view words = next_word();
  for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
    words = {words.data(), word.data() + word.size()};
  }
  return words;
}

void ObjText::refuse(const std::string& cause) const { throw Refusal(place(), cause); }

std::string_view ObjText::next_line() {
  std::size_t length = 0;
  while (length < unread_.size() && unread_[length] != '\n' && unread_[length] != '\r') ++length;
  const std::string_view line = unread_.substr(0, length);
  unread_.remove_prefix(length);
  if (unread_.starts_with('\r')) unread_.remove_prefix(1);
  if (unread_.starts_with('\n')) unread_.remove_prefix(1);
  ++lines_read_;
  return io::trim(line);
}

void ObjText::join_continued_lines() {
  joined_.clear();
  while (is_continued(statement_)) {
    joined_.append(statement_).back() = ' ';
    statement_ = next_line();
  }
  statement_ = joined_.append(statement_);
}

}  // namespace surefoot::models
