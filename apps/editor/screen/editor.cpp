#include "editor/screen/editor.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/panels/theme.hpp"
#include "editor/screen/hands.hpp"
#include "editor/screen/prompts.hpp"
#include "editor/screen/studio.hpp"
#include "editor/screen/trial.hpp"
#include "editor/screen/viewport.hpp"
#include "surefoot/model.hpp"
#include "viewer/modes/interrupt.hpp"
#include "viewer/window/imgui_backend.hpp"

namespace surefoot::editor {
namespace {

bool is_enter(SDL_Keycode key) { return key == SDLK_RETURN || key == SDLK_KP_ENTER; }

/// These are meant for the level even while a field has the keys.
bool interrupts_typing(Act act) { return act == Act::save || act == Act::save_as || act == Act::quit; }

bool repeats_while_held(Act act) { return act == Act::undo || act == Act::redo; }

class EditorScreen final : public Editor {
 public:
  explicit EditorScreen(viewer::AppContext host)
      : host_(host),
        filing_([this](const std::string& words, bool is_failure) { host_.session.notify(words, is_failure); },
                [this](Keeper keeper) { edit(std::move(keeper)); }) {
    host_.session.name_guest({"Tab", "Edit"});
  }

  void edit(Keeper keeper) override {
    studio_.reset();
    filing_.keep(std::move(keeper));
    problems_ ? problems_->start_over() : static_cast<void>(problems_.emplace());
    if (!imgui_) imgui_.emplace();
    if (!viewport_) viewport_.emplace();
    imgui_->make_current();
    studio_ =
        std::make_unique<Studio>(filing_.keeper()->document(), *problems_, [this](const std::optional<Error>& error) {
          if (error) host_.session.notify(error->message, true);
        });
    place_to_look_at_.reset();
    stop_playing(true);
  }

  void tend(double seconds) override {
    frame_seconds_ = unspent_seconds_ = seconds;
    seconds_at_rest_ = hands_.is_busy() || !is_showing() ? 0 : seconds_at_rest_ + seconds;
    // Frames that nobody works in leave the processor to the checker.
    if (seconds_at_rest_ > 1 && studio_->desk().scene.is_settled()) SDL(WaitEventTimeout)(nullptr, 100);
    filing_.tend(seconds);
    note_unsaved_work();
    follow_showing();
  }

  bool take(const SDL_Event& event) override {
    seconds_at_rest_ = 0;
    if (event.type == SDL_QUIT) return false;
    if (!is_showing()) return take_in_game(event);
    if (event.type == SDL_DROPFILE) drop(event.drop.file);
    take_in_editor(event);
    follow_showing();
    return true;
  }

  [[nodiscard]] bool is_showing() const override { return studio_ && (is_editing_ || filing_.question() != nullptr); }

  void draw() override {
    if (host_.display.is_minimized()) return;
    imgui_->make_current();
    move_hand();
    studio_->tend(frame_seconds_);
    // A slow frame must not count as a key that was held for long.
    pass(std::min(frame_seconds_, 0.1));
    viewport_->draw(studio_->picture(), layout_.view, host_);
    imgui_->end_frame();
    grant_wishes();
  }

  [[nodiscard]] std::string title() const override {
    const Keeper& keeper = *filing_.keeper();
    const Question* question = filing_.question();
    return keeper.file().filename().string() + (keeper.has_unsaved_work() ? ", unsaved" : ", editing") +
           (question != nullptr ? ": " + question->title : "");
  }

  bool allows_quitting() override {
    if (!studio_ || may_quit_) return true;
    finish_typing();
    if (!filing_.keeper()->has_unsaved_work()) return may_quit_ = true;
    host_.display.restore();
    filing_.leave([this] {
      may_quit_ = true;
      host_.session.act(viewer::Action::quit);
    });
    follow_showing();
    return false;
  }

  void end() override {
    if (!studio_) return;
    // The shelf cannot go yet, as it needs the display for that.
    last_shelf_ = studio_->take_shelf();
    studio_.reset();
    filing_.close(!may_quit_);
    note_unsaved_work();
    // Only with the work safe is the checker waited for.
    problems_.reset();
  }

 private:
  void note_unsaved_work() { unsaved_.set(filing_.keeper() != nullptr && filing_.keeper()->has_unsaved_work()); }

  /// Only the game or the editor has the devices, and the other must not find keys held when it comes back.
  void follow_showing() {
    if (std::exchange(has_devices_, is_showing()) == has_devices_) return;
    imgui_->let_go();
    hands_.let_go();
    if (has_devices_) {
      SDL(SetRelativeMouseMode)(SDL_FALSE);
      SDL(StartTextInput)();
      settle();
    } else {
      SDL(StopTextInput)();
    }
  }

  bool take_in_game(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION && imgui_) {
      hands_.take(event, host_.display.density(), false);
      imgui_->take(event, host_.display.density());
    }
    const auto act = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? act_of(event.key.keysym) : std::nullopt;
    if (act != Act::play && act != Act::play_here) return false;
    const viewer::LevelMode* played = host_.session.level();
    if (studio_ &&
        (played == nullptr || is_same_file(played->level().file, filing_.keeper()->document().level().file))) {
      stop_playing(act == Act::play_here);
    } else if (played != nullptr) {
      filing_.open(std::filesystem::path(played->level().file), hero_height(played->level()));
    } else if (host_.session.game_title().empty()) {
      filing_.open(file_to_edit(std::nullopt).value(), hero_height({}));
    } else {
      host_.session.notify(host_.session.game_title() + " is not a level, so it cannot be edited");
    }
    follow_showing();
    return true;
  }

  void stop_playing(bool goes_to_player) {
    const viewer::LevelMode* played = host_.session.level();
    if (played != nullptr && goes_to_player) place_to_look_at_ = played->game().player().position;
    host_.session.end_game();
    is_editing_ = true;
  }

  [[nodiscard]] Trial trial() const { return {host_.session, *studio_}; }

  void drop(const std::filesystem::path& file) {
    if (filing_.question() != nullptr) return;
    finish_typing();
    is_model_file(file) ? studio_->add_model_file(file) : filing_.open(file, hero_height({}));
  }

  void act(Act act, bool is_at_pointer) {
    switch (act) {
      case Act::new_level:
        return filing_.ask_for_new();
      case Act::open:
        return filing_.ask_to_open();
      case Act::reload:
        return filing_.read_again();
      case Act::save:
        return filing_.save();
      case Act::save_as:
        return filing_.ask_to_save_as();
      case Act::quit:
        return host_.session.act(viewer::Action::quit);
      case Act::quality:
        return host_.session.act(viewer::Action::quality);
      case Act::full_screen:
        return host_.session.act(viewer::Action::full_screen);
      case Act::picture:
        return host_.session.act(viewer::Action::screenshot);
      case Act::panels:
        room_.shows_panels = !room_.shows_panels;
        return;
      case Act::keys:
        shows_keys_ = true;
        return;
      case Act::play:
        is_editing_ = !trial().play();
        return;
      case Act::play_here:
        is_editing_ = !trial().play_here(is_at_pointer);
        return;
      case Act::watch:
        is_editing_ = !trial().watch_planner();
        return;
      default:
        return studio_->act(act, is_at_pointer);
    }
  }

  /// Dear ImGui sees one state of the devices in each of its frames. So that no press is lost or taken for another in a
  /// slow frame, each is given frames of its own, which are not drawn.
  void take_in_editor(const SDL_Event& event) {
    const float density = host_.display.density();
    imgui_->make_current();
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const bool is_press = is_key || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
                          event.type == SDL_MOUSEWHEEL || event.type == SDL_TEXTINPUT;
    if (!is_press) {
      has_moved_ = has_moved_ || event.type == SDL_MOUSEMOTION;
      hands_.take(event, density, false);
      imgui_->take(event, density);
      return;
    }
    if (std::exchange(has_moved_, false)) settle();
    move_hand();
    const bool is_typing = ImGui::GetIO().WantTextInput;
    const bool was_free = is_pointer_free();
    hands_.take(event, density, !is_typing && !is_covered());
    // Outside a field, Tab would take the keys to one.
    if (event.type != SDL_KEYDOWN || is_typing || event.key.keysym.sym != SDLK_TAB) imgui_->take(event, density);
    // A field that a click ends is applied to what was selected before that click.
    settle();
    studio_->take(hands_.take_hand(layout_.view, was_free), 0);
    if (event.type == SDL_TEXTINPUT && !is_typing) studio_->desk().workbench.type(event.text.text[0]);
    if (event.type == SDL_KEYDOWN) take_key(event.key, is_typing);
    grant_wishes();
  }

  void take_key(const SDL_KeyboardEvent& key, bool is_typing) {
    const SDL_Keycode code = key.keysym.sym;
    const std::optional<Act> bound = act_of(key.keysym);
    if (key.repeat != 0 && (bound ? !repeats_while_held(*bound) : is_covered())) return;
    if (bound == Act::quit || bound == Act::picture) return act(*bound, true);
    if (filing_.question() != nullptr) {
      take_key_in_question(key.keysym, is_typing);
    } else if (is_typing) {
      if (bound && interrupts_typing(*bound)) wishes_.act = bound;
      if (code == SDLK_ESCAPE) uncover();
    } else if (is_covered()) {
      if (code == SDLK_ESCAPE || bound == Act::keys) uncover();
    } else if (studio_->is_dragging()) {
      take_key_in_drag(code);
    } else if (ImGui::IsAnyMouseDown() && ImGui::IsAnyItemActive()) {
      return;  // A number is being dragged in a panel.
    } else if (bound) {
      act(*bound, true);
    } else {
      studio_->take_tool_key(key);
    }
    settle();
  }

  void take_key_in_question(const SDL_Keysym& key, bool is_typing) {
    const bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z && !is_typing && (key.mod & KMOD_CTRL) == 0;
    if (is_enter(key.sym)) wishes_.answer = Question::enter;
    if (key.sym == SDLK_ESCAPE || is_letter) wishes_.answer = static_cast<char>(key.sym);
  }

  void take_key_in_drag(SDL_Keycode code) {
    Workbench& workbench = studio_->desk().workbench;
    if (code == SDLK_ESCAPE) workbench.cancel();
    if (code == SDLK_BACKSPACE) workbench.type('\b');
    if (is_enter(code)) workbench.type('\n');
  }

  /// Whether a menu, a list or a question is open.
  [[nodiscard]] static bool is_covered() { return ImGui::GetCurrentContext()->OpenPopupStack.Size > 0; }
  [[nodiscard]] static bool is_pointer_free() { return !ImGui::GetIO().WantCaptureMouse && !is_covered(); }

  void uncover() {
    shows_keys_ = false;
    if (is_covered()) ImGui::ClosePopupToLevel(0, true);
  }

  void move_hand() {
    studio_->take(hands_.take_hand(layout_.view, is_pointer_free()), std::exchange(unspent_seconds_, 0));
  }

  /// Applies what has been typed in a field.
  void finish_typing() {
    if (!is_showing()) return;
    imgui_->make_current();
    ImGui::ClearActiveID();
    settle();
  }

  void grant_wishes() {
    if (!wishes_.act && !wishes_.answer && !wishes_.tape) return;
    finish_typing();
    Wishes wishes = std::exchange(wishes_, {});
    if (wishes.answer) filing_.answer(*wishes.answer);
    if (wishes.act) act(*wishes.act, false);
    if (wishes.tape) is_editing_ = !trial().watch(std::move(*wishes.tape));
    settle();
  }

  /// A popup or a field takes a pass to open, and another before it says that it has the devices.
  void settle() {
    for (int count = 0; count < 3; ++count) {
      pass(0);
      ImGui::EndFrame();
    }
  }

  /// Begins a frame of Dear ImGui and fills it.
  void pass(double seconds) {
    const viewer::Size size = host_.display.size();
    const float scale = std::max(host_.display.density(), std::floor(static_cast<float>(size.height) / 270) / 4);
    const float font_size = std::round(16 * scale);
    imgui_->make_current();
    ImGui::GetStyle() = editor_style(font_size);
    imgui_->begin_plain_frame(size, seconds, font_size);

    layout_ = lay_out(room_);
    studio_->set_view(layout_.view);
    Workbench& workbench = studio_->desk().workbench;
    if (const auto place = std::exchange(place_to_look_at_, std::nullopt)) workbench.look_at(*place);
    const bool is_fine = host_.session.quality() == viewer::Quality::high;
    studio_->draw_menus(
        [&](Act act) { return act == Act::panels ? room_.shows_panels : act == Act::quality && is_fine; }, wishes_);
    if (room_.shows_panels) studio_->draw_panels(layout_, wishes_);
    draw_status(layout_.status, workbench.hint(), filing_);
    draw_labels(workbench.labels(), layout_.view);
    draw_notices(host_.session.notices(), layout_.view);
    shows_keys_ = draw_keys(shows_keys_ && filing_.question() == nullptr);
    if (const auto key = prompt_.draw(filing_.question())) wishes_.answer = key;
  }

  viewer::AppContext host_;
  std::optional<viewer::ImGuiBackend> imgui_;
  std::optional<Viewport> viewport_;
  /// It outlives each level, so that opening another does not wait for the checker.
  std::optional<Problems> problems_;
  viewer::UnsavedWork unsaved_;
  Filing filing_;
  std::unique_ptr<Studio> studio_;
  std::unique_ptr<Panel> last_shelf_;

  Hands hands_;
  Room room_;
  Layout layout_;
  Prompt prompt_;
  Wishes wishes_;

  bool is_editing_ = false;
  bool has_devices_ = false;
  bool shows_keys_ = false;
  bool may_quit_ = false;
  /// Since the last pass.
  bool has_moved_ = false;
  std::optional<Vec3> place_to_look_at_;
  double frame_seconds_ = 0;
  double seconds_at_rest_ = 0;
  /// The part of the frame that the workbench has yet to be given.
  double unspent_seconds_ = 0;
};

}  // namespace

Editor& Editor::join(viewer::Window& window) {
  auto screen = std::make_unique<EditorScreen>(window.host());
  Editor& editor = *screen;
  window.invite(std::move(screen));
  return editor;
}

}  // namespace surefoot::editor
