#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace surefoot::models {

/// Goes through an OBJ file statement by statement and word by word, passing over comments and blank lines and joining
/// lines that end in a backslash.
class ObjText {
 public:
  explicit ObjText(std::string_view text) : unread_(text) {}

  /// Moves to the next statement, or returns false at the end.
  [[nodiscard]] bool next_statement();

  /// The statement's first word, in lower case.
  [[nodiscard]] std::string_view keyword() const { return keyword_; }

  /// Takes a word. It is empty at the end of the statement or at a comment.
  [[nodiscard]] std::string_view next_word();

  /// Takes all the words that are left, with the spaces between them.
  [[nodiscard]] std::string_view rest();

  /// Such as "line 12".
  [[nodiscard]] std::string place() const { return "line " + std::to_string(statement_line_); }

  [[noreturn]] void refuse(const std::string& cause) const;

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

}  // namespace surefoot::models
