#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/keeper.hpp"

namespace surefoot::editor {

/// Something that the designer must answer before going on.
struct Question {
  enum class Form : std::uint8_t { plain, file, file_and_height };

  struct Answer {
    std::string words;
    /// The key that gives it: a lower-case letter, `enter` or `escape`.
    char key = 0;
    /// Gets the question as it was filled in.
    std::function<void(const Question&)> act;
  };
  static constexpr char enter = '\r';
  static constexpr char escape = '\x1b';

  std::string title;
  std::string words;
  std::vector<Answer> answers;

  Form form = Form::plain;
  std::filesystem::path folder;
  std::string name;
  double height = 0;
  /// Why the last answer did not do.
  std::string complaint;
};

/// Opens, saves and leaves levels, and asks first wherever work could be lost. It draws nothing.
class Filing {
 public:
  using Tell = std::function<void(const std::string& words, bool is_failure)>;
  using Then = std::function<void()>;

  /// `take` is given each level that has been opened, and is to pass it on to `keep`.
  Filing(Tell tell, std::function<void(Keeper)> take);

  void keep(Keeper keeper);
  /// Leaves any work that has not been saved or given up in its recovery file.
  void close(bool is_unasked);
  void tend(double seconds);

  /// `height` is for a level that is new.
  void open(const std::filesystem::path& file, double height);
  void read_again();
  void ask_to_open();
  void ask_for_new();
  /// Each calls `then` only once the work is saved, or for `leave` given up.
  void save(const Then& then = {});
  void ask_to_save_as(const Then& then = {});
  void leave(const Then& then);

  /// Null if nothing is asked.
  [[nodiscard]] Question* question() { return question_ ? &*question_ : nullptr; }
  [[nodiscard]] const Question* question() const { return question_ ? &*question_ : nullptr; }
  /// Does nothing if no answer has that key.
  void answer(char key);

  /// Null until a level is open.
  [[nodiscard]] Keeper* keeper() { return keeper_ ? &*keeper_ : nullptr; }
  [[nodiscard]] const Keeper* keeper() const { return keeper_ ? &*keeper_ : nullptr; }
  /// Why the last save failed. It is empty if it did not.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  [[nodiscard]] std::string name() const;
  void offer_recovery();
  void ask_for_file(const std::string& title, const std::string& verb, std::function<void(const Question&)> act);
  void ask_again(Question question, const std::string& complaint);
  void save_as(const Question& asked, const Then& then);
  void write(const std::optional<std::filesystem::path>& file, const Then& then);

  Tell tell_;
  std::function<void(Keeper)> take_;
  std::optional<Keeper> keeper_;
  std::optional<Question> question_;
  std::string failure_;
};

/// The height of the character that the player starts as.
[[nodiscard]] double hero_height(const Level& level);
[[nodiscard]] bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);
/// The file that a typed name stands for: its own, a bundled game's, or a level's that is yet to be made. With no name,
/// one that is free in the working folder.
[[nodiscard]] Result<std::filesystem::path> file_to_edit(const std::optional<std::string>& name);

}  // namespace surefoot::editor
