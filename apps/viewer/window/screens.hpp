#pragma once

#include "viewer/window/paint.hpp"
#include "viewer/window/session.hpp"

// What is drawn over the picture. Those that take a session that is not const also give it what the mouse does.

namespace surefoot::viewer {

void draw_hud(const Painter& painter, Session& session, bool for_gamepad);
void draw_menu(const Painter& painter, Session& session, bool for_gamepad);
void draw_help(const Painter& painter, Session& session);
/// Messages, on any screen.
void draw_notices(const Painter& painter, const Session& session);

}  // namespace surefoot::viewer
