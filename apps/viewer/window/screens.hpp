#pragma once

#include "viewer/window/canvas.hpp"
#include "viewer/window/session.hpp"

// What is drawn over the picture. Those that take a session that is not const also give it what the mouse does.

namespace surefoot::viewer {

void draw_hud(const Canvas& canvas, Session& session, bool for_gamepad);
void draw_menu(const Canvas& canvas, Session& session, bool for_gamepad);
void draw_help(const Canvas& canvas, Session& session);
/// Messages, on any screen.
void draw_notices(const Canvas& canvas, const Session& session);

}  // namespace surefoot::viewer
