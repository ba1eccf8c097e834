#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "io/errors.hpp"

namespace surefoot::import {

/// Goes through an OBJ file statement by statement and word by word, skipping comments and blank lines and joining
/// lines that end in a backslash.
class ObjTokenizer {
 public:
  explicit ObjTokenizer(std::string_view text) : unread_(text) {}

  /// Moves to the next statement, or returns false at the end.
  [[nodiscard]] bool next_statement();

  /// The statement's first word, in lower case.
  [[nodiscard]] std::string_view keyword() const { return keyword_; }

  /// Takes a word. It is empty at the end of the statement or at a comment.
  [[nodiscard]] std::string_view next_word();

  /// Takes a word of a name. There a # before a number starts no comment: 3ds Max writes "Material #1".
  [[nodiscard]] std::string_view next_word_of_name();

  /// The words that are left, with the spaces between them, as one name. They are not taken.
  [[nodiscard]] std::string_view name() const;

  /// Such as "line 12".
  [[nodiscard]] std::string location() const { return "line " + std::to_string(statement_line_); }

  [[noreturn]] void fail(const Error& cause) const;
  [[noreturn]] void fail(const std::string& cause) const { fail(io::bad_format(cause)); }
  /// Quotes a word and says what is wrong with it. If its bytes are not UTF-8, that is given as the cause.
  [[noreturn]] void fail_at_word(std::string_view word, const std::string& fault) const;

 private:
  std::string_view next_line();
  void join_continued_lines();

  std::string_view unread_;
  std::string_view statement_;
  std::string keyword_;
  std::string joined_;
  std::size_t lines_read_ = 0;
  std::size_t statement_line_ = 0;
};

}  // namespace surefoot::import
