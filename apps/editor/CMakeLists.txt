# The model, the form, the scene and the tools need no graphics package. The panels and the screen that holds them do.
add_subdirectory(model)
add_subdirectory(form)
add_subdirectory(assets)
add_subdirectory(scene)
add_subdirectory(tools)
if(TARGET surefoot_window)
  add_subdirectory(panels)
endif()
