#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document_file.hpp"
#include "viewer/gameplay/catalog.hpp"

namespace surefoot::editor {

/// A modal dialog, as plain data.
struct Dialog {
  enum class Fields : std::uint8_t { plain, file, file_and_height };

  struct Button {
    std::string text;
    /// Its shortcut: a lower-case letter, `enter` or `escape`.
    char key = 0;
    /// Receives the dialog with its fields filled in.
    std::function<void(const Dialog&)> on_click;
  };
  static constexpr char enter = '\r';
  static constexpr char escape = '\x1b';

  std::string title;
  std::string text;
  std::vector<Button> buttons;

  Fields fields = Fields::plain;
  std::filesystem::path folder;
  std::string name;
  double height = 0;
  /// Why the last attempt was rejected.
  std::string error_text;
};

/// The File menu's logic: opens, saves and closes levels, and asks first whenever work could be lost. It draws nothing.
class FileController {
 public:
  using Notify = std::function<void(const std::string& text, bool is_failure)>;
  using Continuation = std::function<void()>;

  /// `on_opened` receives each level that is opened, and must pass it to `set_file`.
  FileController(Notify notify, std::function<void(std::unique_ptr<DocumentFile>)> on_opened);

  void set_file(std::unique_ptr<DocumentFile> document_file);
  /// Leaves unsaved changes in the recovery file. With `is_unasked`, it tells the user so.
  void close(bool is_unasked);
  void update(double seconds);

  /// `height` is the character's height if the level is new.
  void open(const std::filesystem::path& file, double height);
  void reload();
  void ask_to_open();
  void ask_for_new();
  /// Each calls `then` only after the work is saved or, for `confirm_leaving`, discarded.
  void save(const Continuation& then = {});
  void ask_to_save_as(const Continuation& then = {});
  void confirm_leaving(const Continuation& then);

  /// Null if no dialog is open.
  [[nodiscard]] Dialog* dialog() { return dialog_ ? &*dialog_ : nullptr; }
  [[nodiscard]] const Dialog* dialog() const { return dialog_ ? &*dialog_ : nullptr; }
  /// Presses the dialog's button that has this key, if there is one.
  void answer(char key);

  /// Null until a level is open.
  [[nodiscard]] DocumentFile* document_file() const { return document_file_.get(); }
  /// Why the last save failed. Empty if it succeeded.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  [[nodiscard]] std::string name() const;
  void offer_recovery();
  void ask_for_file(const std::string& title, const std::string& verb, std::function<void(const Dialog&)> on_click);
  void ask_again(Dialog dialog, const std::string& error_text);
  void save_as(const Dialog& filled, const Continuation& then);
  void write(const std::optional<std::filesystem::path>& file, const Continuation& then);

  Notify notify_;
  std::function<void(std::unique_ptr<DocumentFile>)> on_opened_;
  std::unique_ptr<DocumentFile> document_file_;
  std::optional<Dialog> dialog_;
  std::string failure_;
};

[[nodiscard]] bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);
/// Resolves a name from the command line to an existing file, a bundled level, or a new level. Without a name, it picks
/// an unused one in the working folder.
[[nodiscard]] Result<std::filesystem::path> file_to_edit(const std::optional<std::string>& name,
                                                         viewer::GameList games = {});

}  // namespace surefoot::editor
