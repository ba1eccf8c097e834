#include "import/obj/tokenizer.hpp"

#include "import/parse_error.hpp"
#include "io/encoding.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

// Text that went through a word processor or a web page has no-break spaces, and joined files have byte-order marks.
std::size_t space_length(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte <= ' ') return 1;
  if (byte < 0x80) return 0;
  if (text.starts_with("\xc2\xa0")) return 2;
  return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
}

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && space_length(text) != 0) text.remove_prefix(space_length(text));
  std::size_t length = 0;
  while (length < text.size() && space_length(text.substr(length)) == 0) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

std::string_view take_word_of_name(std::string_view& text) {
  const std::string_view word = take_word(text);
  const bool is_comment = word.starts_with('#') && word.find_first_of("0123456789") == std::string_view::npos;
  return is_comment ? text = {} : word;
}

bool is_continued(std::string_view line) {
  // A comment may well end in a Windows folder name.
  if (!line.ends_with('\\') || line.find('#') != std::string_view::npos) return false;
  // In Shift JIS, GBK and Big5, the second byte of a name's last character may be that of a backslash.
  return line.size() == 1 || static_cast<unsigned char>(line[line.size() - 2]) < 0x80;
}

}  // namespace

bool ObjTokenizer::next_statement() {
  while (!unread_.empty()) {
    statement_ = next_line();
    statement_line_ = lines_read_;
    if (is_continued(statement_)) join_continued_lines();
    keyword_ = io::lower_case(next_word());
    if (!keyword_.empty()) return true;
  }
  return false;
}

std::string_view ObjTokenizer::next_word() {
  const std::string_view word = take_word(statement_);
  return word.starts_with('#') ? statement_ = {} : word;
}

std::string_view ObjTokenizer::next_word_of_name() { return take_word_of_name(statement_); }

std::string_view ObjTokenizer::name() const {
  std::string_view unread = statement_;
  // A name may be a color, as in "usemtl #ffffff".
  std::string_view words = take_word(unread);
  if (words == "#") return {};
  for (std::string_view word = take_word_of_name(unread); !word.empty(); word = take_word_of_name(unread)) {
    words = {words.data(), word.data() + word.size()};
  }
  return words;
}

void ObjTokenizer::fail(const Error& cause) const { throw ParseError(location(), cause); }

void ObjTokenizer::fail_at_word(std::string_view word, const std::string& fault) const {
  fail(io::quote(word) + (io::is_utf8(word) ? " " + fault : " is not valid UTF-8; save the file as UTF-8"));
}

std::string_view ObjTokenizer::next_line() {
  ++lines_read_;
  return io::trim(io::take_line(unread_));
}

void ObjTokenizer::join_continued_lines() {
  joined_.clear();
  while (is_continued(statement_)) {
    joined_.append(statement_).back() = ' ';
    statement_ = next_line();
  }
  statement_ = joined_.append(statement_);
}

}  // namespace surefoot::import
