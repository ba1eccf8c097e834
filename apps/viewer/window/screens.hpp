#pragma once

#include "viewer/window/canvas.hpp"
#include "viewer/window/session.hpp"

// The HUD and the menus. Functions that take a mutable session also pass it the mouse's actions.

namespace surefoot::viewer {

void draw_hud(const Canvas& canvas, Session& session, bool for_gamepad);
void draw_menu(const Canvas& canvas, Session& session, bool for_gamepad);
void draw_help(const Canvas& canvas, Session& session);
/// Messages, on any screen.
void draw_notices(const Canvas& canvas, const Session& session);

}  // namespace surefoot::viewer
