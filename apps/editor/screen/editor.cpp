#include "editor/screen/editor.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/character_scale.hpp"
#include "editor/model/level_files.hpp"
#include "editor/panels/theme.hpp"
#include "editor/screen/camera_store.hpp"
#include "editor/screen/dialog_view.hpp"
#include "editor/screen/input_tracker.hpp"
#include "editor/screen/play_in_editor.hpp"
#include "editor/screen/session.hpp"
#include "editor/screen/view_bar.hpp"
#include "editor/screen/viewport.hpp"
#include "surefoot/model.hpp"
#include "viewer/gameplay/interrupt.hpp"
#include "viewer/window/imgui_backend.hpp"

namespace surefoot::editor {
namespace {

bool is_enter(SDL_Keycode key) { return key == SDLK_RETURN || key == SDLK_KP_ENTER; }

/// These actions work even while a text field has the keyboard.
bool interrupts_typing(EditorAction action) {
  return action == EditorAction::save || action == EditorAction::save_as || action == EditorAction::quit;
}

bool repeats_while_held(EditorAction action) { return action == EditorAction::undo || action == EditorAction::redo; }

class EditorScreen final : public viewer::Layer {
 public:
  explicit EditorScreen(viewer::AppContext host)
      : host_(host),
        files_([this](const std::string& text, bool is_failure) { host_.session.notify(text, is_failure); },
               [this](std::unique_ptr<DocumentFile> document_file) { edit(std::move(document_file)); }) {
    host_.session.set_layer_key({"Tab", "Edit"});
  }

  /// Starts editing, in place of any level that is open.
  void edit(std::unique_ptr<DocumentFile> document_file) {
    remember_camera();
    session_.reset();
    files_.set_file(std::move(document_file));
    checker_ ? checker_->reset() : static_cast<void>(checker_.emplace());
    if (!imgui_) imgui_.emplace();
    if (!viewport_) viewport_.emplace();
    imgui_->make_current();
    session_ = std::make_unique<EditorSession>(
        files_.document_file()->document(), *checker_,
        [this](const std::optional<Error>& error) {
          if (error) host_.session.notify(error->message, true);
        },
        [this](const std::string& text) { host_.session.notify(text); });
    needs_first_view_ = true;
    place_to_look_at_.reset();
    stop_playing(true);
  }

  void update(double seconds) override {
    frame_seconds_ = unspent_seconds_ = seconds;
    idle_seconds_ = input_.is_busy() || !is_showing() ? 0 : idle_seconds_ + seconds;
    // When idle, wait for events and leave the processor to the checker.
    if (idle_seconds_ > 1 && session_->context().scene.is_up_to_date()) SDL(WaitEventTimeout)(nullptr, 100);
    files_.update(seconds);
    publish_unsaved_flag();
    sync_input_focus();
  }

  bool handle_event(const SDL_Event& event) override {
    idle_seconds_ = 0;
    if (event.type == SDL_QUIT) return false;
    if (!is_showing()) return handle_game_event(event);
    if (event.type == SDL_DROPFILE) drop(event.drop.file);
    handle_editor_event(event);
    sync_input_focus();
    return true;
  }

  [[nodiscard]] bool is_showing() const override { return session_ && (is_editing_ || files_.dialog() != nullptr); }

  void draw() override {
    if (host_.display.is_minimized()) return;
    imgui_->make_current();
    update_tools();
    session_->update(frame_seconds_);
    if (const std::string notice = session_->context().document.take_notice(); !notice.empty())
      host_.session.notify(notice);
    // Clamp the time, or Dear ImGui would take a slow frame for a long key press.
    build_ui(std::min(frame_seconds_, 0.1));
    draw_viewport(*viewport_, session_->render_scene(), layout_.view, host_);
    imgui_->end_frame();
    run_pending_actions();
  }

  [[nodiscard]] std::string title() const override {
    const DocumentFile& document_file = *files_.document_file();
    const Dialog* dialog = files_.dialog();
    return document_file.file().filename().string() +
           (document_file.has_unsaved_changes() ? ", unsaved" : ", editing") +
           (dialog != nullptr ? ": " + dialog->title : "");
  }

  bool allows_quitting() override {
    if (!session_ || may_quit_) return true;
    finish_typing();
    if (!files_.document_file()->has_unsaved_changes()) return may_quit_ = true;
    host_.display.restore();
    files_.confirm_leaving([this] {
      may_quit_ = true;
      host_.session.act(viewer::Action::quit);
    });
    sync_input_focus();
    return false;
  }

  void end() override {
    if (!session_) return;
    remember_camera();
    // Destroying the asset browser's textures needs the display, so it outlives the session.
    last_asset_browser_ = session_->take_asset_browser();
    session_.reset();
    files_.close(!may_quit_);
    publish_unsaved_flag();
    // Wait for the checker's thread only after the work is safe on disk.
    checker_.reset();
  }

 private:
  void remember_camera() {
    if (session_ && !needs_first_view_)
      store_camera(files_.document_file()->file(), session_->context().tools.camera_pose());
  }

  /// Call it once the viewport has its size.
  void choose_first_view() {
    ToolController& tools = session_->context().tools;
    const auto pose = load_camera(files_.document_file()->file());
    pose ? tools.set_camera_pose(*pose) : tools.look_over_level();
  }

  void publish_unsaved_flag() {
    unsaved_.set(files_.document_file() != nullptr && files_.document_file()->has_unsaved_changes());
  }

  /// Hands input focus between the game and the editor, and releases held keys so that neither finds them stuck.
  void sync_input_focus() {
    if (std::exchange(has_input_focus_, is_showing()) == is_showing()) return;
    imgui_->release_inputs();
    input_.release_all();
    if (has_input_focus_) {
      SDL(SetRelativeMouseMode)(SDL_FALSE);
      SDL(StartTextInput)();
      run_hidden_frames();
    } else {
      SDL(StopTextInput)();
    }
  }

  bool handle_game_event(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION && imgui_) {
      input_.handle_event(event, host_.display.density(), false);
      imgui_->handle_event(event, host_.display.density());
    }
    const auto action =
        event.type == SDL_KEYDOWN && event.key.repeat == 0 ? action_for_key(event.key.keysym) : std::nullopt;
    if (action != EditorAction::play && action != EditorAction::play_here) return false;
    const viewer::PlayableLevel* played = host_.session.level();
    if (session_ &&
        (played == nullptr || is_same_file(played->level().file, files_.document_file()->document().level().file))) {
      stop_playing(action == EditorAction::play_here);
    } else if (played != nullptr) {
      files_.open(std::filesystem::path(played->level().file), player_height(played->level()));
    } else if (host_.session.game_title().empty()) {
      files_.open(file_to_edit(std::nullopt).value(), player_height({}));
    } else {
      host_.session.notify(host_.session.game_title() + " is not a level, so it cannot be edited");
    }
    sync_input_focus();
    return true;
  }

  void stop_playing(bool goes_to_player) {
    const viewer::PlayableLevel* played = host_.session.level();
    if (played != nullptr && goes_to_player) place_to_look_at_ = played->game().player().position;
    host_.session.end_game();
    is_editing_ = true;
  }

  void drop(const std::filesystem::path& file) {
    if (files_.dialog() != nullptr) return;
    finish_typing();
    is_model_file(file) ? session_->add_model_file(file) : files_.open(file, player_height({}));
  }

  void perform(EditorAction action, bool is_at_pointer) {
    switch (action) {
      case EditorAction::new_level:
        return files_.ask_for_new();
      case EditorAction::open:
        return files_.ask_to_open();
      case EditorAction::reload:
        return files_.reload();
      case EditorAction::save:
        return files_.save();
      case EditorAction::save_as:
        return files_.ask_to_save_as();
      case EditorAction::quit:
        return host_.session.act(viewer::Action::quit);
      case EditorAction::quality:
        return host_.session.act(viewer::Action::quality);
      case EditorAction::full_screen:
        return host_.session.act(viewer::Action::full_screen);
      case EditorAction::screenshot:
        return host_.session.act(viewer::Action::screenshot);
      case EditorAction::panels:
        panel_sizes_.shows_panels = !panel_sizes_.shows_panels;
        return;
      case EditorAction::keys:
        shows_keys_ = true;
        return;
      case EditorAction::play:
      case EditorAction::play_here:
      case EditorAction::watch:
        is_editing_ = !play_in_editor(host_.session, *session_, action, is_at_pointer);
        return;
      default:
        return session_->perform(action, is_at_pointer);
    }
  }

  /// Dear ImGui sees one input state per frame. Each press gets hidden frames of its own, so that presses in one slow
  /// frame are neither lost nor merged.
  void handle_editor_event(const SDL_Event& event) {
    const float density = host_.display.density();
    imgui_->make_current();
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const bool is_press = is_key || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
                          event.type == SDL_MOUSEWHEEL || event.type == SDL_TEXTINPUT;
    if (!is_press) {
      has_moved_ = has_moved_ || event.type == SDL_MOUSEMOTION;
      input_.handle_event(event, density, false);
      imgui_->handle_event(event, density);
      return;
    }
    if (std::exchange(has_moved_, false)) run_hidden_frames();
    update_tools();
    const bool is_typing = ImGui::GetIO().WantTextInput;
    const bool was_free = is_pointer_free();
    input_.handle_event(event, density, !is_typing && !is_popup_open() && !is_for_drag(event));
    if (event.type == SDL_KEYDOWN) is_last_key_flying_ = input_.is_flying_with(event.key.keysym.scancode);
    // Outside a text field, Dear ImGui would use Tab to focus one.
    if (event.type != SDL_KEYDOWN || is_typing || event.key.keysym.sym != SDLK_TAB)
      imgui_->handle_event(event, density);
    // If the click ends a text edit, commit that to the old selection before the tools see the click.
    run_hidden_frames();
    session_->handle_input(input_.take_state(layout_.view, was_free), 0);
    if (event.type == SDL_TEXTINPUT && !is_typing && !is_last_key_flying_)
      session_->context().tools.type(event.text.text[0]);
    if (event.type == SDL_KEYDOWN) handle_key(event.key, is_typing);
    run_pending_actions();
  }

  /// On a French keyboard Z is a fly key, and also chooses a drag's axis. It must do only one of the two.
  [[nodiscard]] bool is_for_drag(const SDL_Event& event) const {
    if (event.type != SDL_KEYDOWN) return false;
    const SDL_Keycode code = event.key.keysym.sym;
    return code >= SDLK_a && code <= SDLK_z && session_->context().tools.takes_key(static_cast<char>(code));
  }

  void handle_key(const SDL_KeyboardEvent& key, bool is_typing) {
    const SDL_Keycode code = key.keysym.sym;
    const std::optional<EditorAction> bound = is_last_key_flying_ ? std::nullopt : action_for_key(key.keysym);
    if (key.repeat != 0 && (bound ? !repeats_while_held(*bound) : is_popup_open())) return;
    if (bound == EditorAction::quit || bound == EditorAction::screenshot) return perform(*bound, true);
    if (files_.dialog() != nullptr) {
      handle_dialog_key(key.keysym, is_typing);
    } else if (is_typing) {
      if (bound && interrupts_typing(*bound)) pending_.action = bound;
      if (code == SDLK_ESCAPE) close_popups();
    } else if (is_popup_open()) {
      if (code == SDLK_ESCAPE || bound == EditorAction::keys) close_popups();
    } else if (session_->is_dragging()) {
      handle_drag_key(code);
    } else if (ImGui::IsAnyMouseDown() && ImGui::IsAnyItemActive()) {
      return;  // A number is being dragged in a panel.
    } else if (bound) {
      perform(*bound, true);
    } else {
      session_->handle_tool_key(key);
    }
    run_hidden_frames();
  }

  void handle_dialog_key(const SDL_Keysym& key, bool is_typing) {
    const bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z && !is_typing && (key.mod & KMOD_CTRL) == 0;
    if (is_enter(key.sym)) pending_.answer = Dialog::enter;
    if (key.sym == SDLK_ESCAPE || is_letter) pending_.answer = static_cast<char>(key.sym);
  }

  void handle_drag_key(SDL_Keycode code) {
    ToolController& tools = session_->context().tools;
    if (code == SDLK_ESCAPE) tools.cancel();
    if (code == SDLK_BACKSPACE) tools.type('\b');
    if (is_enter(code)) tools.type('\n');
  }

  /// Whether a menu, a drop-down list or a dialog is open.
  [[nodiscard]] static bool is_popup_open() { return ImGui::GetCurrentContext()->OpenPopupStack.Size > 0; }
  [[nodiscard]] static bool is_pointer_free() { return !ImGui::GetIO().WantCaptureMouse && !is_popup_open(); }

  void close_popups() {
    shows_keys_ = false;
    if (is_popup_open()) ImGui::ClosePopupToLevel(0, true);
  }

  void update_tools() {
    session_->handle_input(input_.take_state(layout_.view, is_pointer_free()), std::exchange(unspent_seconds_, 0));
  }

  /// Commits the text field that is being edited.
  void finish_typing() {
    if (!is_showing()) return;
    imgui_->make_current();
    ImGui::ClearActiveID();
    run_hidden_frames();
  }

  void run_pending_actions() {
    if (!pending_.action && !pending_.answer && !pending_.replay_input) return;
    finish_typing();
    PendingActions pending = std::exchange(pending_, {});
    if (pending.answer) files_.answer(*pending.answer);
    if (pending.action) perform(*pending.action, false);
    if (pending.replay_input)
      is_editing_ = !replay_in_editor(host_.session, *session_, std::move(*pending.replay_input));
    run_hidden_frames();
  }

  /// A popup or a text field takes one frame to open, and another before Dear ImGui reports that it captures input.
  void run_hidden_frames() {
    for (int count = 0; count < 3; ++count) {
      build_ui(0);
      ImGui::EndFrame();
    }
  }

  /// Begins a Dear ImGui frame and builds the whole UI.
  void build_ui(double seconds) {
    const viewer::Size size = host_.display.size();
    const float scale = std::max(host_.display.density(), std::floor(static_cast<float>(size.height) / 270) / 4);
    const float font_size = std::round(16 * scale);
    imgui_->make_current();
    ImGui::GetStyle() = editor_style(font_size);
    imgui_->begin_plain_frame(size, seconds, font_size);

    layout_ = lay_out(panel_sizes_);
    session_->set_view(layout_.view);
    ToolController& tools = session_->context().tools;
    if (std::exchange(needs_first_view_, false)) choose_first_view();
    if (const auto place = std::exchange(place_to_look_at_, std::nullopt)) tools.look_at(*place);
    const bool is_high_quality = host_.session.quality() == viewer::Quality::high;
    session_->draw_menus(
        [&](EditorAction action) {
          return action == EditorAction::panels ? panel_sizes_.shows_panels
                                                : action == EditorAction::quality && is_high_quality;
        },
        pending_);
    if (panel_sizes_.shows_panels) session_->draw_panels(layout_, pending_);
    draw_view_bar(session_->context(), layout_.view, pending_);
    draw_status(layout_.status, tools.hint(), files_);
    draw_labels(tools.labels(), layout_.view);
    draw_notices(host_.session.notices(), layout_.view);
    shows_keys_ = draw_keys(shows_keys_ && files_.dialog() == nullptr);
    if (const auto key = dialog_view_.draw(files_.dialog())) pending_.answer = key;
  }

  viewer::AppContext host_;
  std::optional<viewer::ImGuiBackend> imgui_;
  std::optional<viewer::render::RenderTarget> viewport_;
  /// Outlives each level, so that opening another does not wait for the checker's thread.
  std::optional<BackgroundChecker> checker_;
  viewer::UnsavedWork unsaved_;
  FileController files_;
  std::unique_ptr<EditorSession> session_;
  std::unique_ptr<Panel> last_asset_browser_;

  InputTracker input_;
  PanelSizes panel_sizes_;
  ScreenLayout layout_;
  DialogView dialog_view_;
  PendingActions pending_;

  bool is_editing_ = false;
  bool has_input_focus_ = false;
  bool shows_keys_ = false;
  bool may_quit_ = false;
  bool needs_first_view_ = false;
  /// Whether the key that went down last flies the camera. If so, it is no shortcut and types nothing into a drag.
  bool is_last_key_flying_ = false;
  /// Whether the pointer has moved since the last press.
  bool has_moved_ = false;
  std::optional<Vec3> place_to_look_at_;
  double frame_seconds_ = 0;
  double idle_seconds_ = 0;
  /// The part of the frame's time that the tools have not been given yet.
  double unspent_seconds_ = 0;
};

}  // namespace

void attach(viewer::AppWindow& window) { window.set_layer(std::make_unique<EditorScreen>(window.context())); }

Result<Launcher> open_level(const std::optional<std::string>& name, std::optional<double> height,
                            viewer::GameList games) {
  const auto file = file_to_edit(name, games);
  if (!file) return file.error();
  if (std::error_code ignored; height && std::filesystem::exists(level_file_for(*file), ignored)) {
    return Error{level_file_for(*file).string() +
                 ": has its hero already, and --height is for a new level; change it in the editor's inspector"};
  }
  auto opened = DocumentFile::open(*file, height.value_or(player_height({})));
  if (!opened) return opened.error();
  return Launcher(
      [shared = std::make_shared<std::unique_ptr<DocumentFile>>(std::move(*opened))](viewer::AppWindow& window) {
        auto screen = std::make_unique<EditorScreen>(window.context());
        EditorScreen& attached = *screen;
        window.set_layer(std::move(screen));
        attached.edit(std::move(*shared));
      });
}

}  // namespace surefoot::editor
